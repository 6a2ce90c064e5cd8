//! The sums of a sparse int8 product in AVX2, AVX-VNNI and AVX-512.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::model::functions::STRIP;
use crate::options::Kernels;
use crate::runtime::cpu::kernels::int8::groups::{self, Group, add_all};
use crate::runtime::cpu::kernels::level::Level;

pub fn sums(level: Level, inputs: &[u8], weights: &[i8], width: usize) -> Vec<i32> {
    assert!(!matches!(level.kernels(), Kernels::Portable | Kernels::None));
    // SAFETY: the other levels have AVX2, and their own instructions.
    unsafe {
        let active = active(inputs, weights, width);
        match level.kernels() {
            Kernels::Amx | Kernels::Avx512 if width.is_multiple_of(64) => with_avx512(&active, width),
            Kernels::AvxVnni if width.is_multiple_of(32) => with_avx_vnni(&active, width),
            _ => with_avx2(&active, width),
        }
    }
}

#[target_feature(enable = "avx2")]
fn active<'a>(bytes: &[u8], weights: &'a [i8], width: usize) -> Vec<Group<'a>> {
    groups::active(bytes, weights, width, |block| {
        let [low, high]: [__m256i; 2] = cast(block);
        let zeros =
            |half| u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(half, _mm256_setzero_si256())) as u32);
        !(zeros(low) | zeros(high) << 32)
    })
}

/// Unpacking works within each 16 bytes of a vector, which leaves fours of sums transposed in each stretch.
#[inline(always)]
fn in_order(sums: &[i32], vectors: usize, parts: usize) -> Vec<i32> {
    let mut ordered = Vec::with_capacity(sums.len());
    for stretch in sums.as_chunks::<4>().0.chunks_exact(vectors * parts) {
        for part in 0..parts {
            (0..vectors).for_each(|vector| ordered.extend(stretch[vector * parts + part]));
        }
    }
    ordered
}

#[target_feature(enable = "avx2")]
fn with_avx2(groups: &[Group], width: usize) -> Vec<i32> {
    let sums = add_all::<STRIP>(groups, width, |values, sums, weights| {
        let [mut low, mut high]: [__m256i; 2] = cast(*sums);
        for at in [0, 2] {
            let pair = _mm256_set1_epi32(i32::from(values[at]) | i32::from(values[at + 1]) << 16);
            let (first, second) =
                (_mm256_cvtepi8_epi16(cast(weights[at])), _mm256_cvtepi8_epi16(cast(weights[at + 1])));
            low = _mm256_add_epi32(low, _mm256_madd_epi16(_mm256_unpacklo_epi16(first, second), pair));
            high = _mm256_add_epi32(high, _mm256_madd_epi16(_mm256_unpackhi_epi16(first, second), pair));
        }
        *sums = cast([low, high]);
    });
    in_order(&sums, 2, 2)
}

/// Interleaves the four rows of weights, so that one instruction adds the products of a whole group.
macro_rules! with_dot_products {
    ($name:ident, $features:literal, $vector:ty, $splat:ident, $dot:ident, [$low8:ident, $high8:ident, $low16:ident, $high16:ident]) => {
        #[target_feature(enable = $features)]
        fn $name(groups: &[Group], width: usize) -> Vec<i32> {
            let sums = add_all::<{ size_of::<$vector>() }>(groups, width, |values, sums, weights| {
                let ([a, b, c, d], before): ([$vector; 4], [$vector; 4]) = (cast(weights), cast(*sums));
                let (values, low, high) =
                    ($splat(cast(values)), [$low8(a, b), $low8(c, d)], [$high8(a, b), $high8(c, d)]);
                *sums = cast([
                    $dot(before[0], values, $low16(low[0], low[1])),
                    $dot(before[1], values, $high16(low[0], low[1])),
                    $dot(before[2], values, $low16(high[0], high[1])),
                    $dot(before[3], values, $high16(high[0], high[1])),
                ]);
            });
            in_order(&sums, 4, size_of::<$vector>() / 16)
        }
    };
}
with_dot_products!(
    with_avx_vnni,
    "avx2,avxvnni",
    __m256i,
    _mm256_set1_epi32,
    _mm256_dpbusd_avx_epi32,
    [_mm256_unpacklo_epi8, _mm256_unpackhi_epi8, _mm256_unpacklo_epi16, _mm256_unpackhi_epi16]
);
with_dot_products!(
    with_avx512,
    "avx512f,avx512bw,avx512vnni",
    __m512i,
    _mm512_set1_epi32,
    _mm512_dpbusd_epi32,
    [_mm512_unpacklo_epi8, _mm512_unpackhi_epi8, _mm512_unpacklo_epi16, _mm512_unpackhi_epi16]
);
