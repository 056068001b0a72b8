//! The puzzle itself: lists, the plain rules, the fast move generator, notations, and the slow
//! reference search.

mod class;
mod cuts;
mod graph;
mod list;
mod orders;
mod quantities;
pub mod reference;
mod solution;

pub use class::{Class, MAX_N, cell_total, factorial, triangular};
pub(crate) use cuts::{Cuts, Narrow, Wide, by_width};
pub use graph::Graph;
pub use list::{Limits, List, cuts_of, toggled};
pub use orders::{Starts, next_permutation, random_start};
pub use quantities::{Length, Level, Moves, Parity};
pub use reference::neighbours;
#[cfg(test)]
pub use reference::{Values, distance};
pub use solution::{Flaw, Move, Solution};
