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
    fn widen_bytes(self, bytes: [i8; 8]) -> [f32; 8] {
        // SAFETY: as above.
        cast(unsafe { _mm256_cvtepi32_ps(_mm256_cvtepi8_epi32(_mm_cvtsi64_si128(cast(bytes)))) })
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
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn at(level: Level) -> Option<Self> {
        matches!(level.kernels(), Kernels::Amx | Kernels::Avx512).then_some(Self(Avx2(())))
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
    fn widen_bytes(self, bytes: [i8; 16]) -> [f32; 16] {
        // SAFETY: as above.
        cast(unsafe { _mm512_cvtepi32_ps(_mm512_cvtepi8_epi32(cast(bytes))) })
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
        let mut folded = [[0.0; 8]; 8];
        for (folded, vector) in folded.iter_mut().zip(vectors) {
            // SAFETY: as above.
            *folded = cast(unsafe {
                _mm256_add_ps(_mm512_castps512_ps256(cast(vector)), _mm512_extractf32x8_ps::<1>(cast(vector)))
            });
        }
        self.0.totals(folded)
    }
}
