//! Checks of results: against each other, against published values, and by searches of their own.

mod audit;
mod checked;
mod evidence;
mod finding;
mod level;
mod near;
mod omissions;
mod second_run;
mod stored;
mod verdict;

pub use audit::{Audit, audit};
pub use checked::Checked;
pub use evidence::Evidence;
pub use finding::Finding;
pub use level::EvidenceLevel;
pub use omissions::left_out;
pub use second_run::agreement;
pub use stored::check_stored;
pub use verdict::{AuditedCell, CheckerVerdict, Provenance, Vouched};

/// The folder of a results directory in which `revlist audit` keeps its results.
pub const AUDITS: &str = "audits";
