//! Search from one list.

mod answer;
mod between;
mod bounds;
mod buckets;
mod count;
mod dive;
mod entries;
mod every;
mod fitted;
mod frozen;
mod halfway;
mod outcome;
mod review;
mod scout;
mod searcher;
#[cfg(test)]
mod tests;

pub use answer::{Game, replayed, solve};
pub use bounds::{bounds_along, stem};
pub use every::{Searchers, search_every, search_some};
pub use fitted::Fitted;
pub use outcome::{Limit, Outcome, Reason};
pub use review::Review;
pub use searcher::{Near, Searcher, Verdict};
#[cfg(test)]
pub use tests::lists;
