//! The workers of a sweep, each with scratch of its own.

use crate::Result;
use crate::kernel::Words;
use crate::runtime::{Control, Lease};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Buffers begin on a cache line.
const LINE_WORDS: usize = 16;

/// The scratch that a buffer of `words` takes.
#[inline(always)]
pub fn padded(words: usize) -> usize {
    words.next_multiple_of(LINE_WORDS)
}

/// Takes a buffer of `words` from the front of `scratch`.
#[inline(always)]
pub fn carve<'a>(scratch: &mut &'a mut [u32], words: usize) -> &'a mut [u32] {
    &mut scratch.split_off_mut(..padded(words)).expect("the scratch was sized for this")[..words]
}

pub struct Workers<'a> {
    scratch: Vec<Words>,
    control: &'a Control,
    _lease: Lease<'a>,
}

impl<'a> Workers<'a> {
    /// One worker, and as many more as there are threads and `bytes` for.
    pub fn new(words: usize, bytes: u64, control: &'a Control) -> Result<Self> {
        let each = 4 * words.max(1) as u64;
        let count = (bytes / each).min(rayon::current_num_threads() as u64 - 1) + 1;
        let lease = control.lease(count * each)?;
        let scratch = (0..count).map(|_| Words::zeroed(words)).collect::<Result<_>>()?;
        Ok(Self { scratch, control, _lease: lease })
    }

    /// Runs `work` on the items in order, each with a worker's scratch and tally, until they end or
    /// `pause` holds. Returns the tallies, and whether the items ended.
    pub fn fold<I: Sync, T: Default + Send>(
        &mut self,
        items: &[I],
        pause: impl Fn() -> bool + Sync,
        work: impl Fn(&I, &mut [u32], &mut T) -> Result<()> + Sync,
    ) -> Result<(Vec<T>, bool)> {
        let next = AtomicUsize::new(0);
        let worker = |scratch: &mut Words| {
            let mut tally = T::default();
            while !pause()
                && let Some(item) = items.get(next.fetch_add(1, Relaxed))
            {
                self.control.check()?;
                work(item, scratch, &mut tally)?;
            }
            Ok(tally)
        };
        let tallies =
            self.scratch.par_iter_mut().with_max_len(1).map(worker).collect::<Result<_>>()?;
        Ok((tallies, next.into_inner() >= items.len()))
    }
}
