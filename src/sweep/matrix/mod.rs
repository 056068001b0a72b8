//! The bit-matrix sweep: one move maps whole rows of bits onto whole rows.
//!
//! A search that ranks each neighbour spends its time on ranking and on cache misses. Here each
//! list is cut at the centre of its sum, and the lists with the same sets on both sides form a
//! matrix (`block`). A move left of the centre ignores the order on the right, so it is an OR of
//! rows (`rows`). A move right of the centre is the same on the transposed matrix (`transpose`).

mod block;
mod dense;
mod lanes;
mod layout;
mod rows;
mod sieve;
mod sparse;
mod transpose;

use super::bits::Bits;
use super::remainder::unsolvable_component;
use super::{Gain, Sweep, Watcher};
use crate::Result;
use crate::runtime::{Control, Isa, Lease, prefetch};
use crate::solve::{Graph, Narrow};
use block::{Block, ORDERS, WIDTH, order_of};
use dense::Scratch;
use layout::{Layout, Member, Stored};
use rayon::prelude::*;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Two queues at a time, each with room to double.
const QUEUE_BYTES: u64 = 4 * size_of::<Narrow>() as u64;

/// The beginning of a block that is fetched ahead of its use.
const PREFETCH_WORDS: usize = 1024;

pub struct Matrix<'a> {
    control: &'a Control,
    isa: Isa,
    layout: Layout<'a>,
    bits: Bits<'a>,
    states: Vec<BlockState>,
    workers: Vec<Scratch>,
    /// Counts all levels ever run, so that a stamp in `gained_at` is never reused.
    level: u32,
    /// The parity of the lengths in the current level.
    parity: u32,
    /// The pairs that the last three levels gained, the latest first.
    gains: [u64; 3],
    /// The pairs of the last level, while they are few enough to list.
    queue: Option<Vec<Narrow>>,
    queue_limit: u64,
    _lease: Lease<'a>,
}

#[derive(Default)]
struct BlockState {
    writing: Mutex<()>,
    gained_at: AtomicU32,
    filled: AtomicU32,
}

impl BlockState {
    #[inline(always)]
    fn gain(&self, pairs: u32, level: u32) {
        self.filled.fetch_add(pairs, Relaxed);
        self.gained_at.store(level, Relaxed);
    }
}

impl<'a> Matrix<'a> {
    pub fn new(graph: Graph, control: &'a Control) -> Result<Self> {
        Self::tuned(graph, control, Isa::best(), None)
    }

    /// As [`Matrix::new`], with a chosen instruction set and largest frontier for the queue.
    pub fn tuned(
        graph: Graph,
        control: &'a Control,
        isa: Isa,
        queue_limit: Option<u64>,
    ) -> Result<Self> {
        let layout = Layout::new(graph, control)?;
        let bits = Bits::zeroed(layout.words, control)?;
        // A queue costs the same for each list, and a dense level for each word and each block.
        let queue_limit =
            queue_limit.unwrap_or((layout.words + 64 * layout.stored.len()) as u64 / 220);
        let sizes = Scratch::sizes(&layout);
        let scratch_bytes = 4 * sizes.iter().sum::<usize>() as u64 + 1;
        // Under a tight limit fewer workers run, and half of what is spare is left for searches.
        let workers =
            (control.spare() / 2 / scratch_bytes).clamp(1, rayon::current_num_threads() as u64);
        let lease = control.lease(workers * scratch_bytes + queue_limit * QUEUE_BYTES)?;
        Ok(Self {
            control,
            isa,
            bits,
            states: layout.stored.par_iter().map(|_| BlockState::default()).collect(),
            layout,
            workers: (0..workers).map(|_| Scratch::new(sizes)).collect(),
            level: 1,
            parity: 0,
            gains: [0; 3],
            queue: Some(Vec::new()),
            queue_limit,
            _lease: lease,
        })
    }

    /// The size of the array of visited bits.
    pub fn bytes(&self) -> u64 {
        4 * self.layout.words as u64
    }

    /// Whether a member is a source of this level: it gained something at the last one.
    #[inline(always)]
    fn is_fresh(&self, member: &Member) -> bool {
        member.parity != self.parity
            && self.states[member.stored as usize].gained_at.load(Relaxed) == self.level - 1
    }

    #[inline(always)]
    fn can_gain(&self, member: &Member) -> bool {
        member.parity == self.parity
            && self.states[member.stored as usize].filled.load(Relaxed) < member.block.lists()
    }

    /// Mirrored members lie scattered, and most are too short for the hardware to foresee.
    #[inline(always)]
    fn prefetch_block(&self, member: &Member) {
        if !member.block.is_stored() {
            let words = &self.bits.atomic()[self.layout.stored[member.stored as usize].range()];
            words.iter().take(PREFETCH_WORDS).step_by(16).for_each(prefetch);
        }
    }

    /// The next level is likely to change over two levels by the same ratio as the last one did.
    fn expected_gain(&self) -> u64 {
        let [last, same_parity, earlier] = self.gains.map(|pairs| pairs as f64);
        (same_parity * last / earlier.max(1.0)) as u64
    }

    fn dense_level(
        &mut self,
        watcher: &dyn Watcher,
        crossing: Option<&sieve::Sign>,
        queue_room: u64,
    ) -> Result<Gain> {
        let mut workers = std::mem::take(&mut self.workers);
        let outcome = dense::Level::new(self, watcher, crossing, queue_room).run(&mut workers);
        self.workers = workers;
        let gain;
        (gain, self.queue) = outcome?;
        Ok(gain)
    }

    /// Lets `change` rewrite the words of each block. It gets their number of set bits, and returns the new one.
    fn rewrite(&mut self, change: impl Fn(Stored, &mut [u32], u32) -> u32 + Sync) {
        self.layout.stored.par_iter().zip(&self.states).for_each(|(&stored, state)| {
            // SAFETY: blocks are disjoint, each is visited once, and `&mut self` rules out other users.
            let words = unsafe { self.bits.plain_mut(stored.range()) };
            state.filled.store(change(stored, words, state.filled.load(Relaxed)), Relaxed);
        });
    }

    fn clear_where(&mut self, chosen: impl Fn(Block) -> bool + Sync) {
        self.rewrite(|stored, words, filled| {
            if filled == 0 || !chosen(stored.block) {
                return filled;
            }
            words.fill(0);
            0
        });
    }
}

impl Sweep for Matrix<'_> {
    fn clear(&mut self) {
        self.clear_where(|_| true);
        (self.queue, self.gains) = (Some(Vec::new()), [0; 3]);
    }

    fn advance(&mut self, sources: &[Narrow], watcher: &dyn Watcher) -> Result<Gain> {
        self.level += 1;
        self.parity = sources.first().map_or(1 - self.parity, |source| source.count() % 2);
        let gain = if let Some(last) = self.queue.take() {
            let mut queue = Some(Vec::new());
            let gain = self.visit(&last, true, watcher, &mut queue)?;
            self.queue = queue;
            gain
        } else {
            // Decoding is wasted unless the whole level fits, so try only when it is likely to.
            let room = if self.expected_gain() <= self.queue_limit { self.queue_limit } else { 0 };
            self.dense_level(watcher, None, room)?
        };
        let mut queue = self.queue.take();
        let gain = gain.plus(self.visit(sources, false, watcher, &mut queue)?);
        (self.queue, self.gains) = (queue, [gain.pairs, self.gains[0], self.gains[1]]);
        Ok(gain)
    }

    fn discard_unsolvable(&mut self, variant: u64) -> Result<()> {
        self.sieve(variant)
    }

    fn parts(&self) -> usize {
        self.layout.stored.len()
    }

    fn start_length(&self, part: usize) -> Option<u32> {
        let block = self.layout.stored[part].block;
        block.elements().has(self.layout.graph.class.n).then(|| block.length())
    }

    fn find_unvisited(
        &self,
        part: usize,
        test: &mut dyn FnMut(Narrow) -> Result<bool>,
    ) -> Result<Option<Narrow>> {
        let stored = self.layout.stored[part];
        let (block, size) = (stored.block, stored.block.right.size());
        if self.states[part].filled.load(Relaxed) == block.lists() {
            return Ok(None);
        }
        self.control.check()?;
        for (row, words) in self.bits.atomic()[stored.range()].chunks_exact(WIDTH[size]).enumerate()
        {
            for (index, word) in words.iter().enumerate() {
                // `test` may mark bits, so the word is read again after each list.
                let mut ahead = u32::MAX;
                while let unvisited @ 1.. = !word.load(Relaxed) & ahead {
                    let bit = unvisited.trailing_zeros();
                    if order_of(index, bit, size) >= ORDERS[size] {
                        break;
                    }
                    let list =
                        block.list_at(row * WIDTH[size] + index, bit, self.layout.graph.class.sum);
                    if test(list)? {
                        return Ok(Some(list));
                    }
                    ahead = u32::MAX << bit << 1;
                }
            }
        }
        Ok(None)
    }

    fn walk(&self, list: Narrow) -> Result<bool> {
        let graph = self.layout.graph;
        self.isa.run(
            #[inline(always)]
            || {
                let component = unsolvable_component(
                    list,
                    self.control,
                    #[inline(always)]
                    |list| graph.mirror(list),
                    #[inline(always)]
                    |list, next| {
                        graph.moves(list).for_each_position(|cut| next.push(list.toggled(cut)))
                    },
                )?;
                let Some(component) = component else { return Ok(true) };
                for list in component {
                    self.mark(self.address(list, graph.mirror(list)));
                }
                Ok(false)
            },
        )
    }
}
