//! Discards unsolvable components by the million, with floods in place of walks.
//!
//! A *sign* is any two-valued property of a list that reversal flips. A solution leads from a list
//! to its reverse, so one of its moves changes the sign. Hence flooding from the sign-changing moves
//! of a set of components keeps every solvable one, and drops most others. Each further sign
//! sifts what the last one kept.

use super::Matrix;
use super::block::{Block, ORDERS, WIDTH, column_of};
use super::layout::Stored;
use crate::Result;
use crate::sweep::{Blind, Sweep};
use rayon::prelude::*;
use std::sync::atomic::Ordering::Relaxed;

/// The side of the centre on which the first off-centre value of a priority order lies.
pub struct Sign {
    priority: Vec<u32>,
}

impl Sign {
    #[inline(always)]
    pub fn of(&self, block: Block) -> bool {
        let [first, second] = block.middle.map(u32::from);
        for &value in &self.priority {
            if block.left.has(value) || (value == first && second != 0) {
                return true;
            } else if block.right.has(value) || value == second {
                return false;
            } else if value == first && block.left.sum() != block.right.sum() {
                return block.left.sum() < block.right.sum();
            }
        }
        unreachable!("a list of two or more elements has one off the centre")
    }
}

impl Matrix<'_> {
    pub(super) fn sieve(&mut self, variant: u64) -> Result<()> {
        let mut candidates = self.layout.pairs
            - self
                .states
                .par_iter()
                .map(|state| u64::from(state.filled.load(Relaxed)))
                .sum::<u64>();
        // Below this many, walking the candidates is cheaper than another flood.
        let few = self.layout.pairs / 400;
        if candidates <= few {
            return Ok(());
        }
        let mut priority = self.values_by_persistence();
        if variant != 0 {
            priority.swap(0, 1 + (variant as usize - 1) % 2);
        }
        self.invert();
        for _ in 0..priority.len() {
            let kept = self.keep_crossing(&Sign { priority: priority.clone() })?;
            if kept <= few || kept > candidates / 10 * 9 {
                break;
            }
            candidates = kept;
            priority.rotate_left(1);
        }
        self.invert();
        Ok(())
    }

    /// The values from the hardest to move to the easiest: large ones first, and among the
    /// largest, those that the fewest lists lack.
    fn values_by_persistence(&self) -> Vec<u32> {
        let n = self.layout.graph.class.n;
        let lacking = |value: u32| {
            self.layout
                .stored
                .par_iter()
                .filter(|entry| !entry.block.elements().has(value))
                .map(|entry| u64::from(entry.block.lists()))
                .sum::<u64>()
        };
        let mut values: Vec<u32> = (1..=n).rev().collect();
        values[..n.min(4) as usize].sort_by_cached_key(|&value| lacking(value));
        // A pinned n is always central, so it would give no sign of its own.
        if self.layout.graph.class.pins_n() {
            values.rotate_left(1);
        }
        values
    }

    /// Of the whole components whose bits are set, keeps those in which `sign` changes. Returns their pairs.
    fn keep_crossing(&mut self, sign: &Sign) -> Result<u64> {
        // Every move has one end of even length, so the even blocks alone find them all.
        self.clear_where(|block| block.length() % 2 == 1);
        self.states.par_iter().for_each(|state| state.gained_at.store(self.level, Relaxed));
        self.level += 1;
        self.parity = 1;
        let mut gain = self.dense_level(&Blind, Some(sign), self.queue_limit)?;
        self.clear_where(|block| block.length() % 2 == 0);
        let mut kept = 0;
        self.gains = [gain.pairs; 3];
        while gain.pairs > 0 {
            kept += gain.pairs;
            gain = self.advance(&[], &Blind)?;
        }
        Ok(kept)
    }

    /// Swaps visited and unvisited. The padding bits stay zero.
    fn invert(&mut self) {
        let full_row = |size: usize| {
            let mut row = vec![0u32; WIDTH[size]];
            for (word, bit) in (0..ORDERS[size]).map(|order| column_of(order, size)) {
                row[word] |= 1 << bit;
            }
            row
        };
        let widest =
            self.layout.stored.par_iter().map(|entry| entry.block.right.size()).max().unwrap_or(0);
        let full_rows: Vec<Vec<u32>> = (0..=widest).map(full_row).collect();
        self.rewrite(|Stored { block, .. }, words, filled| {
            let full = &full_rows[block.right.size()];
            for row in words.chunks_exact_mut(full.len()) {
                row.iter_mut().zip(full).for_each(|(word, full)| *word ^= full);
            }
            block.lists() - filled
        });
    }
}
