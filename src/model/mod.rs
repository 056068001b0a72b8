//! What is asked and what is known: requests, records, and the cells that follow from them.
//! Nothing here searches.

mod cell;
mod dossier;
mod find;
mod ledger;
mod record;
mod refusal;
mod request;

pub use cell::{Cell, Table, Value};
pub use find::{Find, Finds};
pub use ledger::{Ledger, live_classes};
pub use record::{Claim, Measure, Method, Record, Witness};
pub use refusal::{Part, Refusal};
pub use request::{Request, Selection, single_can_do};
