//! Search from one list.

mod answer;
mod dive;
mod halfway;
mod searcher;

pub use answer::{Limit, Outcome, Reason, solve, solve_reporting};
pub use searcher::{Attempt, Searcher, bounds_along};
