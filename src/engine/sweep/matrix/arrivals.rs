//! Puts the lists that a step found into their stored block, and tells those who want the new ones.

use super::block::Block;
use super::frontier::Queue;
use super::layout::Address;
use super::visited::Blocks;
use crate::Result;
use crate::engine::kernel::{Kernel, SharedBits};
use crate::engine::sweep::gain::Gain;
use crate::engine::sweep::interface::Watcher;
use crate::puzzle::{Level, by_width};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// New starts are shown to the watcher this many at a time.
const BATCH: usize = 1024;
/// Words that are tested for any new list at once.
const PIECE: usize = 16;

pub struct Arrivals<'a> {
    pub level: Level,
    pub watcher: &'a dyn Watcher,
    /// How many more new pairs may be decoded for a return to the queue.
    queue_room: AtomicU64,
    queue: Option<Mutex<Vec<Address>>>,
}

impl<'a> Arrivals<'a> {
    pub fn new(level: Level, watcher: &'a dyn Watcher, queue_room: Option<u64>) -> Self {
        let queue = queue_room.map(|_| Mutex::default());
        Self { level, watcher, queue_room: queue_room.unwrap_or(0).into(), queue }
    }

    /// The queue of the level's `pairs`, if one was wanted and had room for them all.
    pub fn into_queue(self, pairs: u64) -> Option<Queue> {
        let lists = self.queue?.into_inner().unwrap();
        (lists.len() as u64 == pairs).then(|| Queue::of(lists))
    }

    /// Adds `found` to the stored block of this number, which is `block` or its mirror image.
    #[inline(always)]
    pub fn add(
        &self,
        kernel: &mut Kernel,
        (blocks, bits): (&Blocks, &SharedBits),
        (number, block): (usize, Block),
        found: &mut [u32],
        gain: &mut Gain,
    ) -> Result<()> {
        kernel.reach();
        let pairs = bits.write(number, |visited| kernel.keep_new(visited, found));
        if pairs == 0 {
            return Ok(());
        }
        blocks.note_gain(number, pairs);
        let block = block.as_stored();
        let is_start = blocks.holds_starts(block);
        gain.record(block.length(), is_start, pairs);
        let is_watched = is_start && self.watcher.wants(self.level, block.length(), pairs);
        let has_room = self
            .queue_room
            .fetch_update(Relaxed, Relaxed, |room| (room > 0).then(|| room.saturating_sub(pairs)))
            .is_ok_and(|room| room >= pairs);
        let queue = self.queue.as_ref().filter(|_| has_room);
        if !is_watched && queue.is_none() {
            return Ok(());
        }
        for_each_batch(found, |bits| {
            let addresses = bits.iter().map(|&bit| blocks.layout.join(number, bit));
            queue.inspect(|queue| queue.lock().unwrap().extend(addresses));
            if !is_watched {
                return Ok(());
            }
            let (sum, mut starts) = (blocks.plan.graph.class.sum, Vec::with_capacity(bits.len()));
            by_width!(sum, [2, 4], W => blocks.isa.run(
                #[inline(always)]
                || for &bit in bits {
                    starts.push(block.list_at::<W>(bit, sum).resized());
                },
            ));
            self.watcher.take(self.level, &starts)
        })
    }
}

/// Gives `take` the set bits of some words.
fn for_each_batch(words: &[u32], take: impl Fn(&[usize]) -> Result<()>) -> Result<()> {
    let mut bits = Vec::new();
    for (piece, words) in words.chunks(PIECE).enumerate() {
        if words.iter().fold(0, |any, word| any | word) == 0 {
            continue;
        }
        if bits.len() >= BATCH {
            take(&bits)?;
            bits.clear();
        }
        for (index, mut word) in (PIECE * piece..).zip(words.iter().copied()) {
            while word != 0 {
                bits.push(32 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
    take(&bits)
}
