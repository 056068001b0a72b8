//! Answers one question about one class: how many starts are solvable, how many moves they need at
//! most, or whether a cap on length leaves them all a solution.
//!
//! `questions` has the three, each a few steps of a `cover`. A cover floods the class from `pivots`,
//! keeps the `open` starts that this bounds too weakly, and has the `judge` search from those.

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
mod singles;
mod spread;
mod tally;

pub use budget::{Budget, wanted_bytes};
pub use goal::{CellMaxima, ClassMaximum, Fixed, Floors, Goal};
pub use open::Effort;
pub use questions::{Known, count, maximise, test_cap};
pub use search::{Approach, Search};
pub use singles::next_permutation;

#[cfg(test)]
mod tests;
