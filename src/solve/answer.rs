//! The three answers about one list.

use super::{Searcher, Verdict};
use crate::puzzle::{Class, Cuts, Graph, Length, Moves};
use crate::runtime::{Control, Progress, Silent};
use crate::{Error, List, Result, Solution, refuse};
use std::fmt;

/// What [`solve`] found.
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
    /// This many lists can be reached, and the reverse is not among them.
    Exhausted(u64),
}

/// A limit of a [`Control`].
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
                "by the unused-sum rule: the unused values sum to {unused}, so {stuck} can never be split, and it is not at the centre"
            ),
            Reason::SplitTooLong { stuck } => write!(
                out,
                "by the unused-sum rule: the unused values sum to {stuck}, so {stuck} can never be split within the maximum length, and it is not at the centre"
            ),
            Reason::Exhausted(lists) => {
                write!(out, "its component of {lists} lists was searched to the end")
            }
        }
    }
}

/// Finds a shortest solution of `list` in which no list has more than `max_length` elements.
///
/// Large searches use the threads of the current rayon pool.
///
/// ```
/// use revlist::{Control, Outcome, solve};
///
/// let control = Control::default();
/// let Outcome::Solved(solution) = solve(&"1 6 3".parse()?, None, &control)? else { panic!() };
/// assert_eq!(solution.moves().len(), 14);
/// assert!(matches!(solve(&"1 6 4".parse()?, None, &control)?, Outcome::Unsolvable(_)));
/// # Ok::<(), revlist::Error>(())
/// ```
pub fn solve(list: &List, max_length: Option<u32>, control: &Control) -> Result<Outcome> {
    solve_reporting(list, max_length, control, &Silent)
}

/// As [`solve`], telling `progress` of the bounds as they close in.
pub fn solve_reporting(
    list: &List,
    max_length: Option<u32>,
    control: &Control,
    progress: &dyn Progress,
) -> Result<Outcome> {
    ask(list, None, max_length, control, progress)
}

/// As [`solve`], but any solution of at most `limit` moves will do, and none of more.
pub fn solve_within(
    list: &List,
    limit: Moves,
    max_length: Option<u32>,
    control: &Control,
) -> Result<Outcome> {
    ask(list, Some(limit), max_length, control, &Silent)
}

fn ask(
    list: &List,
    limit: Option<Moves>,
    max_length: Option<u32>,
    control: &Control,
    progress: &dyn Progress,
) -> Result<Outcome> {
    let graph = Graph {
        class: Class { n: list.largest(), sum: list.sum() },
        cap: max_length.map_or(Length::ANY, Length),
    };
    if graph.cap.0 < list.length() {
        refuse!(
            "{list} has {} elements, more than the maximum length of {}",
            list.length(),
            graph.cap
        );
    }
    let search = match list.sum() {
        ..128 => search::<2>,
        128..256 => search::<4>,
        256..3072 => search::<48>,
        _ => search::<256>,
    };
    search(list, graph, limit, control, progress)
}

fn search<const W: usize>(
    list: &List,
    graph: Graph,
    limit: Option<Moves>,
    control: &Control,
    progress: &dyn Progress,
) -> Result<Outcome> {
    let start = Cuts::<W>::from_list(list);
    if list.length() == 1 {
        return solved(&[start]);
    } else if graph.moves(start) == Cuts::EMPTY {
        return Ok(Outcome::Unsolvable(Reason::NoLegalMove));
    } else if let Some(stuck) = graph.stuck_value(start) {
        let unused = graph.class.unused();
        return Ok(Outcome::Unsolvable(if stuck > unused {
            Reason::UnusedSum { unused, stuck }
        } else {
            Reason::SplitTooLong { stuck }
        }));
    }
    let mut known = (start.hamming(graph.mirror(start)), None);
    let report = |at_least: u32, at_most: Option<u32>| {
        known = (at_least, at_most);
        progress.status(&format!(
            "{list}: at least {at_least} moves{}",
            at_most.map_or(String::new(), |moves| format!(", at most {moves}"))
        ));
    };
    let searcher = Searcher::forgetful(graph, control)?;
    let verdict = match limit {
        Some(limit) => searcher.decide(start, limit, u64::MAX),
        None => searcher.shortest(start, u64::MAX, report),
    };
    let limit = match verdict {
        Ok(Verdict::Path(path)) => return solved(&path),
        Ok(Verdict::Refuted(lists)) => return Ok(Outcome::Unsolvable(Reason::Exhausted(lists))),
        Ok(_) => unreachable!("the search has no allowance, and uses no shared bound"),
        Err(Error::OutOfTime) => Limit::Time,
        Err(Error::OutOfMemory) => Limit::Memory,
        Err(error) => return Err(error),
    };
    Ok(Outcome::GaveUp { limit, at_least: known.0, at_most: known.1 })
}

fn solved<const W: usize>(path: &[Cuts<W>]) -> Result<Outcome> {
    let steps: Vec<Vec<u32>> = path.iter().map(|list| list.to_list().0).collect();
    Solution::check(&steps).map(Outcome::Solved).map_err(|flaw| {
        Error::Contradiction(format!("the search found an illegal solution: {flaw}"))
    })
}
