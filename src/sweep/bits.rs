//! The big array of visited bits, mapped directly so that it gets huge pages and fails cleanly.

use crate::runtime::{Control, Lease};
use crate::{Error, Result};
use memmap2::MmapMut;
use std::ops::Range;
use std::sync::atomic::AtomicU32;

pub struct Bits<'a> {
    map: MmapMut,
    words: usize,
    _lease: Lease<'a>,
}

impl<'a> Bits<'a> {
    pub fn zeroed(words: usize, control: &'a Control) -> Result<Self> {
        let bytes = 4 * words.max(1);
        let lease = control.lease(bytes as u64)?;
        let map = MmapMut::map_anon(bytes).map_err(|_| Error::OutOfMemory)?;
        // Only advice: without huge pages the search is slower, not wrong.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map, words, _lease: lease })
    }

    #[inline(always)]
    pub fn atomic(&self) -> &[AtomicU32] {
        // SAFETY: the map is page-aligned, writable, initialised and `words` long.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.words) }
    }

    /// Plain words, for vector loads.
    ///
    /// # Safety
    /// Nothing may write to `range` while the result lives.
    #[inline(always)]
    pub unsafe fn plain(&self, range: Range<usize>) -> &[u32] {
        let words = &self.atomic()[range];
        // SAFETY: atomics have the layout of their integers, and the caller rules out writers.
        unsafe { std::slice::from_raw_parts(words.as_ptr().cast(), words.len()) }
    }

    /// Plain words, for vector stores.
    ///
    /// # Safety
    /// Nothing else may read or write `range` while the result lives.
    #[inline(always)]
    #[allow(clippy::mut_from_ref)]
    pub unsafe fn plain_mut(&self, range: Range<usize>) -> &mut [u32] {
        let words = &self.atomic()[range];
        // SAFETY: atomics may be written through a shared pointer, and the caller rules out others.
        unsafe { std::slice::from_raw_parts_mut(words.as_ptr().cast_mut().cast(), words.len()) }
    }
}
