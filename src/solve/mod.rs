//! Search from one list.

mod answer;
mod bounds;
mod dive;
mod halfway;
mod scout;
mod searcher;

pub use answer::{Limit, Outcome, Reason, solve, solve_reporting};
pub use bounds::bounds_along;
pub use searcher::{Searcher, Verdict};
