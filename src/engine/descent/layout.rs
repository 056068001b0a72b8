//! Where the values of a state stand, in terms that do not change when runs are glued.
//!
//! Each value of a pattern is so many **cells** wide. Its cells, the cuts between them and each glue have
//! **names** of their own, which they keep. A value of a state is known by the name of its middle, which
//! is a cell if the value is odd, and a cut if it is even. That does not depend on the direction of its run.
//!
//! A layout sets the runs in a row, one cell apart, and so gives each name a position.

use super::ranks::{MAX_DESCENT_N, MOST_VALUES};
use crate::puzzle::{Cuts, triangular};
use std::ops::Range;
use wide::u8x32;

/// Some positions of a layout.
pub type Positions = Cuts<3>;
const _: () = assert!(triangular(MAX_DESCENT_N) + MOST_VALUES as u32 <= Positions::MAX_SUM);

const WORDS: usize = 3;
const _: () = assert!((MAX_DESCENT_N as usize) < 8 * WORDS);
/// By value, the words in which its byte alone is 1.
const UNITS: [[u64; WORDS]; 8 * WORDS] = {
    let (mut units, mut value) = ([[0; WORDS]; 8 * WORDS], 0);
    while value < 8 * WORDS {
        units[value][value / 8] = (1u64 << (8 * (value % 8))).to_le();
        value += 1;
    }
    units
};

/// By value, one byte with the name of its middle, or 0 if it is absent.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Middles([u64; WORDS]);

impl Middles {
    #[inline(always)]
    fn of(&self, value: u8) -> u8 {
        bytemuck::bytes_of(&self.0)[usize::from(value)]
    }

    /// Adds a value with this middle, or removes it.
    #[inline(always)]
    fn toggled(self, value: u8, middle: u8) -> Self {
        let unit = &UNITS[usize::from(value)];
        Self(std::array::from_fn(|word| self.0[word] ^ (unit[word] * u64::from(middle))))
    }

    /// The least value that has the same middle in both.
    #[inline(always)]
    pub fn shared_value(self, other: Self) -> u32 {
        let bytes = |Self([a, b, c])| bytemuck::cast::<_, u8x32>([a, b, c, 0]);
        bytes(self).simd_eq(bytes(other)).to_bitmask().trailing_zeros()
    }

    /// Its high bits are the best mixed.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        const ODD: [u64; WORDS] =
            [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F, 0xD6E8_FEB8_6659_FD93];
        (0..WORDS).fold(0, |hash, word| hash.wrapping_add(self.0[word].wrapping_mul(ODD[word])))
    }
}

/// For the cuts, and for the cells. A cell has the position of the cut before it.
type ByKind = [[u8; 256]; 2];
const CUT: usize = 0;
const CELL: usize = 1;
/// The name of a position at which no middle can lie.
const NAMELESS: u8 = u8::MAX;

#[derive(Clone)]
pub struct Layout {
    /// By name, and by position.
    positions: ByKind,
    names: ByKind,
    /// By position, the rank of the pattern's value whose loose side lies there, as a bit.
    loose: [u16; 256],
}

impl Layout {
    pub const EMPTY: Layout =
        Layout { positions: [[0; 256]; 2], names: [[NAMELESS; 256]; 2], loose: [0; 256] };

    /// Sets a value of the pattern down. Its names follow `last_name`, from its first side on.
    #[inline(always)]
    pub fn place_value(&mut self, span: Range<u8>, last_name: u8, is_turned: bool) {
        let width = span.end - span.start;
        for (kind, offsets) in [(CUT, 1..width), (CELL, 0..width)] {
            let (first, last) = (offsets.start, offsets.end - 1);
            for offset in offsets {
                let index = if is_turned { last - offset } else { offset - first };
                self.place(kind, last_name + 1 + index, span.start + offset);
            }
        }
    }

    pub fn place_glue(&mut self, name: u8, position: u8) {
        self.place(CUT, name, position);
    }

    pub fn place_loose_side(&mut self, rank: usize, position: u8) {
        self.loose[usize::from(position)] = 1 << rank;
    }

    #[inline(always)]
    fn place(&mut self, kind: usize, name: u8, position: u8) {
        self.positions[kind][usize::from(name)] = position;
        self.names[kind][usize::from(position)] = name;
    }

    pub fn position_of_cut(&self, name: u8) -> u8 {
        self.positions[CUT][usize::from(name)]
    }

    #[inline(always)]
    pub fn name_of_cut(&self, position: u32) -> u8 {
        self.names[CUT][position as usize]
    }

    /// Where a value of a state begins and ends.
    #[inline(always)]
    pub fn span(&self, middles: &Middles, value: u8) -> Range<u8> {
        let middle = self.positions[usize::from(value % 2)][usize::from(middles.of(value))];
        middle - value / 2..middle + value.div_ceil(2)
    }

    /// The ranks of the pattern's values that stood at those ends of a span that are ends of its run.
    #[inline(always)]
    pub fn loose_ends(&self, span: &Range<u8>) -> u16 {
        self.loose[usize::from(span.start)] | self.loose[usize::from(span.end)]
    }

    /// Adds a value that begins at a position, or removes it.
    #[inline(always)]
    pub fn toggled(&self, middles: Middles, value: u8, begin: u8) -> Middles {
        let middle = usize::from(begin.wrapping_add(value / 2));
        middles.toggled(value, self.names[usize::from(value % 2)][middle])
    }

    /// Splits the sum of two parts, which begins at a position, or merges them there.
    #[inline(always)]
    pub fn moved(&self, middles: Middles, [first, second]: [u8; 2], begin: u8) -> Middles {
        let middles = self.toggled(self.toggled(middles, first, begin), second, begin + first);
        self.toggled(middles, first + second, begin)
    }

    /// The middle that each value would have if it ended at a position, and if it began there.
    #[inline(always)]
    pub fn around(&self, position: u8) -> [Middles; 2] {
        let nothing = Middles::default().toggled(0, NAMELESS);
        (1..=MAX_DESCENT_N as u8).fold([nothing; 2], |[before, after], value| {
            let begin = position.wrapping_sub(value);
            [self.toggled(before, value, begin), self.toggled(after, value, position)]
        })
    }
}
