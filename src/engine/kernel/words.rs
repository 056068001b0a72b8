//! Operations on whole runs of words.

use super::ahead::Kernel;
use bytemuck::cast;

/// A long run is taken in pieces, with a step of the kernel between them.
const PIECE: usize = 1024;

impl Kernel {
    /// ORs `found` into `visited`, leaves in `found` only what was new, and counts that.
    #[inline(always)]
    pub fn keep_new(&mut self, visited: &mut [u32], found: &mut [u32]) -> u64 {
        self.isa.run(
            #[inline(always)]
            || {
                let mut count = 0;
                for (visited, found) in visited.chunks_mut(PIECE).zip(found.chunks_mut(PIECE)) {
                    for (visited, found) in visited.iter_mut().zip(&mut *found) {
                        *found &= !*visited;
                        *visited |= *found;
                    }
                    self.step();
                    count += count_ones(found);
                }
                count
            },
        )
    }

    pub fn count_ones(&self, words: &[u32]) -> u64 {
        self.isa.run(
            #[inline(always)]
            || count_ones(words),
        )
    }

    pub fn or_into(&self, source: &[u32], target: &mut [u32]) {
        self.isa.run(
            #[inline(always)]
            || target.iter_mut().zip(source).for_each(|(target, source)| *target |= source),
        )
    }
}

/// Without AVX-512, counting 64 bits at a time takes a fraction of the instructions.
#[inline(always)]
fn count_ones(words: &[u32]) -> u64 {
    let (pairs, last) = words.as_chunks::<2>();
    let mut count = last.first().map_or(0, |word| word.count_ones().into());
    for &pair in pairs {
        count += u64::from(cast::<_, u64>(pair).count_ones());
    }
    count
}
