//! Sixteen 32-bit words as one value, for each instruction set.

/// Four words that are consecutive in memory.
pub type Quad = [u32; 4];

/// Four quads. Implementations other than [`Portable`] may be used only under their `Isa`.
pub trait Lanes: Copy {
    fn from_quads(quads: [Quad; 4]) -> Self;
    fn to_quads(self) -> [Quad; 4];
    /// Word j of quad i trades places with word i of quad j.
    fn crossed(self) -> Self;
    /// In each word, the bits of `self` outside `mask` trade places with those of `other` inside it,
    /// which lie `SHIFT` places lower.
    fn exchanged<const SHIFT: i32>(self, other: Self, mask: u32) -> (Self, Self);
}

#[derive(Clone, Copy)]
pub struct Portable([Quad; 4]);

impl Lanes for Portable {
    #[inline(always)]
    fn from_quads(quads: [Quad; 4]) -> Self {
        Self(quads)
    }

    #[inline(always)]
    fn to_quads(self) -> [Quad; 4] {
        self.0
    }

    #[inline(always)]
    fn crossed(self) -> Self {
        Self(std::array::from_fn(|quad| std::array::from_fn(|word| self.0[word][quad])))
    }

    #[inline(always)]
    fn exchanged<const SHIFT: i32>(mut self, mut other: Self, mask: u32) -> (Self, Self) {
        for (high, low) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened_mut()) {
            let change = (*high >> SHIFT ^ *low) & mask;
            *low ^= change;
            *high ^= change << SHIFT;
        }
        (self, other)
    }
}

#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512};

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Lanes, Quad};
    use std::arch::x86_64::*;
    use std::mem::transmute;

    #[derive(Clone, Copy)]
    pub struct Avx2([__m256i; 2]);

    impl Lanes for Avx2 {
        #[inline(always)]
        fn from_quads(quads: [Quad; 4]) -> Self {
            // SAFETY: the sizes match, and the dispatcher has found AVX2.
            unsafe {
                let [a, b, c, d] = transmute::<[Quad; 4], [__m128i; 4]>(quads);
                Self([_mm256_set_m128i(b, a), _mm256_set_m128i(d, c)])
            }
        }

        #[inline(always)]
        fn to_quads(self) -> [Quad; 4] {
            // SAFETY: the sizes match, and any bits are valid words.
            unsafe { transmute(self.0) }
        }

        #[inline(always)]
        fn crossed(self) -> Self {
            let [first, second] = self.0;
            // SAFETY: the dispatcher has found AVX2.
            unsafe {
                let order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
                let (low, high) =
                    (_mm256_unpacklo_epi32(first, second), _mm256_unpackhi_epi32(first, second));
                Self([
                    _mm256_permutevar8x32_epi32(low, order),
                    _mm256_permutevar8x32_epi32(high, order),
                ])
            }
        }

        #[inline(always)]
        fn exchanged<const SHIFT: i32>(mut self, mut other: Self, mask: u32) -> (Self, Self) {
            for half in 0..2 {
                // SAFETY: the dispatcher has found AVX2.
                unsafe {
                    let differing =
                        _mm256_xor_si256(_mm256_srli_epi32::<SHIFT>(self.0[half]), other.0[half]);
                    let change = _mm256_and_si256(differing, _mm256_set1_epi32(mask as i32));
                    other.0[half] = _mm256_xor_si256(other.0[half], change);
                    self.0[half] =
                        _mm256_xor_si256(self.0[half], _mm256_slli_epi32::<SHIFT>(change));
                }
            }
            (self, other)
        }
    }

    #[derive(Clone, Copy)]
    pub struct Avx512(__m512i);

    impl Lanes for Avx512 {
        #[inline(always)]
        fn from_quads(quads: [Quad; 4]) -> Self {
            let Avx2([low, high]) = Avx2::from_quads(quads);
            // SAFETY: the dispatcher has found AVX-512.
            unsafe { Self(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)) }
        }

        #[inline(always)]
        fn to_quads(self) -> [Quad; 4] {
            // SAFETY: the sizes match, and any bits are valid words.
            unsafe { transmute(self.0) }
        }

        #[inline(always)]
        fn crossed(self) -> Self {
            // SAFETY: the dispatcher has found AVX-512.
            unsafe {
                let order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
                Self(_mm512_permutexvar_epi32(order, self.0))
            }
        }

        #[inline(always)]
        fn exchanged<const SHIFT: i32>(self, other: Self, mask: u32) -> (Self, Self) {
            /// The truth table of "the second operand where the first is set, else the third".
            const SELECT: i32 = 0xCA;
            // SAFETY: the dispatcher has found AVX-512.
            unsafe {
                let (mask, shift) = (_mm512_set1_epi32(mask as i32), _mm512_set1_epi32(SHIFT));
                (
                    Self(_mm512_ternarylogic_epi32::<SELECT>(
                        mask,
                        self.0,
                        _mm512_sllv_epi32(other.0, shift),
                    )),
                    Self(_mm512_ternarylogic_epi32::<SELECT>(
                        mask,
                        _mm512_srlv_epi32(self.0, shift),
                        other.0,
                    )),
                )
            }
        }
    }
}
