//! One level by whole rows.
//!
//! A level writes the blocks of one parity of length and reads those of the other, so it runs in
//! place. It reads every visited list as a source, not only the last level's: the neighbours of
//! older ones are visited already, so the depths stay exact.

use super::block::Block;
use super::lanes::{self, Lanes};
use super::layout::{Group, Layout, Member};
use super::rows::Pending;
use super::transpose::transpose;
use super::{Matrix, sieve::Sign};
use crate::Result;
use crate::solve::Narrow;
use crate::sweep::{Gain, Watcher};
use rayon::prelude::*;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

/// New starts are shown to the watcher this many at a time.
const BATCH: usize = 1024;

/// One worker's buffers.
pub struct Scratch {
    /// Transposed copies of a group's sources, made when first needed.
    copies: Aligned,
    /// Where each member's copy begins, or one of the marks below.
    places: Vec<usize>,
    gathered: Aligned,
    turned: Aligned,
    pending: Pending,
}

/// The member gained nothing at the last level.
const STALE: usize = usize::MAX;
const NOT_COPIED: usize = usize::MAX - 1;

/// Words that begin on a cache line.
struct Aligned(Vec<u32>);

impl Aligned {
    fn new(words: usize) -> Self {
        Self(vec![0; words + 16])
    }

    #[inline(always)]
    fn words(&mut self) -> &mut [u32] {
        let skip = self.0.as_ptr().align_offset(64);
        &mut self.0[skip..]
    }
}

impl Scratch {
    /// The words that `copies`, `gathered` and `turned` need.
    pub fn sizes(layout: &Layout) -> [usize; 3] {
        let of_group = |group: &Group| {
            let mut sizes = [0; 4];
            for member in &group.members {
                let block = member.block;
                sizes[2] = sizes[2].max(block.words());
                if !block.is_stored() {
                    sizes[block.length() as usize % 2] += block.words().next_multiple_of(16);
                    sizes[3] = sizes[3].max(block.mirrored().words());
                }
            }
            [sizes[0].max(sizes[1]), sizes[2], sizes[3]]
        };
        layout
            .groups
            .par_iter()
            .map(of_group)
            .reduce(|| [0; 3], |a, b| [0, 1, 2].map(|index| a[index].max(b[index])))
    }

    pub fn new(sizes: [usize; 3]) -> Self {
        let [copies, gathered, turned] = sizes.map(Aligned::new);
        Self { copies, places: Vec::new(), gathered, turned, pending: Pending::default() }
    }
}

/// One dense level in progress.
pub struct Level<'a> {
    matrix: &'a Matrix<'a>,
    watcher: &'a dyn Watcher,
    /// If set, only the moves that change this sign are made.
    crossing: Option<&'a Sign>,
    /// How many more new pairs may be decoded for a return to the queue.
    queue_room: AtomicU64,
    queue: Mutex<Vec<Narrow>>,
}

impl<'a> Level<'a> {
    pub fn new(
        matrix: &'a Matrix<'a>,
        watcher: &'a dyn Watcher,
        crossing: Option<&'a Sign>,
        queue_room: u64,
    ) -> Self {
        Self { matrix, watcher, crossing, queue_room: queue_room.into(), queue: Mutex::default() }
    }

    /// Runs the level. Returns its gain, and its pairs if there was room for all of them.
    pub fn run(self, workers: &mut [Scratch]) -> Result<(Gain, Option<Vec<Narrow>>)> {
        let (groups, next) = (&self.matrix.layout.groups, AtomicUsize::new(0));
        let work = |scratch: &mut Scratch| {
            let mut gain = Gain::default();
            while let Some(group) = groups.get(next.fetch_add(1, Relaxed)) {
                self.matrix.control.check()?;
                self.dispatch(group, scratch, &mut gain)?;
            }
            Ok(gain)
        };
        let gain = workers
            .par_iter_mut()
            .with_max_len(1)
            .map(work)
            .try_reduce(Gain::default, |a, b| Ok(a.plus(b)))?;
        let queue = self.queue.into_inner().unwrap();
        Ok((gain, (queue.len() as u64 == gain.pairs).then_some(queue)))
    }

    fn dispatch(&self, group: &Group, scratch: &mut Scratch, gain: &mut Gain) -> Result<()> {
        #[cfg(target_arch = "x86_64")]
        if self.matrix.isa.is_avx512() {
            return self.group::<lanes::Avx512>(group, scratch, gain);
        } else if self.matrix.isa.is_avx2() {
            return self.group::<lanes::Avx2>(group, scratch, gain);
        }
        self.group::<lanes::Portable>(group, scratch, gain)
    }

    fn group<L: Lanes>(&self, group: &Group, scratch: &mut Scratch, gain: &mut Gain) -> Result<()> {
        let matrix = self.matrix;
        matrix.isa.run(
            #[inline(always)]
            || {
                scratch.places.clear();
                let place =
                    |member: &Member| if matrix.is_fresh(member) { NOT_COPIED } else { STALE };
                scratch.places.extend(group.members.iter().map(place));
                if scratch.places.iter().all(|&place| place == STALE) {
                    return Ok(());
                }
                let mut copied = 0;
                for target in &group.members {
                    if matrix.can_gain(target)
                        && self.gather::<L>(group, target, scratch, &mut copied)
                    {
                        self.settle::<L>(target, scratch, gain)?;
                    }
                }
                Ok(())
            },
        )
    }

    /// Fills `scratch.gathered` with what `target` reaches from fresh members. False if there are none.
    #[inline(always)]
    fn gather<L: Lanes>(
        &self,
        group: &Group,
        target: &Member,
        scratch: &mut Scratch,
        copied: &mut usize,
    ) -> bool {
        let matrix = self.matrix;
        let gathered = &mut scratch.gathered.words()[..target.block.words()];
        for edge in group.edges_into(target) {
            if scratch.places[edge.source as usize] == NOT_COPIED {
                matrix.prefetch_block(&group.members[edge.source as usize]);
            }
        }
        let mut any = false;
        for edge in group.edges_into(target) {
            let (place, source) =
                (&mut scratch.places[edge.source as usize], &group.members[edge.source as usize]);
            if *place == STALE
                || self.crossing.is_some_and(|sign| sign.of(source.block) == sign.of(target.block))
            {
                continue;
            }
            if !any {
                matrix.prefetch_block(target);
                gathered.fill(0);
                any = true;
            }
            // SAFETY: a source has the parity that no thread writes during this level.
            let mut rows =
                unsafe { matrix.bits.plain(matrix.layout.stored[source.stored as usize].range()) };
            if !source.block.is_stored() {
                let (copies, words) = (scratch.copies.words(), source.block.words());
                if *place == NOT_COPIED {
                    *place = *copied;
                    *copied += words.next_multiple_of(16);
                    self.turn::<L>(rows, &mut copies[*place..][..words], source.block.mirrored());
                }
                rows = &copies[*place..][..words];
            }
            let (left, right, pending) =
                (target.block.left.size(), target.block.right.size(), &mut scratch.pending);
            matrix.isa.run(
                #[inline(always)]
                || edge.rows.apply(rows, gathered, left, right, pending),
            );
        }
        any
    }

    #[inline(never)]
    fn turn<L: Lanes>(&self, source: &[u32], target: &mut [u32], block: Block) {
        self.matrix.isa.run(
            #[inline(always)]
            || transpose::<L>(source, target, block.left.size(), block.right.size()),
        );
    }

    /// Adds the gathered lists to the stored block, and reports those that are new.
    #[inline(always)]
    fn settle<L: Lanes>(
        &self,
        target: &Member,
        scratch: &mut Scratch,
        gain: &mut Gain,
    ) -> Result<()> {
        let matrix = self.matrix;
        let stored = matrix.layout.stored[target.stored as usize];
        let mut new = &mut scratch.gathered.words()[..target.block.words()];
        if !target.block.is_stored() {
            let turned = &mut scratch.turned.words()[..stored.block.words()];
            self.turn::<L>(new, turned, target.block);
            new = turned;
        }
        let state = &matrix.states[target.stored as usize];
        let guard = state.writing.lock().unwrap();
        // SAFETY: no thread reads this parity as a source, and the lock keeps out the block's other group.
        let pairs = keep_new(unsafe { matrix.bits.plain_mut(stored.range()) }, new);
        drop(guard);
        if pairs == 0 {
            return Ok(());
        }
        state.gain(pairs, matrix.level);
        let (block, pairs) = (stored.block, u64::from(pairs));
        let is_start = block.elements().has(matrix.layout.graph.class.n);
        gain.record(block.length(), is_start, pairs);
        let watched = is_start && self.watcher.wants(block.length(), pairs);
        let queued = self
            .queue_room
            .fetch_update(Relaxed, Relaxed, |room| (room > 0).then(|| room.saturating_sub(pairs)))
            .is_ok_and(|room| room >= pairs);
        if watched || queued { self.report(block, new, watched, queued) } else { Ok(()) }
    }

    #[inline(always)]
    fn report(&self, block: Block, new: &[u32], watched: bool, queued: bool) -> Result<()> {
        let mut lists = Vec::new();
        let pieces = new.len().div_ceil(16);
        for (piece, words) in new.chunks(16).enumerate() {
            if words.iter().fold(0, |any, word| any | word) != 0 {
                for (index, mut word) in words.iter().copied().enumerate() {
                    while word != 0 {
                        lists.push(block.list_at(
                            16 * piece + index,
                            word.trailing_zeros(),
                            self.matrix.layout.graph.class.sum,
                        ));
                        word &= word - 1;
                    }
                }
            }
            if lists.len() >= BATCH || piece + 1 == pieces {
                if watched {
                    self.watcher.take(block.length(), &lists)?;
                }
                if queued {
                    self.queue.lock().unwrap().extend_from_slice(&lists);
                }
                lists.clear();
            }
        }
        Ok(())
    }
}

/// ORs `found` into `visited`, leaves in `found` only what was new, and counts that.
#[inline(always)]
fn keep_new(visited: &mut [u32], found: &mut [u32]) -> u32 {
    for (visited, found) in visited.iter_mut().zip(&mut *found) {
        *found &= !*visited;
        *visited |= *found;
    }
    // Without AVX-512, counting 64 bits at a time takes a fraction of the instructions.
    // SAFETY: any two words are a valid `u64`.
    let (before, pairs, after) = unsafe { found.align_to::<u64>() };
    let mut count = 0;
    for pair in pairs {
        count += u64::from(pair.count_ones());
    }
    count as u32 + before.iter().chain(after).map(|word| word.count_ones()).sum::<u32>()
}
