//! Lists, and the rules of the puzzle.

use std::fmt;

pub const LARGEST_N: u8 = 16;

/// Up to 16 values from 1 to 16, one in each byte, the first lowest. Zeros follow them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct List(u128);

/// No value repeats or exceeds `n`, and no list has more than `cap` elements.
#[derive(Clone, Copy)]
pub struct Rules {
    pub n: u8,
    pub cap: usize,
}

/// A set of values has bit v − 1 for each v.
pub fn bit(value: u8) -> u16 {
    1 << (value - 1)
}

pub fn members(mut set: u16) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8 + 1);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl List {
    pub fn length(self) -> usize {
        16 - self.0.leading_zeros() as usize / 8
    }

    pub fn values(self) -> impl Iterator<Item = u8> {
        self.0.to_le_bytes().into_iter().take(self.length())
    }

    pub fn set(self) -> u16 {
        self.values().fold(0, |set, value| set | bit(value))
    }

    pub fn sum(self) -> u32 {
        self.values().map(u32::from).sum()
    }

    pub fn reversed(self) -> List {
        List(self.0.swap_bytes() >> (8 * (16 - self.length())))
    }

    /// Puts `added` in place of the `removed` elements from `index` on.
    #[inline]
    pub fn spliced(self, index: usize, removed: usize, added: &[u8]) -> List {
        let before = self.0 & ((1 << (8 * index)) - 1);
        let after = (self.0 >> (8 * index)) >> (8 * removed);
        let rest = added.iter().rev().fold(after, |rest, &value| rest << 8 | u128::from(value));
        List(before | rest << (8 * index))
    }

    /// One bit for the sum of each prefix. A move changes exactly one. The sum must be below 128.
    pub fn cuts(self) -> u128 {
        self.values().fold((0, 0), |(cuts, sum), value| (cuts | 1 << (sum + value), sum + value)).0
    }
}

impl Rules {
    pub fn uncapped(n: u8) -> Self {
        Self { n, cap: n.into() }
    }

    /// The list of these values, if it keeps the rules.
    pub fn list(self, values: impl IntoIterator<Item = u8>) -> Option<List> {
        let (mut list, mut set) = (List::default(), 0);
        for (index, value) in values.into_iter().enumerate() {
            if index == self.cap || !(1..=self.n).contains(&value) || set & bit(value) != 0 {
                return None;
            }
            (list, set) = (list.spliced(index, 0, &[value]), set | bit(value));
        }
        Some(list)
    }

    /// Shows `visit` every list that is one legal move away, with its set.
    #[inline]
    pub fn neighbours(self, list: List, mut visit: impl FnMut(List, u16)) {
        let (set, mut previous) = (list.set(), None);
        let free = u16::MAX >> (16 - self.n) & !set;
        let is_free = |value: u8| value <= self.n && free & bit(value) != 0;
        let firsts = if list.length() < self.cap { free } else { 0 };
        for (index, value) in list.values().enumerate() {
            for first in members(firsts & (bit(value) - 1)) {
                let second = value - first;
                if first != second && is_free(second) {
                    let changed = bit(value) | bit(first) | bit(second);
                    visit(list.spliced(index, 1, &[first, second]), set ^ changed);
                }
            }
            if let Some(before) = previous.replace(value).filter(|before| is_free(before + value)) {
                let changed = bit(before) | bit(value) | bit(before + value);
                visit(list.spliced(index - 1, 2, &[before + value]), set ^ changed);
            }
        }
    }

    /// The legal move that adds or removes the cut at `position`.
    pub fn toggle(self, list: List, position: u8) -> Option<List> {
        let (wanted, mut found) = (list.cuts() ^ 1u128.checked_shl(position.into())?, None);
        self.neighbours(list, |next, _| found = found.or((next.cuts() == wanted).then_some(next)));
        found
    }
}

impl fmt::Display for List {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.values().map(|value| value.to_string()).collect::<Vec<_>>().join(" "))
    }
}
