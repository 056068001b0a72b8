//! Solutions, checked by the plain rules. Nothing here uses the fast move generator.

use super::list::{Limits, List, cuts_of, toggled};
use std::fmt;

/// One move. `index` counts elements from 0, in the list before the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// The element at `index` becomes two.
    Split {
        /// Where the element stands.
        index: usize,
        /// What it becomes, in order.
        parts: [u32; 2],
    },
    /// The elements at `index` and after it become their sum.
    Merge {
        /// Where the first of them stands.
        index: usize,
        /// The two elements, in order.
        parts: [u32; 2],
    },
}

impl Move {
    /// The split or merge that makes `after` of `before`, whether or not the rules allow it.
    pub(crate) fn between(before: &List, after: &List) -> Option<Move> {
        let split =
            division(&before.0, &after.0).map(|(index, parts)| Move::Split { index, parts });
        split.or(division(&after.0, &before.0).map(|(index, parts)| Move::Merge { index, parts }))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Move::Split { parts: [a, b], .. } => write!(out, "split {} into {a} and {b}", a + b),
            Move::Merge { parts: [a, b], .. } => write!(out, "merge {a} and {b} into {}", a + b),
        }
    }
}

/// The first thing that keeps a sequence of lists from being a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step}: {rule}")]
#[non_exhaustive]
pub struct Flaw {
    /// The number of the list concerned. The start is step 0.
    pub step: usize,
    /// The rule that it breaks, in words.
    pub rule: String,
}

/// A legal sequence of moves from a list to its goal, which is its reverse unless a [`Game`](crate::Game) names another.
///
/// ```
/// use revlist::Solution;
///
/// let steps = [vec![6, 3], vec![2, 4, 3], vec![2, 7]];
/// let flaw = Solution::check(&steps).unwrap_err();
/// assert_eq!(flaw.step, 2);
/// assert!(flaw.rule.contains("largest starting value is 6"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    lists: Vec<List>,
    moves: Vec<Move>,
    pub(crate) n: u32,
}

impl Solution {
    /// Replays `steps`, the start first, by the plain rules.
    pub fn check(steps: &[Vec<u32>]) -> Result<Self, Flaw> {
        Self::check_within(Limits::SEARCH, steps)
    }

    pub(crate) fn check_within(limits: Limits, steps: &[Vec<u32>]) -> Result<Self, Flaw> {
        let way = Self::replay(limits, steps, None)?;
        let goal = way.lists[0].reversed();
        way.ending_at(&goal)
    }

    /// Any legal moves, wherever they end. By default n is the largest value of the start.
    pub(crate) fn replay(limits: Limits, steps: &[Vec<u32>], n: Option<u32>) -> Result<Self, Flaw> {
        let start = limits
            .list(steps.first().cloned().unwrap_or_default())
            .map_err(|error| Flaw { step: 0, rule: error.to_string() })?;
        let n = n.unwrap_or(start.largest());
        let bound =
            if n == start.largest() { "n: the largest starting value is" } else { "n, which is" };
        let judge = |(index, pair): (usize, &[Vec<u32>])| {
            legal_move(&pair[0], &pair[1], (n, bound))
                .map_err(|rule| Flaw { step: index + 1, rule })
        };
        let moves: Vec<Move> = steps.windows(2).enumerate().map(judge).collect::<Result<_, _>>()?;
        Ok(Self { lists: steps.iter().cloned().map(List).collect(), moves, n })
    }

    pub(crate) fn ending_at(self, goal: &List) -> Result<Self, Flaw> {
        if self.last() == goal {
            return Ok(self);
        }
        let rule =
            format!("the moves are legal, but end at {}, not at the goal {goal}", self.last());
        Err(Flaw { step: self.moves.len(), rule })
    }

    pub(crate) fn last(&self) -> &List {
        &self.lists[self.moves.len()]
    }

    /// Replays moves that are given as the partial sum which each adds or removes.
    pub(crate) fn from_toggles(start: &List, toggles: &[u32]) -> Result<Self, Flaw> {
        let steps = toggled(&cuts_of(&start.0), toggles.iter().map(|&cut| cut.into()));
        Self::check(&[vec![start.0.clone()], steps].concat())
    }

    /// Every list, from the start to the goal: one more than there are moves.
    pub fn lists(&self) -> &[List] {
        &self.lists
    }

    /// The inverse of [`Solution::from_toggles`].
    pub(crate) fn toggles(&self) -> Vec<u32> {
        let cut = |(list, step): (&List, &Move)| {
            let (Move::Split { index, parts } | Move::Merge { index, parts }) = *step;
            list.0[..index].iter().sum::<u32>() + parts[0]
        };
        self.lists.iter().zip(&self.moves).map(cut).collect()
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

/// The move from the legal list `before` to `after`, or the rule that it breaks.
fn legal_move(before: &[u32], after: &[u32], (n, bound): (u32, &str)) -> Result<Move, String> {
    let (from, to) = (List(before.to_vec()), List(after.to_vec()));
    let Some(found) = Move::between(&from, &to) else {
        let [old, new] =
            [before, after].map(|list| list.iter().map(|&value| u64::from(value)).sum::<u64>());
        let detail = if old == new {
            String::new()
        } else {
            format!(" (the sum changes from {old} to {new})")
        };
        return Err(format!(
            "{to} does not follow from {from} by one split or one merge of adjacent elements{detail}"
        ));
    };
    for (index, &value) in after.iter().enumerate() {
        if value == 0 {
            return Err(format!("{to} holds 0, and every part must be positive"));
        } else if value > n {
            return Err(format!("{to} holds {value}, and no value may exceed {bound} {n}"));
        } else if after[..index].contains(&value) {
            return Err(format!("{to} repeats {value}, and all elements must be distinct"));
        }
    }
    Ok(found)
}

/// Where `long` has two parts in place of one element of `short`.
fn division(short: &[u32], long: &[u32]) -> Option<(usize, [u32; 2])> {
    let fits = |&index: &usize| {
        long[..index] == short[..index]
            && long[index + 2..] == short[index + 1..]
            && long[index].checked_add(long[index + 1]) == Some(short[index])
    };
    let index = (0..short.len()).filter(|_| long.len() == short.len() + 1).find(fits)?;
    Some((index, [long[index], long[index + 1]]))
}
