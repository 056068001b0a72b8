//! The plain sweep: a queue of nibble-packed lists, each ranked into a bit set.
//!
//! It exists to check the matrix sweep, so it has its own encoding, move generator and ranking. It
//! leaves out no list of a class, and it walks every component instead of sieving.

use super::remainder::unsolvable_component;
use super::{Gain, Sweep, Watcher, show};
use crate::puzzle::factorial;
use crate::runtime::{Control, Isa, Lease, prefetch};
use crate::solve::{Graph, Narrow};
use crate::{Error, Result};
use bitvec::vec::BitVec;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Lists that one task takes, and how many of them it expands before it reads their neighbours' bits.
const CHUNK: usize = 2048;
const BATCH: usize = 32;
/// The most pairs in one part.
const PART: u64 = 1 << 16;

/// A list of at most 15 values up to 16.
///
/// ```text
/// bits   63..60   ...   11..8    7..4     3..0
///        length         third−1  second−1 first−1
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Packed(u64);

impl Packed {
    const BODY: u64 = (1 << 60) - 1;

    fn new(values: &[u32]) -> Self {
        Self(
            values.iter().rev().fold(0, |body, &value| body << 4 | u64::from(value - 1))
                | (values.len() as u64) << 60,
        )
    }

    fn from_cuts(cuts: Narrow) -> Self {
        Self::new(cuts.to_list().values())
    }

    fn to_cuts(self) -> Narrow {
        Narrow::from_values((0..self.length()).map(|index| self.value(index)))
    }

    #[inline(always)]
    fn length(self) -> u32 {
        (self.0 >> 60) as u32
    }

    #[inline(always)]
    fn value(self, index: u32) -> u32 {
        (self.0 >> (4 * index) & 15) as u32 + 1
    }

    /// Bit v is set for each value v.
    #[inline(always)]
    fn used(self) -> u32 {
        (0..self.length()).fold(0, |used, index| used | 1 << self.value(index))
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        const LOW: u64 = 0x0F0F_0F0F_0F0F_0F0F;
        let bytes = (self.0 & Self::BODY).swap_bytes();
        Self(
            ((bytes & LOW) << 4 | bytes >> 4 & LOW) >> (64 - 4 * self.length())
                | self.0 & !Self::BODY,
        )
    }

    /// Replaces `removed` values at `index` by the `added` nibbles of `nibbles`.
    #[inline(always)]
    fn spliced(self, index: u32, removed: u32, nibbles: u32, added: u32) -> Self {
        let body = self.0 & Self::BODY;
        let after = (body >> (4 * (index + removed))) << (4 * added) | u64::from(nibbles);
        Self(
            body & ((1 << (4 * index)) - 1)
                | after << (4 * index)
                | u64::from(self.length() + added - removed) << 60,
        )
    }

    /// Calls `visit` with each neighbour and its used values.
    #[inline(always)]
    fn for_each_neighbour(self, graph: Graph, mut visit: impl FnMut(Packed, u32)) {
        let used = self.used();
        let free = u64::from(((2 << graph.class.n) - 2) & !used);
        let backwards = if self.length() < graph.cap { free.reverse_bits() } else { 0 };
        for index in 0..self.length() {
            let value = self.value(index);
            let mut firsts = free & backwards >> (63 - value);
            while firsts != 0 {
                let (first, second) = (firsts.trailing_zeros(), value - firsts.trailing_zeros());
                firsts &= firsts - 1;
                if first != second {
                    visit(
                        self.spliced(index, 1, (first - 1) | (second - 1) << 4, 2),
                        used ^ 1 << value ^ 1 << first ^ 1 << second,
                    );
                }
            }
            let next = self.value(index + 1);
            if index + 1 < self.length() && free >> (value + next) & 1 == 1 {
                visit(
                    self.spliced(index, 2, value + next - 1, 1),
                    used ^ 1 << value ^ 1 << next ^ 1 << (value + next),
                );
            }
        }
    }

    /// The rank of this mirror pair among those of its set: the two ends, then the inner order.
    #[inline(always)]
    fn rank(self, used: u32) -> u64 {
        let last = self.length() - 1;
        let list = std::hint::select_unpredictable(
            self.value(0) < self.value(last),
            self,
            self.reversed(),
        );
        let below = |set: u32, value: u32| u64::from((set & ((1 << value) - 1)).count_ones());
        let (low, high) = (below(used, list.value(0)), below(used, list.value(last)));
        let (mut rank, mut left) =
            (high * (high - 1) / 2 + low, used ^ 1 << list.value(0) ^ 1 << list.value(last));
        for index in 1..last {
            rank = rank * u64::from(last - index) + below(left, list.value(index));
            left ^= 1 << list.value(index);
        }
        rank
    }

    /// The inverse of [`Packed::rank`], for the values of `set` in increasing order.
    fn unrank(set: &[u32], mut rank: u64) -> Self {
        let last = set.len() - 1;
        let mut digits = [0; 16];
        for index in (1..last).rev() {
            let base = (last - index) as u64;
            (digits[index], rank) = (rank % base, rank / base);
        }
        let high =
            (1..).find(|high| high * (high + 1) / 2 > rank).expect("the search is unbounded");
        let mut left = Self::new(set).0 & Self::BODY;
        let mut take = |position: u64| {
            let nibble = left >> (4 * position) & 15;
            left =
                left & ((1 << (4 * position)) - 1) | left >> (4 * position + 4) << (4 * position);
            nibble
        };
        let ends = take(high) << (4 * last) | take(rank - high * (high - 1) / 2);
        Self(
            (1..last).fold(ends, |body, index| body | take(digits[index]) << (4 * index))
                | (set.len() as u64) << 60,
        )
    }
}

/// Consecutive ranks of one set.
struct Part {
    set: usize,
    ranks: std::ops::Range<u64>,
}

pub struct Scalar<'a> {
    graph: Graph,
    control: &'a Control,
    sets: Vec<Vec<u32>>,
    /// The first bit of each set, by its used values.
    offsets: Vec<u64>,
    parts: Vec<Part>,
    visited: BitVec<AtomicUsize>,
    frontier: Vec<Vec<Packed>>,
    lease: Lease<'a>,
}

impl<'a> Scalar<'a> {
    pub fn new(graph: Graph, control: &'a Control) -> Result<Self> {
        let lease =
            control.lease(graph.pairs() / 8 + graph.pairs() / PART * 48 + (16 << graph.class.n))?;
        let sets: Vec<Vec<u32>> = graph
            .class
            .lengths()
            .filter(|&k| k <= graph.cap)
            .flat_map(|k| graph.class.sets(k))
            .collect();
        let (mut offsets, mut parts, mut bits) = (vec![0; 2 << graph.class.n], Vec::new(), 0);
        for (set, values) in sets.iter().enumerate() {
            let pairs = factorial(values.len() as u32) as u64 / 2;
            offsets[Packed::new(values).used() as usize] = bits;
            parts.extend(
                (0..pairs)
                    .step_by(PART as usize)
                    .map(|first| Part { set, ranks: first..pairs.min(first + PART) }),
            );
            bits += pairs;
        }
        let (mut words, count) = (Vec::new(), bits.div_ceil(usize::BITS.into()) as usize);
        words.try_reserve_exact(count).map_err(|_| Error::OutOfMemory)?;
        words.resize_with(count, AtomicUsize::default);
        Ok(Self {
            graph,
            control,
            sets,
            offsets,
            parts,
            visited: BitVec::from_vec(words),
            frontier: Vec::new(),
            lease,
        })
    }

    /// The word and the mask of a pair's bit.
    #[inline(always)]
    fn bit(&self, list: Packed, used: u32) -> (&AtomicUsize, usize) {
        let index = (self.offsets[used as usize] + list.rank(used)) as usize;
        (
            &self.visited.as_raw_slice()[index / usize::BITS as usize],
            1 << (index % usize::BITS as usize),
        )
    }

    /// Visits the neighbours of `lists` if `expand`, else the lists themselves.
    #[inline(always)]
    fn visit(&self, lists: &[Packed], expand: bool) -> (Gain, Vec<Packed>) {
        let (mut gain, mut found, mut candidates) = (Gain::default(), Vec::new(), Vec::new());
        for batch in lists.chunks(BATCH) {
            for &list in batch {
                if !expand {
                    candidates.push((list, list.used(), self.bit(list, list.used())));
                    continue;
                }
                list.for_each_neighbour(
                    self.graph,
                    #[inline(always)]
                    |list, used| {
                        let bit = self.bit(list, used);
                        prefetch(bit.0);
                        candidates.push((list, used, bit));
                    },
                );
            }
            for (list, used, (word, mask)) in candidates.drain(..) {
                if word.load(Relaxed) & mask == 0 && word.fetch_or(mask, Relaxed) & mask == 0 {
                    gain.record(list.length(), used >> self.graph.class.n == 1, 1);
                    found.push(list);
                }
            }
        }
        found.shrink_to_fit();
        (gain, found)
    }

    fn replace_frontier(&mut self, frontier: Vec<Vec<Packed>>) {
        let old = std::mem::replace(&mut self.frontier, frontier);
        self.lease.shrink(old.iter().map(|lists| size_of_val(&lists[..]) as u64).sum());
    }
}

impl Sweep for Scalar<'_> {
    fn clear(&mut self) {
        self.visited.fill(false);
        self.replace_frontier(Vec::new());
    }

    fn advance(&mut self, sources: &[Narrow], watcher: &dyn Watcher) -> Result<Gain> {
        let sources: Vec<Packed> =
            sources.iter().map(|&source| Packed::from_cuts(source)).collect();
        let expansions =
            self.frontier.iter().flat_map(|lists| lists.chunks(CHUNK)).map(|chunk| (chunk, true));
        let tasks: Vec<(&[Packed], bool)> =
            expansions.chain(sources.chunks(CHUNK).map(|chunk| (chunk, false))).collect();
        let run = |(lists, expand): (&[Packed], bool)| {
            self.control.check()?;
            let (gain, found) = Isa::best().run(
                #[inline(always)]
                || self.visit(lists, expand),
            );
            self.lease.grow(size_of_val(&found[..]) as u64)?;
            let is_start = |list: &Packed, length: u32| {
                list.length() == length && list.used() >> self.graph.class.n == 1
            };
            show(watcher, &gain, &found, |list, length| {
                is_start(list, length).then(|| list.to_cuts())
            })?;
            Ok((gain, found))
        };
        let results: Vec<(Gain, Vec<Packed>)> =
            tasks.into_par_iter().map(run).collect::<Result<_>>()?;
        let (mut gain, mut frontier) = (Gain::default(), Vec::<Vec<Packed>>::new());
        for (more, found) in results {
            gain = gain.plus(more);
            match frontier.last_mut() {
                // Joins the crumbs of a shrinking frontier, so that tasks stay worth their overhead.
                Some(last) if last.len() + found.len() <= CHUNK / 2 => last.extend(found),
                _ => frontier.push(found),
            }
        }
        self.replace_frontier(frontier);
        Ok(gain)
    }

    fn discard_unsolvable(&mut self, _variant: u64) -> Result<()> {
        Ok(())
    }

    fn parts(&self) -> usize {
        self.parts.len()
    }

    fn start_length(&self, part: usize) -> Option<u32> {
        let set = &self.sets[self.parts[part].set];
        set.contains(&self.graph.class.n).then_some(set.len() as u32)
    }

    fn find_unvisited(
        &self,
        part: usize,
        test: &mut dyn FnMut(Narrow) -> Result<bool>,
    ) -> Result<Option<Narrow>> {
        self.control.check()?;
        let Part { set, ranks } = &self.parts[part];
        let offset = self.offsets[Packed::new(&self.sets[*set]).used() as usize];
        let bits = &self.visited[(offset + ranks.start) as usize..(offset + ranks.end) as usize];
        let mut next = 0;
        while let Some(skipped) = bits[next..].first_zero() {
            let list =
                Packed::unrank(&self.sets[*set], ranks.start + (next + skipped) as u64).to_cuts();
            if test(list)? {
                return Ok(Some(list));
            }
            next += skipped + 1;
        }
        Ok(None)
    }

    fn walk(&self, list: Narrow) -> Result<bool> {
        let neighbours = |list: Packed, next: &mut Vec<Packed>| {
            list.for_each_neighbour(self.graph, |list, _| next.push(list))
        };
        let Some(component) = unsolvable_component(
            Packed::from_cuts(list),
            self.control,
            Packed::reversed,
            neighbours,
        )?
        else {
            return Ok(true);
        };
        for list in component {
            let (word, mask) = self.bit(list, list.used());
            word.fetch_or(mask, Relaxed);
        }
        Ok(false)
    }
}
