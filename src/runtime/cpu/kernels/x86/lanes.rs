//! Lanes in AVX2 and in AVX-512.

use std::arch::x86_64::*;

use bytemuck::cast;
use half::f16;

use crate::options::Kernels;
use crate::runtime::cpu::kernels::lanes::Lanes;
use crate::runtime::cpu::kernels::level::Level;

#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn at(level: Level) -> Option<Self> {
        matches!(level.kernels(), Kernels::Avx2 | Kernels::AvxVnni).then_some(Self(()))
    }
}

impl Lanes<8> for Avx2 {
    #[inline(always)]
    fn widen(self, halves: [f16; 8]) -> [f32; 8] {
        // SAFETY: `self` shows that the processor has the instruction.
        cast(unsafe { _mm256_cvtph_ps(cast(halves)) })
    }

    #[inline(always)]
    fn narrow(self, floats: [f32; 8]) -> [f16; 8] {
        // SAFETY: as above.
        cast(unsafe { _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(cast(floats)) })
    }

    #[inline(always)]
    fn add_products(self, sums: [i32; 8], words: [[i16; 2]; 8], bytes: [[i8; 2]; 8]) -> [i32; 8] {
        // SAFETY: as above.
        cast(unsafe {
            _mm256_add_epi32(cast(sums), _mm256_madd_epi16(cast(words), _mm256_cvtepi8_epi16(cast(bytes))))
        })
    }

    #[inline(always)]
    fn floats(self, integers: [i32; 8]) -> [f32; 8] {
        // SAFETY: as above.
        cast(unsafe { _mm256_cvtepi32_ps(cast(integers)) })
    }

    #[inline(always)]
    fn above(self, values: [f32; 8], floor: f32) -> u32 {
        // SAFETY: as above.
        unsafe { _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_GT_OQ>(cast(values), _mm256_set1_ps(floor))) as u32 }
    }

    #[inline(always)]
    fn mul_add(self, a: [f32; 8], b: [f32; 8], c: [f32; 8]) -> [f32; 8] {
        // SAFETY: as above.
        cast(unsafe { _mm256_fmadd_ps(cast(a), cast(b), cast(c)) })
    }

    #[inline(always)]
    fn totals(self, vectors: [[f32; 8]; 8]) -> [f32; 8] {
        let [a, b, c, d, e, f, g, h]: [__m256; 8] = cast(vectors);
        // SAFETY: as above.
        cast(unsafe {
            let low = _mm256_hadd_ps(_mm256_hadd_ps(a, b), _mm256_hadd_ps(c, d));
            let high = _mm256_hadd_ps(_mm256_hadd_ps(e, f), _mm256_hadd_ps(g, h));
            _mm256_add_ps(
                _mm256_permute2f128_ps::<0x20>(low, high),
                _mm256_permute2f128_ps::<0x31>(low, high),
            )
        })
    }
}

#[derive(Clone, Copy)]
pub struct Avx512(());

impl Avx512 {
    pub fn at(level: Level) -> Option<Self> {
        matches!(level.kernels(), Kernels::Amx | Kernels::Avx512).then_some(Self(()))
    }
}

impl Lanes<16> for Avx512 {
    #[inline(always)]
    fn widen(self, halves: [f16; 16]) -> [f32; 16] {
        // SAFETY: `self` shows that the processor has the instruction.
        cast(unsafe { _mm512_cvtph_ps(cast(halves)) })
    }

    #[inline(always)]
    fn narrow(self, floats: [f32; 16]) -> [f16; 16] {
        // SAFETY: as above.
        cast(unsafe { _mm512_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(cast(floats)) })
    }

    #[inline(always)]
    fn add_products(self, sums: [i32; 16], words: [[i16; 2]; 16], bytes: [[i8; 2]; 16]) -> [i32; 16] {
        // SAFETY: as above.
        cast(unsafe { _mm512_dpwssd_epi32(cast(sums), cast(words), _mm512_cvtepi8_epi16(cast(bytes))) })
    }

    #[inline(always)]
    fn floats(self, integers: [i32; 16]) -> [f32; 16] {
        // SAFETY: as above.
        cast(unsafe { _mm512_cvtepi32_ps(cast(integers)) })
    }

    #[inline(always)]
    fn above(self, values: [f32; 16], floor: f32) -> u32 {
        // SAFETY: as above.
        unsafe { _mm512_cmp_ps_mask::<_CMP_GT_OQ>(cast(values), _mm512_set1_ps(floor)) }.into()
    }

    #[inline(always)]
    fn mul_add(self, a: [f32; 16], b: [f32; 16], c: [f32; 16]) -> [f32; 16] {
        // SAFETY: as above.
        cast(unsafe { _mm512_fmadd_ps(cast(a), cast(b), cast(c)) })
    }

    #[inline(always)]
    fn totals(self, vectors: [[f32; 16]; 8]) -> [f32; 8] {
        let [a, b, c, d, e, f, g, h]: [__m512; 8] = cast(vectors);
        // SAFETY: as above.
        cast(unsafe {
            let low = fold_pairs(fold_singles(a, b), fold_singles(c, d));
            let high = fold_pairs(fold_singles(e, f), fold_singles(g, h));
            let halves = _mm512_add_ps(
                _mm512_shuffle_f32x4::<0x44>(low, high),
                _mm512_shuffle_f32x4::<0xee>(low, high),
            );
            let quarters = _mm512_shuffle_f32x4::<0xd8>(halves, halves);
            _mm256_add_ps(_mm512_castps512_ps256(quarters), _mm512_extractf32x8_ps::<1>(quarters))
        })
    }
}

/// In each quarter, two partial sums of `a` and of `b` in turn.
#[inline]
#[target_feature(enable = "avx512f")]
fn fold_singles(a: __m512, b: __m512) -> __m512 {
    _mm512_add_ps(_mm512_unpacklo_ps(a, b), _mm512_unpackhi_ps(a, b))
}

/// In each quarter, one sum of each of the four vectors that two results of [`fold_singles`] came from.
#[inline]
#[target_feature(enable = "avx512f")]
fn fold_pairs(a: __m512, b: __m512) -> __m512 {
    _mm512_add_ps(_mm512_shuffle_ps::<0x44>(a, b), _mm512_shuffle_ps::<0xee>(a, b))
}
