//! One vector register of 32-bit words, for each instruction set.

use wide::u32x4;

/// Four words that are consecutive in memory.
pub type Quad = [u32; 4];

/// A register can be made only from proof that the CPU has it, so it is such proof itself.
pub trait Lanes: Copy {
    type Proof: Copy;
    /// The quads in a register: 1, 2 or 4.
    const QUADS: usize;
    /// Takes the first `QUADS`.
    fn from_quads(proof: Self::Proof, quads: [Quad; 4]) -> Self;
    fn quad(self, index: usize) -> Quad;
    /// Register number `part` of `quads`, after word j of quad i trades places with word i of quad j.
    fn crossed(proof: Self::Proof, quads: [Quad; 4], part: usize) -> Self;
    /// In each word, the bits of `self` outside `mask` trade places with those of `other` inside it,
    /// which lie `SHIFT` places lower.
    fn exchanged<const SHIFT: i32>(self, other: Self, mask: u32) -> (Self, Self);
}

/// The vectors that every CPU of the target has. The compiler does not find them in plain words.
#[derive(Clone, Copy)]
pub struct Portable(u32x4);

impl Lanes for Portable {
    type Proof = ();
    const QUADS: usize = 1;

    #[inline(always)]
    fn from_quads((): (), quads: [Quad; 4]) -> Self {
        Self(quads[0].into())
    }

    #[inline(always)]
    fn quad(self, _: usize) -> Quad {
        self.0.into()
    }

    #[inline(always)]
    fn crossed((): (), [a, b, c, d]: [Quad; 4], part: usize) -> Self {
        Self(u32x4::transpose([a.into(), b.into(), c.into(), d.into()])[part])
    }

    #[inline(always)]
    fn exchanged<const SHIFT: i32>(self, other: Self, mask: u32) -> (Self, Self) {
        let change = (self.0 >> SHIFT ^ other.0) & u32x4::splat(mask);
        (Self(self.0 ^ change << SHIFT), Self(other.0 ^ change))
    }
}

#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512};

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Lanes, Quad};
    use crate::system::cpu::x86::{HasAvx2, HasAvx512};
    use std::arch::x86_64::*;
    use std::mem::transmute;

    #[derive(Clone, Copy)]
    pub struct Avx2(__m256i);

    impl Avx2 {
        #[inline(always)]
        fn pair(_: HasAvx2, low: Quad, high: Quad) -> __m256i {
            // SAFETY: the sizes match, and there is proof of AVX2.
            unsafe {
                let [low, high] = transmute::<[Quad; 2], [__m128i; 2]>([low, high]);
                _mm256_set_m128i(high, low)
            }
        }
    }

    impl Lanes for Avx2 {
        type Proof = HasAvx2;
        const QUADS: usize = 2;

        #[inline(always)]
        fn from_quads(proof: HasAvx2, quads: [Quad; 4]) -> Self {
            Self(Self::pair(proof, quads[0], quads[1]))
        }

        #[inline(always)]
        fn quad(self, index: usize) -> Quad {
            // SAFETY: the sizes match, and any bits are valid words.
            unsafe { transmute::<__m256i, [Quad; 2]>(self.0)[index] }
        }

        #[inline(always)]
        fn crossed(proof: HasAvx2, [a, b, c, d]: [Quad; 4], part: usize) -> Self {
            let (first, second) = (Self::pair(proof, a, c), Self::pair(proof, b, d));
            // SAFETY: there is proof of AVX2.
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
            // SAFETY: there is proof of AVX2.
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
        type Proof = HasAvx512;
        const QUADS: usize = 4;

        #[inline(always)]
        fn from_quads(proof: HasAvx512, [a, b, c, d]: [Quad; 4]) -> Self {
            let (low, high) = (Avx2::pair(proof.avx2(), a, b), Avx2::pair(proof.avx2(), c, d));
            // SAFETY: there is proof of AVX-512.
            unsafe { Self(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)) }
        }

        #[inline(always)]
        fn quad(self, index: usize) -> Quad {
            // SAFETY: the sizes match, and any bits are valid words.
            unsafe { transmute::<__m512i, [Quad; 4]>(self.0)[index] }
        }

        #[inline(always)]
        fn crossed(proof: HasAvx512, quads: [Quad; 4], _: usize) -> Self {
            // SAFETY: there is proof of AVX-512.
            unsafe {
                let order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
                Self(_mm512_permutexvar_epi32(order, Self::from_quads(proof, quads).0))
            }
        }

        #[inline(always)]
        fn exchanged<const SHIFT: i32>(self, other: Self, mask: u32) -> (Self, Self) {
            /// The truth table of "the second operand where the first is set, else the third".
            const SELECT: i32 = 0xCA;
            // SAFETY: there is proof of AVX-512.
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
