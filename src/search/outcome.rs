//! The three answers about one list.

use crate::puzzle::Solution;
use std::fmt;

/// What [`solve`](crate::solve) found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A solution that no other is shorter than.
    Solved(Solution),
    /// There is no solution.
    Unsolvable(Reason),
    /// A limit stopped the search, and the question is still open.
    GaveUp {
        /// The limit that was reached.
        limit: Limit,
        /// No solution has fewer moves than this.
        at_least: u32,
        /// The moves of a solution that was found, if any was.
        at_most: Option<u32>,
    },
}

/// Why a list has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// No split and no merge is legal.
    NoLegalMove,
    /// The unused values add up to so little that a large value can never leave its place.
    UnusedSum {
        /// The sum of the unused values.
        unused: u32,
        /// A value that cannot be split and does not stand at the centre.
        stuck: u32,
    },
    /// The unused values add up to a value that is not at the centre, and splitting it would take
    /// all of them: more elements than the maximum length allows.
    SplitTooLong {
        /// The value that cannot be split.
        stuck: u32,
    },
    /// This many lists can be reached, and the goal is not among them.
    Exhausted(u64),
    /// The unused values add up to less than a value that stands elsewhere in the goal.
    Misplaced {
        /// The sum of the unused values.
        unused: u32,
        /// The value that cannot be split.
        stuck: u32,
    },
    /// This many lists can be reached from the goal, and the start is not among them.
    GoalExhausted(u64),
    /// Some values hold each other in place, however the rest of the list moves.
    Frozen {
        /// One of them, whose place is not the same in the start and the goal.
        stuck: u32,
    },
}

impl Reason {
    /// A name for its kind, which no release changes.
    pub(crate) fn code(self) -> &'static str {
        match self {
            Reason::NoLegalMove => "no_legal_move",
            Reason::UnusedSum { .. } | Reason::Misplaced { .. } => "unused_sum",
            Reason::SplitTooLong { .. } => "split_too_long",
            Reason::Exhausted(_) | Reason::GoalExhausted(_) => "exhausted",
            Reason::Frozen { .. } => "frozen",
        }
    }
}

/// A limit of a [`Control`](crate::Control).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The deadline.
    Time,
    /// The memory budget.
    Memory,
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::NoLegalMove => write!(out, "there is no legal move"),
            Reason::UnusedSum { unused, stuck } => write!(
                out,
                "the unused values sum to {unused}, so {stuck} can never be split or change its place, and the reverse has it elsewhere"
            ),
            Reason::SplitTooLong { stuck } => write!(
                out,
                "the unused values sum to {stuck}, so {stuck} can never be split or change its place within the maximum length, and the reverse has it elsewhere"
            ),
            Reason::Misplaced { unused, stuck } => write!(
                out,
                "the unused values sum to {unused}, so {stuck} can never be split or change its place, and the goal has it elsewhere"
            ),
            Reason::Frozen { stuck } => write!(
                out,
                "{stuck} is one of some values that keep each other from being split or merged, and its place is not the same in the start and the goal"
            ),
            Reason::GoalExhausted(lists) => {
                write!(
                    out,
                    "the goal can reach only {lists} lists, itself included, and this list is not among them"
                )
            }
            Reason::Exhausted(lists) => {
                write!(
                    out,
                    "it can reach only {lists} lists, itself included, and the goal is not among them"
                )
            }
        }
    }
}
