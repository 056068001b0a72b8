//! Works through many classes: what is left to do, in which order, by which approach, and at what cost.

mod certify;
mod cost;
mod directory;
mod outlook;
mod run;
mod schedule;
mod shelf;
mod speed;
mod unit;

pub use certify::{certifiable, certify};
pub use cost::{Chooser, Fit, wall_seconds};
pub use directory::{Opened, merge, open_for};
pub use outlook::{Standing, Work, standings};
pub use run::Run;
pub use speed::slowness;

use crate::Result;
use crate::model::{Cell, Ledger, Request, Selection};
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
    Run::new(&request, control, &Silent).complete_all(&mut ledger)?;
    Ok(request.selection.cells(&ledger))
}
