//! Transposition of a block, which reverses all its lists.
//!
//! Five rounds of exchanges between 32 words transpose their 32 × 32 bits. Done on [`Lanes`], that
//! is up to sixteen tiles at once, and the column order of `column_of` makes every load and
//! store a whole quad.

use super::lanes::{self, Lanes, Quad};
use super::{Isa, ORDERS, Shape, WIDTH};
use std::mem::MaybeUninit;

impl Isa {
    /// Overwrites `target` with the transpose of `source`, which has the given shape.
    #[inline(always)]
    pub fn transpose(self, source: &[u32], shape: Shape, target: &mut [u32]) {
        match self {
            Isa::Portable => self.transpose_on::<lanes::Portable>((), source, shape, target),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(proof) => self.transpose_on::<lanes::Avx2>(proof, source, shape, target),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(proof) => self.transpose_on::<lanes::Avx512>(proof, source, shape, target),
        }
    }

    #[inline(always)]
    fn transpose_on<L: Lanes>(
        self,
        proof: L::Proof,
        source: &[u32],
        shape: Shape,
        target: &mut [u32],
    ) {
        self.run(
            #[inline(always)]
            || transpose::<L>(proof, source, shape, target),
        )
    }
}

#[inline(always)]
fn transpose<L: Lanes>(proof: L::Proof, source: &[u32], shape: Shape, target: &mut [u32]) {
    let Shape { left, right } = shape;
    let (rows, columns) = (ORDERS[left], ORDERS[right]);
    let (source_width, target_width) = (WIDTH[right], WIDTH[left]);
    assert!(source.len() == rows * source_width && target.len() == columns * target_width);
    if source_width == 1 && target_width == 1 {
        return single_tile(source, target);
    }
    // A chunk is a run of 128 orders: 32 quads of rows, or one quad of each row.
    let quads_in = |orders: usize, chunk: usize| ((orders / 4).saturating_sub(32 * chunk)).min(32);
    if target_width == 1 {
        // Few long rows: take several chunks of them side by side.
        for first in (0..source_width / 4).step_by(L::QUADS) {
            let chunks = [first, first + 1, first + 2, first + 3];
            let from = chunks.map(|chunk| Strip {
                start: 4 * chunk,
                stride: source_width,
                quads: if 4 * chunk < source_width { rows } else { 0 },
            });
            let to = chunks.map(|chunk| Strip {
                start: 128 * chunk,
                stride: 4,
                quads: quads_in(columns, chunk),
            });
            tiles::<L, false>(proof, source, from, target, to);
        }
    } else if source_width == 1 {
        for first in (0..target_width / 4).step_by(L::QUADS) {
            let chunks = [first, first + 1, first + 2, first + 3];
            let from = chunks.map(|chunk| Strip {
                start: 128 * chunk,
                stride: 4,
                quads: quads_in(rows, chunk),
            });
            let to = chunks.map(|chunk| Strip {
                start: 4 * chunk,
                stride: target_width,
                quads: if 4 * chunk < target_width { columns } else { 0 },
            });
            tiles::<L, false>(proof, source, from, target, to);
        }
    } else {
        let strips = |orders: usize, width: usize, down: usize, across: usize| {
            [0, 1, 2, 3].map(|row| Strip {
                start: (128 * down + row) * width + 4 * across,
                stride: 4 * width,
                quads: quads_in(orders, down),
            })
        };
        // The outer loop walks along the wider side, so that the narrow rows are finished in one go.
        let (row_chunks, column_chunks) = (target_width / 4, source_width / 4);
        for outer in 0..row_chunks.max(column_chunks) {
            for inner in 0..row_chunks.min(column_chunks) {
                let (down, across) =
                    if row_chunks > column_chunks { (outer, inner) } else { (inner, outer) };
                tiles::<L, true>(
                    proof,
                    source,
                    strips(rows, source_width, down, across),
                    target,
                    strips(columns, target_width, across, down),
                );
            }
        }
    }
}

/// Up to 32 evenly spaced quads. The rest read as zero and are not written.
#[derive(Clone, Copy)]
struct Strip {
    start: usize,
    stride: usize,
    quads: usize,
}

impl Strip {
    #[inline(always)]
    fn word(self, quad: usize) -> usize {
        self.start + quad * self.stride
    }

    #[inline(always)]
    fn fits(self, words: &[u32]) -> bool {
        self.quads == 0 || self.word(self.quads - 1) + 4 <= words.len()
    }
}

/// Transposes the tiles of as many strips as fill a register. With `CROSS` it takes all four
/// strips, which are equally long on each side, and their sixteen tiles also trade places as a
/// 4 × 4 matrix.
#[inline(always)]
fn tiles<L: Lanes, const CROSS: bool>(
    proof: L::Proof,
    source: &[u32],
    from: [Strip; 4],
    target: &mut [u32],
    to: [Strip; 4],
) {
    let strips = if CROSS { 4 } else { L::QUADS };
    for strip in 0..strips {
        assert!(from[strip].fits(source) && to[strip].fits(target));
    }
    let zero = L::from_quads(proof, [[0; 4]; 4]);
    // Five rounds on 32 values would spill registers, so two come first and three after.
    let mut halfway = [[MaybeUninit::<L>::uninit(); 32]; 4];
    let halfway = &mut halfway[..strips / L::QUADS];
    for low in 0..8 {
        let mut quads = [[[0; 4]; 4]; 4];
        for (high, quads) in quads.iter_mut().enumerate() {
            let index = low + 8 * high;
            for (quad, strip) in quads[..strips].iter_mut().zip(from) {
                if index < if CROSS { from[0].quads } else { strip.quads } {
                    // SAFETY: the strip fits, as asserted.
                    *quad = unsafe { source.as_ptr().add(strip.word(index)).cast::<Quad>().read() };
                }
            }
        }
        for (part, values) in halfway.iter_mut().enumerate() {
            let mut four = [zero; 4];
            for (lanes, quads) in four.iter_mut().zip(quads) {
                *lanes = if CROSS {
                    L::crossed(proof, quads, part)
                } else {
                    L::from_quads(proof, quads)
                };
            }
            exchange::<L, 16, 4>(&mut four, 2, 0x0000_FFFF);
            exchange::<L, 8, 4>(&mut four, 1, 0x00FF_00FF);
            for (high, lanes) in four.into_iter().enumerate() {
                values[low + 8 * high].write(lanes);
            }
        }
    }
    for (part, values) in halfway.iter().enumerate() {
        let eights = values.as_chunks::<8>().0;
        for (high, values) in eights.iter().enumerate().take(to[0].quads.div_ceil(8)) {
            let mut eight = [zero; 8];
            for (lanes, value) in eight.iter_mut().zip(values) {
                // SAFETY: the first rounds wrote all 32 values.
                *lanes = unsafe { value.assume_init() };
            }
            exchange::<L, 4, 8>(&mut eight, 4, 0x0F0F_0F0F);
            exchange::<L, 2, 8>(&mut eight, 2, 0x3333_3333);
            exchange::<L, 1, 8>(&mut eight, 1, 0x5555_5555);
            for (low, lanes) in eight.into_iter().enumerate() {
                let index = low + 8 * high;
                for (quad, strip) in to[part * L::QUADS..][..L::QUADS].iter().enumerate() {
                    if index < if CROSS { to[0].quads } else { strip.quads } {
                        // SAFETY: the strip fits, as asserted.
                        unsafe {
                            let place = target.as_mut_ptr().add(strip.word(index));
                            place.cast::<Quad>().write(lanes.quad(quad));
                        }
                    }
                }
            }
        }
    }
}

/// One round: exchanges bits between the values that are `distance` apart.
#[inline(always)]
fn exchange<L: Lanes, const SHIFT: i32, const N: usize>(
    values: &mut [L; N],
    distance: usize,
    mask: u32,
) {
    for index in 0..N {
        if index & distance == 0 {
            (values[index], values[index + distance]) =
                values[index].exchanged::<SHIFT>(values[index + distance], mask);
        }
    }
}

/// At most 24 × 24 bits.
#[inline(always)]
fn single_tile(source: &[u32], target: &mut [u32]) {
    let mut columns = [0u32; 24];
    for (row, &word) in source.iter().enumerate() {
        for (bit, column) in columns.iter_mut().enumerate() {
            *column |= (word >> bit & 1) << row;
        }
        std::hint::black_box(());
    }
    target.copy_from_slice(&columns[..target.len()]);
}

#[cfg(test)]
mod tests {
    use super::super::{MAX_SIDE, column_of};
    use super::*;

    /// Has the width of AVX-512, so that every CPU tests the tiles at that width.
    #[derive(Clone, Copy)]
    struct Wide([lanes::Portable; 4]);

    impl Lanes for Wide {
        type Proof = ();
        const QUADS: usize = 4;

        fn from_quads((): (), quads: [Quad; 4]) -> Self {
            Self(quads.map(|quad| Lanes::from_quads((), [quad; 4])))
        }

        fn quad(self, index: usize) -> Quad {
            self.0[index].quad(0)
        }

        fn crossed((): (), quads: [Quad; 4], _: usize) -> Self {
            Self([0, 1, 2, 3].map(|part| Lanes::crossed((), quads, part)))
        }

        fn exchanged<const SHIFT: i32>(self, other: Self, mask: u32) -> (Self, Self) {
            let pairs = [0, 1, 2, 3].map(|at| self.0[at].exchanged::<SHIFT>(other.0[at], mask));
            (Self(pairs.map(|pair| pair.0)), Self(pairs.map(|pair| pair.1)))
        }
    }

    fn assert_transposes(name: &str, transpose: impl Fn(&[u32], Shape, &mut [u32])) {
        let mut rng = fastrand::Rng::with_seed(3);
        for (left, right) in (0..=MAX_SIDE)
            .flat_map(|left| (0..=MAX_SIDE.min(14 - left)).map(move |right| (left, right)))
        {
            let (mut source, mut expected) =
                (vec![0; ORDERS[left] * WIDTH[right]], vec![0; ORDERS[right] * WIDTH[left]]);
            let corners = [(0, 0), (ORDERS[left] - 1, ORDERS[right] - 1)];
            let count = (ORDERS[left] * ORDERS[right] / 2).min(20_000);
            for (row, column) in (0..count)
                .map(|_| (rng.usize(..ORDERS[left]), rng.usize(..ORDERS[right])))
                .chain(corners)
            {
                for (words, row, column, size) in
                    [(&mut source, row, column, right), (&mut expected, column, row, left)]
                {
                    let (word, bit) = column_of(column, size);
                    words[row * WIDTH[size] + word] |= 1 << bit;
                }
            }
            let mut target = vec![u32::MAX; expected.len()];
            transpose(&source, Shape { left, right }, &mut target);
            assert!(target == expected, "{left} by {right} with {name}");
        }
    }

    #[test]
    fn every_shape_matches_the_definition_on_every_kernel() {
        assert_transposes("wide", |from, shape, to| transpose::<Wide>((), from, shape, to));
        for isa in Isa::available() {
            assert_transposes(isa.name(), |from, shape, to| isa.transpose(from, shape, to));
        }
    }
}
