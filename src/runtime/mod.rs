//! What every search needs from the machine: limits, vector instructions and a way to report.

mod control;
mod cpu;
pub mod machine;
mod progress;

pub use control::{Control, Lease};
pub use cpu::{Isa, prefetch};
pub use progress::{Progress, Silent, Stopwatch};
