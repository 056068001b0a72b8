//! Lists, and the rules of the puzzle.

use std::fmt;

pub const LARGEST_N: u8 = 16;
/// What a search from one list may hold at once.
pub const MOST_LISTS: usize = 100_000_000;

/// Up to 16 different values from 1 to 16.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct List {
    /// Each value less one, in 4 bits, the first lowest. Zeros follow them.
    packed: u64,
    length: u8,
    pub set: u16,
}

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

pub fn members(set: u16) -> impl Iterator<Item = u8> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as u8 + 1)
}

pub fn sum_of(set: u16) -> u32 {
    members(set).map(u32::from).sum()
}

impl List {
    pub fn length(self) -> usize {
        self.length.into()
    }

    pub fn at(self, index: usize) -> u8 {
        (self.packed >> (4 * index) & 15) as u8 + 1
    }

    pub fn values(self) -> impl Iterator<Item = u8> {
        (0..self.length()).map(move |index| self.at(index))
    }

    pub fn reversed(self) -> List {
        const LOW: u64 = 0x0F0F_0F0F_0F0F_0F0F;
        let turned = ((self.packed & LOW) << 4 | self.packed >> 4 & LOW).swap_bytes();
        List { packed: turned >> (64 - 4 * self.length()), ..self }
    }

    /// Puts `added` in place of `removed`, which are the elements from `index` on.
    #[inline]
    pub fn spliced(self, index: usize, removed: &[u8], added: &[u8]) -> List {
        let before = self.packed & ((1 << (4 * index)) - 1);
        let after = (self.packed >> (4 * index)) >> (4 * removed.len());
        let rest = added.iter().rev().fold(after, |rest, &value| rest << 4 | u64::from(value - 1));
        List {
            packed: before | rest << (4 * index),
            length: (self.length() + added.len() - removed.len()) as u8,
            set: removed.iter().chain(added).fold(self.set, |set, &value| set ^ bit(value)),
        }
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

    pub fn is_capped(self) -> bool {
        self.cap < self.n.into()
    }

    /// The list of these values, if it keeps the rules.
    pub fn list(self, values: impl IntoIterator<Item = u8>) -> Option<List> {
        values.into_iter().try_fold(List::default(), |list, value| {
            let is_new = (1..=self.n).contains(&value) && list.set & bit(value) == 0;
            (is_new && list.length() < self.cap).then(|| list.spliced(list.length(), &[], &[value]))
        })
    }

    /// The sets of values that the lists with this sum have.
    pub fn sets(self, sum: u32) -> impl Iterator<Item = u16> {
        (0..=u16::MAX >> (16 - self.n))
            .filter(move |&set| set.count_ones() as usize <= self.cap && sum_of(set) == sum)
    }

    /// A test that every solvable list with this sum passes. A value that all those lists hold is never
    /// split or merged. So the sum before it never changes, and must equal the sum after it.
    pub fn centre_test(self, sum: u32) -> impl Fn(List) -> bool {
        let held = self.sets(sum).fold(u16::MAX, |held, set| held & set);
        let before = |list: List, value: u8| {
            list.values().take_while(|&other| other != value).map(u32::from).sum::<u32>()
        };
        move |list| members(held).all(|value| 2 * before(list, value) + u32::from(value) == sum)
    }

    /// Shows `visit` every list that is one legal move away, with the cut that the move adds or removes.
    #[inline]
    pub fn neighbours(self, list: List, mut visit: impl FnMut(List, u8)) {
        let (free, mut previous, mut cut) = (u16::MAX >> (16 - self.n) & !list.set, None, 0);
        let is_free = |value: u8| value <= self.n && free & bit(value) != 0;
        let firsts = if list.length() < self.cap { free } else { 0 };
        for (index, value) in list.values().enumerate() {
            for first in members(firsts & (bit(value) - 1)) {
                let second = value - first;
                if first != second && is_free(second) {
                    visit(list.spliced(index, &[value], &[first, second]), cut + first);
                }
            }
            if let Some(before) = previous.replace(value).filter(|before| is_free(before + value)) {
                visit(list.spliced(index - 1, &[before, value], &[before + value]), cut);
            }
            cut += value;
        }
    }
}

impl fmt::Display for List {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.values().map(|value| value.to_string()).collect::<Vec<_>>().join(" "))
    }
}
