//! Answers one question about one class: how many starts are solvable, how many moves they need at
//! most, or whether a cap on length leaves them all a solution.
//!
//! `questions` has the three, each a few steps of a `cover`. A cover floods the class from `pivots`,
//! and keeps the `open` starts that this bounds too weakly in its `tally`. The `judge` searches from
//! those, at once or later from a `backlog`.

mod backlog;
mod budget;
mod cover;
mod family;
mod goal;
mod journal;
mod judge;
mod open;
mod pivots;
mod questions;
mod search;
mod settle;
mod singles;
mod spread;
mod suspects;
mod tally;

pub use backlog::Backlog;
pub use budget::{Budget, wanted_bytes};
pub use goal::{CellMaxima, ClassMaximum, Fixed, Floors, Goal, Transcript};
pub use questions::{
    Effort, Known, count, each_unsolvable, maximise, test_cap, test_cap_by, tighten,
};
pub use search::{Answer, Approach, Search};
pub use spread::{USUAL_GROWTH, usual_cap};
pub use suspects::Suspects;

#[cfg(test)]
mod tests;
