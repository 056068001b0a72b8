//! Takes the long lists of a class down to a core of shorter ones, a pattern at a time.
//!
//! Only the core is stored and flooded. Whether a longer list can reach it depends on a few of its
//! neighbours, and not on its whole order. So one search from a pattern decides millions of lists.
//!
//! | File | Knows |
//! |---|---|
//! | `ranks` | Sets of the values of a pattern, and of their pairs |
//! | `pattern` | Runs of values whose order and directions are unknown |
//! | `layout` | Where the values of a state stand, in terms that outlast a glue |
//! | `moves` | The moves that each set allows |
//! | `arrangements` | The lists that a pattern stands for |
//! | `frozen` | Lists in which some values can never move, whose components are too large to search |
//! | `ladder` | The order of the sets, and how far each may be from the core |
//! | `search` | The search from a pattern, which goes on when two runs are glued |
//! | `trapped` | How a component that was searched to its end is counted, and remembered |
//! | `longer` | All lists above the core |
//! | `missed` | The lists of the core that its flood has not reached |

mod arrangements;
mod frozen;
mod ladder;
mod layout;
mod longer;
mod missed;
mod moves;
mod pattern;
mod ranks;
mod search;
#[cfg(test)]
mod tests;
mod trapped;

pub use ladder::Ladder;
pub use longer::{Longer, Piece};
pub use missed::Missed;
pub use ranks::MAX_DESCENT_N;
pub use search::{Descent, Doubts};
pub use trapped::Trapped;
