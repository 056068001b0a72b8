//! From sum classes to table cells: plans the work, bounds M and L, and combines the results.

pub mod audit;
pub mod cost;
mod cover;
pub mod examples;
mod judge;
mod ledger;
mod pivots;
mod record;
mod request;
mod run;
mod schedule;
mod search;
mod singles;
mod tail;

pub use ledger::{Cell, Ledger, Value, live_classes};
pub use record::{Claim, Measure, Method, Record, Witness};
pub use request::{Request, Selection, Table};
pub use run::{Archive, Run};
pub use schedule::{Schedule, Stage, Unit};

use crate::Result;
use crate::runtime::{Control, Silent};

/// Computes C, M and L of row `n` for the given lengths, in increasing order of length.
///
/// ```
/// use revlist::{Control, Value, table};
///
/// let cells = table(6, 3..=5, &Control::default())?;
/// assert_eq!((cells[0].c, cells[0].m), (Value::Exact(26), Value::Exact(14)));
/// assert_eq!(cells[2].m, Value::Undefined);
/// # Ok::<(), revlist::Error>(())
/// ```
pub fn table(
    n: u32,
    lengths: impl IntoIterator<Item = u32>,
    control: &Control,
) -> Result<Vec<Cell>> {
    let request =
        Request::from(Selection::rows([n]).with_lengths(lengths.into_iter().take(1 << 10)));
    let mut ledger = Ledger::default();
    Run { request: &request, archive: None, control, progress: &Silent }
        .complete_all(&mut ledger)?;
    Ok(request.selection.cells(&ledger))
}
