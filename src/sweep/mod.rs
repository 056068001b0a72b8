//! Breadth-first search over a whole sum class, with one bit for each mirror pair.
//!
//! Every set that a sweep holds is closed under reversal, so a list stands for its pair throughout.

mod bits;
pub mod matrix;
mod remainder;
pub mod scalar;

pub use remainder::solvable_remainder;

use crate::Result;
use crate::solve::Narrow;

/// The largest n that a sweep can address.
pub const MAX_SWEEP_N: u32 = 16;

/// A number for each list length that a sweep can hold.
pub type ByLength = [u64; MAX_SWEEP_N as usize + 1];

/// What one level added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gain {
    pub pairs: u64,
    /// The pairs that hold n, by length.
    pub starts: ByLength,
}

impl Gain {
    #[inline(always)]
    fn record(&mut self, length: u32, is_start: bool, pairs: u64) {
        self.pairs += pairs;
        self.starts[length as usize] += if is_start { pairs } else { 0 };
    }

    pub fn plus(mut self, other: Gain) -> Gain {
        self.pairs += other.pairs;
        self.starts.iter_mut().zip(other.starts).for_each(|(total, more)| *total += more);
        self
    }
}

/// Is shown the starts that a level adds, in batches and from many threads.
pub trait Watcher: Sync {
    /// Whether these `pairs` new starts of one length are worth decoding.
    fn wants(&self, length: u32, pairs: u64) -> bool;
    fn take(&self, length: u32, starts: &[Narrow]) -> Result<()>;
}

/// Wants nothing.
pub struct Blind;

impl Watcher for Blind {
    fn wants(&self, _: u32, _: u64) -> bool {
        false
    }

    fn take(&self, _: u32, _: &[Narrow]) -> Result<()> {
        Ok(())
    }
}

/// A set of visited pairs that grows one level at a time.
pub trait Sweep: Sync {
    /// Forgets every visit.
    fn clear(&mut self);

    /// Visits the neighbours of the last level, and `sources` with them. The lengths of the
    /// sources must have the parity of those neighbours.
    fn advance(&mut self, sources: &[Narrow], watcher: &dyn Watcher) -> Result<Gain>;

    /// Marks as visited some components that cannot be solvable. `variant` varies how they are found.
    fn discard_unsolvable(&mut self, variant: u64) -> Result<()>;

    /// The number of parts into which the pairs are divided for scanning.
    fn parts(&self) -> usize;

    /// The length of the lists of a part, if they are starts.
    fn start_length(&self, part: usize) -> Option<u32>;

    /// The first unvisited pair of a part for which `test` holds.
    fn find_unvisited(
        &self,
        part: usize,
        test: &mut dyn FnMut(Narrow) -> Result<bool>,
    ) -> Result<Option<Narrow>>;

    /// Whether the component of `list` is solvable. If it is not, it is marked as visited.
    fn walk(&self, list: Narrow) -> Result<bool>;
}

/// Shows `watcher` the starts among the lists that one task of a queue-based level found.
fn show<T>(
    watcher: &dyn Watcher,
    gain: &Gain,
    found: &[T],
    decode: impl Fn(&T, u32) -> Option<Narrow>,
) -> Result<()> {
    for (length, &pairs) in (0..).zip(&gain.starts) {
        if pairs > 0 && watcher.wants(length, pairs) {
            watcher.take(
                length,
                &found.iter().filter_map(|list| decode(list, length)).collect::<Vec<_>>(),
            )?;
        }
    }
    Ok(())
}
