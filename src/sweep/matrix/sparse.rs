//! One level by an ordinary queue, on the same bits. It pays while the frontier is tiny.

use super::Matrix;
use super::block::Block;
use crate::Result;
use crate::runtime::prefetch;
use crate::solve::Narrow;
use crate::sweep::{Gain, Watcher, show};
use rayon::prelude::*;
use std::sync::atomic::Ordering::Relaxed;

/// Lists that one task takes. Their neighbours' cache misses overlap.
const CHUNK: usize = 128;

/// Where the bit of a pair is.
#[derive(Clone, Copy)]
pub struct Address {
    pub stored: usize,
    pub word: usize,
    pub mask: u32,
}

impl Matrix<'_> {
    #[inline(always)]
    pub(super) fn address(&self, list: Narrow, mirror: Narrow) -> Address {
        let (block, word, bit) = Block::locate(list, mirror, self.layout.graph.class.sum);
        let stored = self.layout.find(block);
        Address { stored, word: self.layout.stored[stored].offset + word, mask: 1 << bit }
    }

    /// Marks a pair as visited. False if it already was.
    #[inline(always)]
    pub(super) fn mark(&self, address: Address) -> bool {
        let word = &self.bits.atomic()[address.word];
        let is_new = word.load(Relaxed) & address.mask == 0
            && word.fetch_or(address.mask, Relaxed) & address.mask == 0;
        if is_new {
            self.states[address.stored].gain(1, self.level);
        }
        is_new
    }

    /// Visits the neighbours of `lists` if `expand`, else the lists themselves. Appends the new
    /// pairs to `queue` if all fit within its limit.
    pub(super) fn visit(
        &self,
        lists: &[Narrow],
        expand: bool,
        watcher: &dyn Watcher,
        queue: &mut Option<Vec<Narrow>>,
    ) -> Result<Gain> {
        let shared = std::sync::Mutex::new(queue);
        let task = |chunk: &[Narrow]| {
            self.control.check()?;
            let (gain, found) = self.isa.run(
                #[inline(always)]
                || self.visit_chunk(chunk, expand),
            );
            show(watcher, &gain, &found, |&(list, start_length), length| {
                (start_length == length).then_some(list)
            })?;
            let mut queue = shared.lock().unwrap();
            match &mut **queue {
                Some(lists) if (lists.len() + found.len()) as u64 <= self.queue_limit => {
                    lists.extend(found.iter().map(|&(list, _)| list))
                }
                full => *full = None,
            }
            Ok(gain)
        };
        lists.par_chunks(CHUNK).map(task).try_reduce(Gain::default, |a, b| Ok(a.plus(b)))
    }

    /// The new pairs come with their length if they are starts, and with 0 otherwise.
    #[inline(always)]
    fn visit_chunk(&self, lists: &[Narrow], expand: bool) -> (Gain, Vec<(Narrow, u32)>) {
        let graph = self.layout.graph;
        let mut candidates = Vec::with_capacity(8 * lists.len());
        for &list in lists {
            let mirror = graph.mirror(list);
            if expand {
                graph.moves(list).for_each_position(
                    #[inline(always)]
                    |cut| {
                        candidates.push((list.toggled(cut), mirror.toggled(graph.class.sum - cut)))
                    },
                );
            } else {
                candidates.push((list, mirror));
            }
        }
        let mut located = Vec::with_capacity(candidates.len());
        for &(list, mirror) in &candidates {
            let address = self.address(list, mirror);
            prefetch(&self.bits.atomic()[address.word]);
            located.push((list, address));
        }
        let (mut gain, mut found) = (Gain::default(), Vec::with_capacity(located.len()));
        for (list, address) in located {
            if self.mark(address) {
                let is_start =
                    self.layout.stored[address.stored].block.elements().has(graph.class.n);
                gain.record(list.count(), is_start, 1);
                found.push((list, if is_start { list.count() } else { 0 }));
            }
        }
        (gain, found)
    }
}
