//! From sum classes to table cells: plans the work, bounds M and L, and combines the results.

pub mod cost;
mod cover;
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
