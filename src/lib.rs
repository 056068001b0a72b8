//! Exact answers for the puzzle "Reverse the List of Integers" (OEIS A372008), and for two small games.
//!
//! A move splits one element in two, or merges two adjacent ones. Elements stay distinct and never
//! exceed the largest of the starting list. The goal is the reversed list.
//!
//! ```
//! use revlist::{Control, List, Outcome, Solution, solve};
//!
//! let list: List = "7 5 3".parse()?;
//! let Outcome::Solved(solution) = solve(&list, None, &Control::default())? else { panic!() };
//! assert_eq!(solution.moves().len(), 6);
//!
//! // Anyone's solution can be replayed by the plain rules.
//! let steps: Vec<Vec<u32>> = solution.lists().iter().map(|list| list.values().to_vec()).collect();
//! assert_eq!(Solution::check(&steps), Ok(solution));
//! # Ok::<(), revlist::Error>(())
//! ```
//!
//! [`table`] computes cells of the tables C, M and L. [`SubstringTable`] and [`PebbleGame`] solve
//! the two games. The library prints nothing, and a [`Control`] limits or cancels any search.

mod audit;
mod bounding;
mod error;
mod exploring;
mod games;
mod hunting;
#[allow(unsafe_code)]
mod kernel;
mod model;
mod puzzle;
mod report;
mod running;
mod runtime;
mod solve;
mod store;
mod sweep;
mod text;
mod theorems;

pub use error::{Error, Result};
pub use games::{pebbles::PebbleGame, period::Period, substring::SubstringTable};
pub use model::{Cell, Value};
pub use puzzle::{Flaw, List, Move, Solution};
pub use running::table;
pub use runtime::Control;
pub use solve::{Limit, Outcome, Reason, solve};

#[doc(hidden)]
pub mod internal;
