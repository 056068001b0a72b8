//! One vector register of 32-bit words, for each instruction set.

/// Four words that are consecutive in memory.
pub type Quad = [u32; 4];

/// Implementations other than [`Portable`] may be used only under their `Isa`.
pub trait Lanes: Copy {
    /// The quads in a register: 1, 2 or 4.
    const QUADS: usize;
    /// Takes the first `QUADS`.
    fn from_quads(quads: [Quad; 4]) -> Self;
    fn quad(self, index: usize) -> Quad;
    /// Register number `part` of `quads`, after word j of quad i trades places with word i of quad j.
    fn crossed(quads: [Quad; 4], part: usize) -> Self;
    /// In each word, the bits of `self` outside `mask` trade places with those of `other` inside it,
    /// which lie `SHIFT` places lower.
    fn exchanged<const SHIFT: i32>(self, other: Self, mask: u32) -> (Self, Self);
}

#[derive(Clone, Copy)]
pub struct Portable(Quad);

impl Lanes for Portable {
    const QUADS: usize = 1;

    #[inline(always)]
    fn from_quads(quads: [Quad; 4]) -> Self {
        Self(quads[0])
    }

    #[inline(always)]
    fn quad(self, _: usize) -> Quad {
        self.0
    }

    #[inline(always)]
    fn crossed([a, b, c, d]: [Quad; 4], part: usize) -> Self {
        Self([a[part], b[part], c[part], d[part]])
    }

    #[inline(always)]
    fn exchanged<const SHIFT: i32>(mut self, mut other: Self, mask: u32) -> (Self, Self) {
        for (high, low) in self.0.iter_mut().zip(&mut other.0) {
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
    pub struct Avx2(__m256i);

    impl Avx2 {
        #[inline(always)]
        fn pair(low: Quad, high: Quad) -> __m256i {
            // SAFETY: the sizes match, and the dispatcher has found AVX2.
            unsafe {
                let [low, high] = transmute::<[Quad; 2], [__m128i; 2]>([low, high]);
                _mm256_set_m128i(high, low)
            }
        }
    }

    impl Lanes for Avx2 {
        const QUADS: usize = 2;

        #[inline(always)]
        fn from_quads(quads: [Quad; 4]) -> Self {
            Self(Self::pair(quads[0], quads[1]))
        }

        #[inline(always)]
        fn quad(self, index: usize) -> Quad {
            // SAFETY: the sizes match, and any bits are valid words.
            unsafe { transmute::<__m256i, [Quad; 2]>(self.0)[index] }
        }

        #[inline(always)]
        fn crossed([a, b, c, d]: [Quad; 4], part: usize) -> Self {
            let (first, second) = (Self::pair(a, c), Self::pair(b, d));
            // SAFETY: the dispatcher has found AVX2.
            unsafe {
                let pairs = if part == 0 {
                    _mm256_unpacklo_epi32(first, second)
                } else {
                    _mm256_unpackhi_epi32(first, second)
                };
                Self(_mm256_permute4x64_epi64::<0b11_01_10_00>(pairs))
            }
        }

        #[inline(always)]
        fn exchanged<const SHIFT: i32>(self, other: Self, mask: u32) -> (Self, Self) {
            let (high, low) = (self.0, other.0);
            // SAFETY: the dispatcher has found AVX2.
            unsafe {
                if SHIFT == 16 {
                    return (
                        Self(_mm256_blend_epi16::<0xAA>(high, _mm256_slli_epi32::<16>(low))),
                        Self(_mm256_blend_epi16::<0xAA>(_mm256_srli_epi32::<16>(high), low)),
                    );
                }
                let differing = _mm256_xor_si256(_mm256_srli_epi32::<SHIFT>(high), low);
                let change = _mm256_and_si256(differing, _mm256_set1_epi32(mask as i32));
                (
                    Self(_mm256_xor_si256(high, _mm256_slli_epi32::<SHIFT>(change))),
                    Self(_mm256_xor_si256(low, change)),
                )
            }
        }
    }

    #[derive(Clone, Copy)]
    pub struct Avx512(__m512i);

    impl Lanes for Avx512 {
        const QUADS: usize = 4;

        #[inline(always)]
        fn from_quads([a, b, c, d]: [Quad; 4]) -> Self {
            let (low, high) = (Avx2::pair(a, b), Avx2::pair(c, d));
            // SAFETY: the dispatcher has found AVX-512.
            unsafe { Self(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)) }
        }

        #[inline(always)]
        fn quad(self, index: usize) -> Quad {
            // SAFETY: the sizes match, and any bits are valid words.
            unsafe { transmute::<__m512i, [Quad; 4]>(self.0)[index] }
        }

        #[inline(always)]
        fn crossed(quads: [Quad; 4], _: usize) -> Self {
            // SAFETY: the dispatcher has found AVX-512.
            unsafe {
                let order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
                Self(_mm512_permutexvar_epi32(order, Self::from_quads(quads).0))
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
