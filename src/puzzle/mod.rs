//! The puzzle itself: lists, the plain rules, notations, and the slow reference search.

mod class;
mod list;
pub mod notation;
pub mod reference;
mod solution;

pub use class::{Class, MAX_N, cell_total, factorial, triangular};
pub use list::List;
pub use solution::{Flaw, Move, Solution};
