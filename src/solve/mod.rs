//! Search from one list.

mod answer;
mod cuts;
mod dive;
mod graph;
mod halfway;
mod searcher;

pub use answer::{Limit, Outcome, Reason, solve, solve_reporting};
pub use cuts::{Cuts, Narrow};
pub use graph::Graph;
pub use searcher::{ANY, Attempt, Searcher, bounds_along};
