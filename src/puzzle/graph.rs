//! The fast move generator: all legal moves of a list as one mask of cuts to toggle.

use super::class::Class;
use super::cuts::Cuts;
use super::quantities::Length;
use std::fmt;

/// One sum class, restricted to the lists of at most `cap` elements.
#[derive(Clone, Copy, Debug)]
pub struct Graph {
    pub class: Class,
    pub cap: Length,
}

impl fmt::Display for Graph {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_capped() {
            true => write!(out, "{} under cap {}", self.class, self.cap),
            false => self.class.fmt(out),
        }
    }
}

impl Graph {
    pub fn uncapped(class: Class) -> Self {
        Self { class, cap: Length::ANY }
    }

    pub fn is_capped(&self) -> bool {
        self.cap != Length::ANY
    }

    /// The lengths that its lists can have.
    pub fn lengths(self) -> impl DoubleEndedIterator<Item = Length> {
        self.class.lengths().map(Length).filter(move |&k| k <= self.cap)
    }

    pub fn longest(self) -> Length {
        Length(*self.class.lengths().end()).min(self.cap)
    }

    /// The same class under the lower of the two caps.
    pub fn under(self, cap: Length) -> Graph {
        Graph { cap: cap.min(self.cap), ..self }
    }

    /// The number of mirror pairs.
    pub fn pairs(&self) -> u64 {
        u64::try_from(self.class.size(self.cap.0) / 2).unwrap_or(u64::MAX)
    }

    #[inline(always)]
    pub fn mirror<const W: usize>(&self, list: Cuts<W>) -> Cuts<W> {
        list.mirrored(self.class.sum)
    }

    /// A solution of the first list of `stem`, from `middle`, which is one of the last.
    pub fn around<const W: usize>(&self, stem: &[Cuts<W>], middle: Vec<Cuts<W>>) -> Vec<Cuts<W>> {
        let stem = &stem[..stem.len() - 1];
        let back = stem.iter().rev().map(|&list| self.mirror(list));
        stem.iter().copied().chain(middle).chain(back).collect()
    }

    /// Whether a list holds n.
    pub fn is_start<const W: usize>(&self, list: Cuts<W>) -> bool {
        let mut holds_n = false;
        list.for_each_element(|_, value| holds_n |= value == self.class.n);
        holds_n
    }

    /// The largest value of `start` that rules out any solution.
    ///
    /// A value above the unused sum is in every list of the class, so it keeps its place for ever.
    /// The list can then be reversed only if that place is the centre. The same holds for a value equal
    /// to the unused sum if the cap is below n − 1, since a list without it has all n − 1 other values.
    pub fn stuck_value<const W: usize>(&self, start: Cuts<W>) -> Option<u32> {
        self.stuck_between(start, self.mirror(start))
    }

    /// The largest value that keeps its place, and has another in `goal`.
    pub fn stuck_between<const W: usize>(&self, start: Cuts<W>, goal: Cuts<W>) -> Option<u32> {
        let Graph { class, cap } = *self;
        let (least_stuck, mut stuck) = (class.unused() + u32::from(cap.0 >= class.n - 1), None);
        start.for_each_element(|begin, value| {
            let is_in_place = || (begin == 0 || goal.has(begin)) && goal.gap_after(begin) == value;
            stuck = stuck.max((value >= least_stuck && !is_in_place()).then_some(value))
        });
        stuck
    }

    /// The same list for both members of a mirror pair.
    #[inline(always)]
    pub fn canonical<const W: usize>(&self, list: Cuts<W>) -> Cuts<W> {
        let mirror = self.mirror(list);
        if mirror.precedes(&list) { mirror } else { list }
    }

    /// The positions whose toggling is a legal move.
    #[inline(always)]
    pub fn moves<const W: usize>(&self, list: Cuts<W>) -> Cuts<W> {
        match (self.class.n < 63, list.length() < self.cap) {
            (true, true) => self.moves_by_masks::<W, true>(list),
            (true, false) => self.moves_by_masks::<W, false>(list),
            (false, true) => self.moves_by_exclusion(list),
            (false, false) => self.moves_by_exclusion(list).and(list),
        }
    }

    /// With bit v of `free` set for each unused v, the first parts of the splits of v are the free
    /// a for which v − a is free too: one AND with the reversed mask.
    #[inline(always)]
    fn moves_by_masks<const W: usize, const MAY_SPLIT: bool>(&self, list: Cuts<W>) -> Cuts<W> {
        let mut free: u64 = (2 << self.class.n) - 2;
        list.for_each_element(
            #[inline(always)]
            |_, value| free ^= 1 << value,
        );
        let (reversed, mut previous) = (free.reverse_bits(), 0);
        list.by_element(
            #[inline(always)]
            |value| {
                let equal_halves = u64::from(!value & 1) << (value / 2);
                let splits = free & reversed >> (63 - value) & !equal_halves;
                // For the first element this asks whether its own value is free, which it is not.
                let merge = free >> previous >> value & 1;
                previous = value;
                if MAY_SPLIT { splits | merge } else { merge }
            },
        )
    }

    /// Large values leave most splits legal, so start from all and strike out the few that are not.
    fn moves_by_exclusion<const W: usize>(&self, list: Cuts<W>) -> Cuts<W> {
        let (mut moves, mut previous) = (Cuts::EMPTY, 0);
        list.for_each_element(|begin, value| {
            for offset in (1..value).step_by(64) {
                moves.insert(u64::MAX >> (64 - (value - offset).min(64)), begin + offset);
            }
            if value % 2 == 0 {
                moves.remove(begin + value / 2);
            }
            let mut mergeable = previous + value <= self.class.n;
            list.for_each_element(|_, used| {
                mergeable &= used != previous + value;
                if used < value {
                    moves.remove(begin + used);
                    moves.remove(begin + value - used);
                }
            });
            moves.insert(mergeable.into(), begin);
            previous = value;
        });
        moves
    }
}
