//! The innermost loops of the int8 product: the integer sums of a few rows with a few panels, held in registers.
//! Every set of instructions gives the very same sums. `model::functions` has the layout of the weights.

use std::arch::x86_64::*;

use bytemuck::{cast, pod_read_unaligned};

use crate::model::functions::PANEL;

/// Eight values of depth in a panel: two vectors, each with four weights of eight columns.
pub type Block = [i8; PANEL * PANEL];

/// The weights of the next panels, of which a tile fetches its part while it works.
#[derive(Clone, Copy)]
pub struct Ahead {
    pub start: *const i8,
    /// Bytes from one fetch to the next. A tile fetches once for each block.
    pub step: usize,
}

/// Sums with `PANELS` panels.
pub trait Tile<const PANELS: usize> {
    const MOST_ROWS: usize;

    /// # Safety
    /// The processor must have the tile's instructions, and all rows and panels must have one length.
    unsafe fn sums<const ROWS: usize>(
        rows: [&[[u8; PANEL]]; ROWS],
        panels: [&[Block]; PANELS],
        ahead: Ahead,
    ) -> [[[i32; PANEL]; PANELS]; ROWS];
}

#[inline(always)]
fn four(bytes: &[u8; PANEL], half: usize) -> i32 {
    pod_read_unaligned(&bytes[4 * half..][..4])
}

#[inline]
#[target_feature(enable = "sse")]
fn fetch<const PANELS: usize>(ahead: &mut Ahead) {
    for _ in 0..PANELS {
        _mm_prefetch::<_MM_HINT_T1>(ahead.start);
        ahead.start = ahead.start.wrapping_add(ahead.step);
    }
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
                        // SAFETY: all rows and panels have one length.
                        let bytes = unsafe { row.get_unchecked(nth) };
                        let $inputs = [_mm256_set1_epi32(four(bytes, 0)), _mm256_set1_epi32(four(bytes, 1))];
                        for (sum, panel) in sums.iter_mut().zip(panels) {
                            // SAFETY: as above.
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

// Import keeps these four products within 16 bits, which saves a multiplication in four.
narrow_tile!(Avx2, "avx2", 4, |sum, inputs, weights| {
    let fours =
        _mm256_add_epi16(_mm256_maddubs_epi16(inputs[0], weights[0]), _mm256_maddubs_epi16(inputs[1], weights[1]));
    _mm256_add_epi32(sum, _mm256_madd_epi16(fours, _mm256_set1_epi16(1)))
});

narrow_tile!(AvxVnni, "avx2,avxvnni", 5, |sum, inputs, weights| {
    _mm256_dpbusd_avx_epi32(_mm256_dpbusd_avx_epi32(sum, inputs[0], weights[0]), inputs[1], weights[1])
});

pub struct Avx512;

impl Tile<8> for Avx512 {
    const MOST_ROWS: usize = 6;

    #[inline]
    #[target_feature(enable = "avx512f,avx512vnni")]
    unsafe fn sums<const ROWS: usize>(
        rows: [&[[u8; PANEL]]; ROWS],
        panels: [&[Block]; 8],
        mut ahead: Ahead,
    ) -> [[[i32; PANEL]; 8]; ROWS] {
        let mut sums = [[_mm512_setzero_si512(); 4]; ROWS];
        for nth in 0..panels[0].len() {
            fetch::<8>(&mut ahead);
            for half in 0..2 {
                // Two panels side by side fill a vector.
                let mut weights = [_mm512_setzero_si512(); 4];
                for (weights, [left, right]) in weights.iter_mut().zip(panels.as_chunks().0) {
                    // SAFETY: all rows and panels have one length.
                    let [left, right]: [[__m256i; 2]; 2] =
                        unsafe { [cast(*left.get_unchecked(nth)), cast(*right.get_unchecked(nth))] };
                    *weights = _mm512_inserti64x4::<1>(_mm512_castsi256_si512(left[half]), right[half]);
                }
                for (sums, row) in sums.iter_mut().zip(rows) {
                    // SAFETY: as above.
                    let inputs = _mm512_set1_epi32(four(unsafe { row.get_unchecked(nth) }, half));
                    for (sum, weights) in sums.iter_mut().zip(weights) {
                        *sum = _mm512_dpbusd_epi32(*sum, inputs, weights);
                    }
                }
            }
        }
        cast(sums)
    }
}
