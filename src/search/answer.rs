//! The questions about one list.

use super::between::{Connection, connect};
use super::count::shortest_ways;
use super::frozen::frozen_value;
use super::outcome::{Limit, Outcome, Reason};
use super::searcher::{Searcher, Verdict};
use crate::puzzle::{Class, Cuts, Graph, Length, Limits, List, Moves, Solution, by_width};
use crate::system::{Control, Progress, Silent};
use crate::{Error, Result, refuse};
use num_bigint::BigUint;

/// What a game allows, and where it ends. The default is the puzzle: reverse the list, within its own largest value.
///
/// ```
/// use revlist::{Control, Game, Outcome};
///
/// let game = Game { to: Some("3 5 7".parse()?), max: Some(7), ..Game::default() };
/// let Outcome::Solved(way) = game.solve(&"2 5 1 4 3".parse()?, &Control::default())? else { panic!() };
/// assert_eq!(way.moves().len(), 4);
/// # Ok::<(), revlist::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Game {
    /// The goal. By default it is the reverse of the start.
    pub to: Option<List>,
    /// n, which no value may exceed. By default it is the largest value of the start and the goal.
    pub max: Option<u32>,
    /// No list on the way may have more elements.
    pub max_length: Option<u32>,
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
    Game { max_length, ..Game::default() }.solve(list, control)
}

impl Game {
    /// Finds a shortest way from `list` to the goal. Large searches use the threads of the current rayon pool.
    pub fn solve(&self, list: &List, control: &Control) -> Result<Outcome> {
        self.ask(list, None, control, &Silent)
    }

    /// As [`Game::solve`], and `progress` hears of the bounds as they close in. With a `limit`, any
    /// reversal of at most so many moves will do, and none of more.
    pub(crate) fn ask(
        &self,
        list: &List,
        limit: Option<Moves>,
        control: &Control,
        progress: &dyn Progress,
    ) -> Result<Outcome> {
        let (graph, ends) = (self.graph(list)?, [list, &self.goal(list)]);
        by_width!(list.sum(), [2, 4, 48, 256], W => search::<W>(ends, graph, limit, control, progress))
    }

    /// How many ways there are as short as `shortest`, which [`Game::solve`] found.
    pub(crate) fn count(&self, shortest: &Solution, control: &Control) -> Result<BigUint> {
        let (list, moves) = (&shortest.lists()[0], shortest.moves().len() as u32);
        let (graph, ends) = (self.graph(list)?, [list, shortest.last()]);
        by_width!(list.sum(), [2, 4, 48, 256], W => shortest_ways::<W>(graph, ends, moves, control))
    }

    pub(crate) fn goal(&self, start: &List) -> List {
        self.to.clone().unwrap_or_else(|| start.reversed())
    }

    /// The n of the game from `start`, unless that or the goal breaks its rules.
    pub(crate) fn n(&self, start: &List) -> Result<u32> {
        let goal = self.goal(start);
        let [ours, theirs] =
            [start, &goal].map(|it| it.0.iter().copied().map(u64::from).sum::<u64>());
        if ours != theirs {
            refuse!(
                "{start} has the sum {ours} and {goal} has {theirs}, but no move changes the sum"
            );
        }
        for list in [start, &goal] {
            if let Some(max) = self.max.filter(|&max| max < list.largest()) {
                refuse!("{list} holds {}, which is above the maximum of {max}", list.largest());
            } else if let Some(cap) = self.max_length.filter(|&cap| cap < list.length()) {
                refuse!(
                    "{list} has {} elements, more than the maximum length of {cap}",
                    list.length()
                );
            }
        }
        Ok(self.max.unwrap_or(start.largest().max(goal.largest())))
    }

    /// The graph that a search from `start` takes place in.
    pub(crate) fn graph(&self, start: &List) -> Result<Graph> {
        let n = Limits::SEARCH.list(vec![self.n(start)?])?.largest();
        let sum = Limits::SEARCH.list(start.0.clone())?.sum();
        Ok(Graph { class: Class { n, sum }, cap: self.max_length.map_or(Length::ANY, Length) })
    }
}

fn search<const W: usize>(
    ends: [&List; 2],
    graph: Graph,
    limit: Option<Moves>,
    control: &Control,
    progress: &dyn Progress,
) -> Result<Outcome> {
    let ([start, goal], n) = (ends.map(Cuts::<W>::from_list), graph.class.n);
    if start == goal {
        return replayed(&[start], n, goal).map(Outcome::Solved);
    } else if let Some(reason) = plain_reason(graph, start, goal) {
        return Ok(Outcome::Unsolvable(reason));
    }
    let mut known = (start.hamming(goal), None);
    let report = |at_least: u32, at_most: Option<u32>| {
        known = (at_least, at_most);
        let at_most = at_most.map_or(String::new(), |moves| format!(", at most {moves}"));
        progress.status(&format!("{}: at least {at_least} moves{at_most}", ends[0]));
    };
    let reversal = |verdict: Verdict<W>| match verdict {
        Verdict::Path(path) => Connection::Path(path),
        Verdict::Refuted(lists) => Connection::Apart { is_goals: false, lists },
        _ => unreachable!("the search has no allowance, and uses no shared bound"),
    };
    let searcher = Searcher::forgetful(graph, control)?;
    let found = match limit {
        Some(limit) => searcher.decide(start, limit, u64::MAX).map(reversal),
        // The half-way search takes no list for its own reverse, and that of one element is.
        None if goal == graph.mirror(start) && graph.class.sum > n => {
            searcher.shortest(start, u64::MAX, report).map(reversal)
        }
        None => connect(&searcher, [start, goal], report),
    };
    let gave_up = |limit: Limit| Outcome::GaveUp { limit, at_least: known.0, at_most: known.1 };
    Ok(match found {
        Ok(Connection::Path(path)) => Outcome::Solved(replayed(&path, n, goal)?),
        Ok(Connection::Apart { is_goals, lists }) => {
            Outcome::Unsolvable(match frozen_value(graph.class, [start, goal], lists) {
                Some(stuck) => Reason::Frozen { stuck },
                None if is_goals => Reason::GoalExhausted(lists),
                None => Reason::Exhausted(lists),
            })
        }
        Err(Error::OutOfTime) => gave_up(Limit::Time),
        Err(Error::OutOfMemory) => gave_up(Limit::Memory),
        Err(error) => return Err(error),
    })
}

/// Why there is no way, where that takes no search.
fn plain_reason<const W: usize>(graph: Graph, start: Cuts<W>, goal: Cuts<W>) -> Option<Reason> {
    if graph.moves(start) == Cuts::EMPTY {
        return Some(Reason::NoLegalMove);
    }
    let (unused, is_reversal) = (graph.class.unused(), goal == graph.mirror(start));
    match graph.stuck_between(start, goal)? {
        stuck if is_reversal && stuck > unused => Some(Reason::UnusedSum { unused, stuck }),
        stuck if is_reversal => Some(Reason::SplitTooLong { stuck }),
        stuck => (stuck > unused).then_some(Reason::Misplaced { unused, stuck }),
    }
}

/// Checks by the plain rules that a path leads to `goal`.
pub fn replayed<const W: usize>(path: &[Cuts<W>], n: u32, goal: Cuts<W>) -> Result<Solution> {
    let steps: Vec<Vec<u32>> = path.iter().map(|list| list.to_list().0).collect();
    let way = Solution::replay(Limits::SEARCH, &steps, Some(n));
    way.and_then(|way| way.ending_at(&goal.to_list())).map_err(|flaw| {
        Error::Contradiction(format!("the search found an illegal solution: {flaw}"))
    })
}
