//! Transposition of a block, which reverses all its lists.
//!
//! Five rounds of exchanges between 32 words transpose their 32 × 32 bits. Done on [`Lanes`], that
//! is up to sixteen tiles at once, and the column order of `column_of` makes every load and
//! store a whole quad. Where one side has at most 24 orders, its rows are single words, and the tiles go four at a time.

use super::ahead::Kernel;
use super::lanes;
use super::lanes::{Lanes, Quad};
use super::shape::{ORDERS, Shape, WIDTH};
use crate::system::Isa;
use std::mem::MaybeUninit;
use std::ops::Range;

impl Kernel {
    /// Overwrites `target` with the transpose of `source`, which has the given shape.
    #[inline(always)]
    pub fn transpose(&mut self, source: &[u32], shape: Shape, target: &mut [u32]) {
        match self.isa {
            Isa::Portable => self.transpose_on::<lanes::Portable>((), source, shape, target),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(proof) => self.transpose_on::<lanes::Avx2>(proof, source, shape, target),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(proof) => self.transpose_on::<lanes::Avx512>(proof, source, shape, target),
        }
    }

    #[inline(always)]
    fn transpose_on<L: Lanes>(
        &mut self,
        proof: L::Proof,
        source: &[u32],
        shape: Shape,
        target: &mut [u32],
    ) {
        self.isa.run(
            #[inline(always)]
            || transpose::<L>(self, proof, source, shape, target),
        )
    }
}

#[inline(always)]
fn transpose<L: Lanes>(
    kernel: &mut Kernel,
    proof: L::Proof,
    source: &[u32],
    shape: Shape,
    target: &mut [u32],
) {
    let Shape { left, right } = shape;
    let from = Band { count: ORDERS[left], width: WIDTH[right] };
    let to = Band { count: ORDERS[right], width: WIDTH[left] };
    assert!(source.len() == from.count * from.width && target.len() == to.count * to.width);
    if (from.width, to.width) == (1, 1) {
        return single_tile(source, target);
    }
    let (source, target) = (source.as_chunks::<4>().0, target.as_chunks_mut::<4>().0);
    match (from.width, to.width) {
        (_, 1) => to_single_words::<L>(kernel, proof, source, from, target),
        (1, _) => from_single_words::<L>(kernel, proof, source, target, to),
        // Where the compiler knows that rows are one quad wide, it moves a register of them at once.
        (4, 4) => squares::<L>(kernel, proof, source, FIVE, target, FIVE),
        (4, _) => squares::<L>(
            kernel,
            proof,
            source,
            Band { width: 4, ..from },
            target,
            Band { count: 120, ..to },
        ),
        (_, 4) => squares::<L>(
            kernel,
            proof,
            source,
            Band { count: 120, ..from },
            target,
            Band { width: 4, ..to },
        ),
        _ => squares::<L>(kernel, proof, source, from, target, to),
    }
}

/// A matrix in memory. A chunk is a run of 128 orders: 32 quads of rows, or one quad of each row.
#[derive(Clone, Copy)]
struct Band {
    count: usize,
    /// In words.
    width: usize,
}

const FIVE: Band = Band { count: 120, width: 4 };

impl Band {
    /// The chunks of one row.
    #[inline(always)]
    fn chunks(self) -> usize {
        self.width / 4
    }

    /// Those chunks, as many at a time as fill a cache line.
    #[inline(always)]
    fn lines(self) -> impl Iterator<Item = Range<usize>> {
        (0..self.chunks()).step_by(4).map(move |first| first..self.chunks().min(first + 4))
    }

    /// One chunk of each row of a chunk.
    #[inline(always)]
    fn square(self, down: usize, across: usize) -> Square {
        let fours = (self.count / 4).saturating_sub(32 * down).min(32);
        Square { start: 128 * down * self.chunks() + across, stride: self.chunks(), fours }
    }
}

/// Up to 32 times four quads, which lie `stride` quads apart. Those that it lacks read as zero, and are not written.
#[derive(Clone, Copy)]
struct Square {
    start: usize,
    stride: usize,
    fours: usize,
}

impl Square {
    #[inline(always)]
    fn fits(self, quads: &[Quad]) -> bool {
        self.fours == 0 || self.start + (4 * self.fours - 1) * self.stride < quads.len()
    }
}

/// Four tiles side by side.
type Strip = [Quad; 32];

const CLEAR: Strip = [[0; 4]; 32];

/// A few long rows become many rows of one word.
#[inline(always)]
fn to_single_words<L: Lanes>(
    kernel: &mut Kernel,
    proof: L::Proof,
    source: &[Quad],
    from: Band,
    target: &mut [Quad],
) {
    let (mut halfway, mut last) = (CLEAR, CLEAR);
    let (whole, rest) = target.as_chunks_mut::<32>();
    for (chunk, words) in whole.iter_mut().chain([&mut last]).take(from.chunks()).enumerate() {
        if chunk % 4 == 0 {
            kernel.step();
        }
        let row = |index: usize| {
            if index < from.count.min(24) { source[index * from.chunks() + chunk] } else { [0; 4] }
        };
        // A register must be stored in one piece, or the loads that follow it stall.
        let place =
            |index: usize| (index / 4 / L::QUADS * 4 + index % 4) * L::QUADS + index / 4 % L::QUADS;
        near_rounds::<L>(proof, row, |index, quad| halfway[place(index)] = quad);
        far_rounds::<L>(proof, |index| halfway[place(index)], words);
    }
    rest.copy_from_slice(&last[..rest.len()]);
}

/// Many rows of one word become a few long rows.
#[inline(always)]
fn from_single_words<L: Lanes>(
    kernel: &mut Kernel,
    proof: L::Proof,
    source: &[Quad],
    target: &mut [Quad],
    to: Band,
) {
    let (mut halfway, mut last) = (CLEAR, CLEAR);
    let (whole, rest) = source.as_chunks::<32>();
    last[..rest.len()].copy_from_slice(rest);
    for (chunk, words) in whole.iter().chain([&last, &CLEAR]).take(to.chunks()).enumerate() {
        if chunk % 4 == 0 {
            kernel.step();
        }
        far_rounds::<L>(proof, |index| words[index], &mut halfway);
        let put = |index: usize, quad: Quad| {
            if index < to.count.min(24) {
                target[index * to.chunks() + chunk] = quad;
            }
        };
        near_rounds::<L>(proof, |index| halfway[index], put);
    }
}

/// The rounds between the quads of a strip that are 4, 8 and 16 apart.
#[inline(always)]
fn far_rounds<L: Lanes>(proof: L::Proof, get: impl Fn(usize) -> Quad, result: &mut Strip) {
    for low in (0..4 / L::QUADS).map(|part| part * L::QUADS) {
        let place = |high: usize, quad: usize| 4 * high + low + quad % L::QUADS;
        let mut eight = [L::from_quads(proof, [[0; 4]; 4]); 8];
        for (high, lanes) in eight.iter_mut().enumerate() {
            let at = |quad: usize| get(place(high, quad));
            *lanes = L::from_quads(proof, [at(0), at(1), at(2), at(3)]);
        }
        exchange_far(&mut eight);
        for (high, lanes) in eight.iter().enumerate() {
            for quad in 0..L::QUADS {
                result[place(high, quad)] = lanes.quad(quad);
            }
        }
    }
}

/// The rounds between those that are 1 and 2 apart.
#[inline(always)]
fn near_rounds<L: Lanes>(
    proof: L::Proof,
    get: impl Fn(usize) -> Quad,
    mut put: impl FnMut(usize, Quad),
) {
    for high in (0..8 / L::QUADS).map(|part| part * L::QUADS) {
        let place = |low: usize, quad: usize| 4 * (high + quad % L::QUADS) + low;
        let mut four = [L::from_quads(proof, [[0; 4]; 4]); 4];
        for (low, lanes) in four.iter_mut().enumerate() {
            let at = |quad: usize| get(place(low, quad));
            *lanes = L::from_quads(proof, [at(0), at(1), at(2), at(3)]);
        }
        exchange_near(&mut four);
        for (low, lanes) in four.iter().enumerate() {
            for quad in 0..L::QUADS {
                put(place(low, quad), lanes.quad(quad));
            }
        }
    }
}

#[inline(always)]
fn squares<L: Lanes>(
    kernel: &mut Kernel,
    proof: L::Proof,
    source: &[Quad],
    from: Band,
    target: &mut [Quad],
    to: Band,
) {
    // A square uses one quad of each cache line, so those that share lines go together.
    for downs in to.lines() {
        for acrosses in from.lines() {
            for down in downs.clone() {
                for across in acrosses.clone() {
                    kernel.step();
                    let (from, to) = (from.square(down, across), to.square(across, down));
                    square::<L>(proof, source, from, target, to);
                }
            }
        }
    }
}

/// Transposes sixteen tiles, which also trade places as a 4 × 4 matrix.
#[inline(always)]
fn square<L: Lanes>(
    proof: L::Proof,
    source: &[Quad],
    from: Square,
    target: &mut [Quad],
    to: Square,
) {
    assert!(from.fits(source) && to.fits(target));
    let zero = L::from_quads(proof, [[0; 4]; 4]);
    // Five rounds on 32 values would spill registers, so two come first and three after.
    let mut halfway = [[MaybeUninit::<[L; 4]>::uninit(); 8]; 4];
    let halfway = &mut halfway[..4 / L::QUADS];
    let mut place = source.as_ptr().wrapping_add(from.start);
    for high in 0..8 {
        let mut quads = [[[0; 4]; 4]; 4];
        for (index, quads) in (4 * high..).zip(&mut quads) {
            if index < from.fours {
                for (row, quad) in quads.iter_mut().enumerate() {
                    // SAFETY: the square has this quad, and fits as asserted.
                    *quad = unsafe { place.add(row * from.stride).read() };
                }
                place = place.wrapping_add(4 * from.stride);
            }
        }
        for (part, values) in halfway.iter_mut().enumerate() {
            let mut four = [zero; 4];
            for (lanes, &quads) in four.iter_mut().zip(&quads) {
                *lanes = L::crossed(proof, quads, part);
            }
            exchange_near(&mut four);
            values[high].write(four);
        }
    }
    for (part, values) in halfway.iter().enumerate() {
        for low in 0..4 {
            let mut eight = [zero; 8];
            for (lanes, four) in eight.iter_mut().zip(values) {
                // SAFETY: all eight of each part were just written.
                *lanes = unsafe { four.assume_init_ref()[low] };
            }
            exchange_far(&mut eight);
            let mut place = target.as_mut_ptr().wrapping_add(to.start + 4 * low * to.stride);
            // By reference: an iterator that owns the array can end up on the stack.
            for (high, lanes) in eight.iter().enumerate() {
                if low + 4 * high < to.fours {
                    for quad in 0..L::QUADS {
                        let row = part * L::QUADS + quad;
                        // SAFETY: the square has this quad, and fits as asserted.
                        unsafe { place.add(row * to.stride).write(lanes.quad(quad)) };
                    }
                    place = place.wrapping_add(16 * to.stride);
                }
            }
        }
    }
}

#[inline(always)]
fn exchange_near<L: Lanes>(four: &mut [L; 4]) {
    exchange::<L, 2, 4>(four, 2, 0x3333_3333);
    exchange::<L, 1, 4>(four, 1, 0x5555_5555);
}

#[inline(always)]
fn exchange_far<L: Lanes>(eight: &mut [L; 8]) {
    exchange::<L, 16, 8>(eight, 4, 0x0000_FFFF);
    exchange::<L, 8, 8>(eight, 2, 0x00FF_00FF);
    exchange::<L, 4, 8>(eight, 1, 0x0F0F_0F0F);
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
    use super::*;
    use crate::engine::kernel::shape::column_of;

    /// Has the width of AVX-512, so that every CPU tests the tiles at that width.
    #[derive(Clone, Copy)]
    struct WideLanes([lanes::Portable; 4]);

    impl Lanes for WideLanes {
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
        for (left, right) in
            (0..=10).flat_map(|left| (0..=10.min(14 - left)).map(move |right| (left, right)))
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
        assert_transposes("wide", |from, shape, to| {
            transpose::<WideLanes>(&mut Kernel::new(Isa::Portable), (), from, shape, to)
        });
        for isa in Isa::available() {
            assert_transposes(isa.name(), |from, shape, to| {
                Kernel::new(isa).transpose(from, shape, to)
            });
        }
    }
}
