//! A list of the puzzle, valid by construction.

use crate::{Error, Result, refuse};
use std::collections::BTreeSet;
use std::fmt;

/// A non-empty list of distinct positive integers.
///
/// ```
/// let list: revlist::List = "[7, 5, 3]".parse()?;
/// assert_eq!(list.values(), [7, 5, 3]);
/// assert_eq!(list.reversed().to_string(), "3 5 7");
/// assert!(revlist::List::new(vec![4, 4]).is_err());
/// # Ok::<(), revlist::Error>(())
/// ```
#[derive(
    Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(try_from = "Vec<u32>")]
pub struct List(pub(crate) Vec<u32>);

impl List {
    /// The largest value that a list may hold.
    pub const MAX_VALUE: u32 = 1000;
    /// The largest sum that a list may have.
    pub const MAX_SUM: u32 = 16_000;

    /// Checks that the values are distinct, positive and within the limits.
    pub fn new(values: Vec<u32>) -> Result<Self> {
        Limits::SEARCH.list(values)
    }

    /// The values, in order.
    pub fn values(&self) -> &[u32] {
        &self.0
    }

    /// The same values in the opposite order: the goal of the puzzle.
    pub fn reversed(&self) -> Self {
        Self(self.0.iter().rev().copied().collect())
    }

    pub(crate) fn length(&self) -> u32 {
        self.0.len() as u32
    }

    pub(crate) fn largest(&self) -> u32 {
        self.0.iter().copied().max().unwrap_or(0)
    }

    /// Only for a list within [`Limits::SEARCH`].
    pub(crate) fn sum(&self) -> u32 {
        self.0.iter().sum()
    }

    /// The cuts that only one of it and `goal` has. Each takes a move of its own.
    pub(crate) fn least_moves(&self, goal: &List) -> usize {
        let cuts = |list: &List| BTreeSet::from_iter(cuts_of(&list.0));
        cuts(self).symmetric_difference(&cuts(goal)).count()
    }

    /// The member of the mirror pair that is printed for both.
    pub(crate) fn canonical(self) -> Self {
        self.reversed().min(self)
    }
}

/// The partial sums of some values, from 0 to the whole.
pub fn cuts_of(values: &[u32]) -> Vec<u64> {
    let mut cuts = vec![0];
    values.iter().for_each(|&value| cuts.push(cuts[cuts.len() - 1] + u64::from(value)));
    cuts
}

/// The values after each of some cuts is added or removed. It checks no rule.
pub fn toggled(cuts: &[u64], toggles: impl IntoIterator<Item = u64>) -> Vec<Vec<u32>> {
    let mut cuts = cuts.to_vec();
    let toggle = |cut: u64| {
        match cuts.binary_search(&cut) {
            Ok(place) => drop(cuts.remove(place)),
            Err(place) => cuts.insert(place, cut),
        }
        cuts.windows(2).map(|ends| (ends[1] - ends[0]) as u32).collect()
    };
    toggles.into_iter().map(toggle).collect()
}

/// How large a list may be.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub(crate) value: u32,
    sum: u64,
    length: usize,
}

impl Limits {
    /// For a list that is searched from. The public API makes no other.
    pub const SEARCH: Self =
        Self { value: List::MAX_VALUE, sum: List::MAX_SUM as u64, length: usize::MAX };
    /// For a list whose moves are only replayed.
    pub const REPLAY: Self = Self { value: 1_000_000_000, sum: u64::MAX, length: 200 };

    /// Checks that the values are distinct, positive and within these limits.
    pub fn list(self, values: Vec<u32>) -> Result<List> {
        if values.is_empty() {
            refuse!("the list is empty");
        } else if values.len() > self.length {
            refuse!("{} elements are past the limit of {} for a list", values.len(), self.length);
        }
        for (index, &value) in values.iter().enumerate() {
            if value == 0 {
                refuse!("0 is not allowed: values are positive");
            } else if value > self.value {
                refuse!("{value} is past the limit of {} for a value", self.value);
            } else if values[..index].contains(&value) {
                refuse!("{value} is repeated: values are distinct");
            }
        }
        let sum: u64 = values.iter().copied().map(u64::from).sum();
        if sum > self.sum {
            refuse!("the sum {sum} is past the limit of {} for a list", self.sum);
        }
        Ok(List(values))
    }
}

impl TryFrom<Vec<u32>> for List {
    type Error = Error;

    fn try_from(values: Vec<u32>) -> Result<Self> {
        Self::new(values)
    }
}

impl fmt::Display for List {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.0.iter().map(u32::to_string).collect::<Vec<_>>().join(" "))
    }
}
