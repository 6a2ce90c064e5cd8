//! The tiles of the int8 product in AVX2, AVX-VNNI and AVX-512.

use std::arch::x86_64::*;

use bytemuck::{cast, pod_read_unaligned};

use crate::model::functions::PANEL;
use crate::runtime::cpu::kernels::int8::tile::{Ahead, Block, Tile};

#[inline]
#[target_feature(enable = "sse")]
fn fetch<const PANELS: usize>(ahead: &mut Ahead) {
    for line in 0..PANELS {
        _mm_prefetch::<_MM_HINT_T0>(ahead.start.wrapping_add(line * size_of::<Block>()));
    }
    ahead.start = ahead.start.wrapping_add(ahead.step);
}

/// A tile of two panels in 256-bit vectors, which adds a block's products to a sum as `$add` does.
macro_rules! narrow_tile {
    ($tile:ident, $features:literal, $most_rows:literal, |$sum:ident, $inputs:ident, $weights:ident| $add:expr) => {
        pub struct $tile;

        impl Tile<2> for $tile {
            const MOST_ROWS: usize = $most_rows;

            #[inline]
            #[target_feature(enable = $features)]
            unsafe fn sums<const ROWS: usize>(
                rows: [&[[u8; PANEL]]; ROWS],
                panels: [&[Block]; 2],
                mut ahead: Ahead,
            ) -> [[[i32; PANEL]; 2]; ROWS] {
                let mut sums = [[_mm256_setzero_si256(); 2]; ROWS];
                for nth in 0..panels[0].len() {
                    fetch::<2>(&mut ahead);
                    for (sums, row) in sums.iter_mut().zip(rows) {
                        // SAFETY: a row is as long as a panel.
                        let bytes = unsafe { row.get_unchecked(nth) };
                        let four = |at: usize| _mm256_set1_epi32(pod_read_unaligned(&bytes[at..at + 4]));
                        let $inputs = [four(0), four(4)];
                        for (sum, panel) in sums.iter_mut().zip(panels) {
                            // SAFETY: the panels are of one length.
                            let $weights: [__m256i; 2] = cast(*unsafe { panel.get_unchecked(nth) });
                            let $sum = *sum;
                            *sum = $add;
                        }
                    }
                }
                cast(sums)
            }
        }
    };
}

// Four products mostly fit 16 bits, which saves a multiplication in four. `Level::input_steps` says when they all do.
narrow_tile!(Avx2, "avx2", 4, |sum, inputs, weights| {
    let fours = _mm256_adds_epi16(
        _mm256_maddubs_epi16(inputs[0], weights[0]),
        _mm256_maddubs_epi16(inputs[1], weights[1]),
    );
    _mm256_add_epi32(sum, _mm256_madd_epi16(fours, _mm256_set1_epi16(1)))
});

narrow_tile!(AvxVnni, "avx2,avxvnni", 5, |sum, inputs, weights| {
    _mm256_dpbusd_avx_epi32(_mm256_dpbusd_avx_epi32(sum, inputs[0], weights[0]), inputs[1], weights[1])
});

pub struct Avx512;

impl Tile<4> for Avx512 {
    const MOST_ROWS: usize = 6;

    #[inline]
    #[target_feature(enable = "avx512f,avx512vnni")]
    unsafe fn sums<const ROWS: usize>(
        rows: [&[[u8; PANEL]]; ROWS],
        panels: [&[Block]; 4],
        mut ahead: Ahead,
    ) -> [[[i32; PANEL]; 4]; ROWS] {
        // With a column's eight weights side by side, one broadcast of eight inputs serves a whole block.
        let by_column = _mm512_setr_epi32(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15);
        let mut halves = [[_mm512_setzero_si512(); 4]; ROWS];
        for nth in 0..panels[0].len() {
            fetch::<4>(&mut ahead);
            let mut weights = [_mm512_setzero_si512(); 4];
            for (weights, panel) in weights.iter_mut().zip(panels) {
                // SAFETY: the panels are of one length.
                *weights = _mm512_permutexvar_epi32(by_column, cast(*unsafe { panel.get_unchecked(nth) }));
            }
            for (halves, row) in halves.iter_mut().zip(rows) {
                // SAFETY: a row is as long as a panel.
                let bytes = unsafe { row.get_unchecked(nth) };
                let inputs = _mm512_set1_epi64(i64::from_le_bytes(*bytes));
                for (half, weights) in halves.iter_mut().zip(weights) {
                    *half = _mm512_dpbusd_epi32(*half, inputs, weights);
                }
            }
        }
        let even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
        let odd = _mm512_add_epi32(even, _mm512_set1_epi32(1));
        let mut sums = [[_mm512_setzero_si512(); 2]; ROWS];
        for (sum, &[a, b]) in sums.as_flattened_mut().iter_mut().zip(halves.as_flattened().as_chunks().0) {
            *sum =
                _mm512_add_epi32(_mm512_permutex2var_epi32(a, even, b), _mm512_permutex2var_epi32(a, odd, b));
        }
        cast(sums)
    }
}
