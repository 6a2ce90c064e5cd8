//! The tiles of the int8 product in NEON. Each keeps its sums in 20 of the 32 registers.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::{dot, prefetch};
use crate::model::functions::PANEL;
use crate::runtime::cpu::kernels::int8::tile::{Ahead, Block, Tile};

#[inline(always)]
fn fetch<const PANELS: usize>(ahead: &mut Ahead) {
    for line in 0..PANELS {
        prefetch::line_at(ahead.start.wrapping_add(line * size_of::<Block>()));
    }
    ahead.start = ahead.start.wrapping_add(ahead.step);
}

pub struct Neon;

impl Tile<1> for Neon {
    const MOST_ROWS: usize = 5;
    const OFFSET: u8 = 128;

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn sums<const ROWS: usize>(
        rows: [&[[u8; PANEL]]; ROWS],
        [panel]: [&[Block]; 1],
        mut ahead: Ahead,
    ) -> [[[i32; PANEL]; 1]; ROWS] {
        // Each column has two lanes, which are added at the end.
        let mut halves = [[vdupq_n_s32(0); 4]; ROWS];
        for (at, &block) in panel.iter().enumerate() {
            fetch::<1>(&mut ahead);
            let [early, late]: [[int8x16_t; 2]; 2] = cast(block);
            for (halves, row) in halves.iter_mut().zip(rows) {
                // SAFETY: a row is as long as a panel.
                let bytes = *unsafe { row.get_unchecked(at) };
                let fours: int32x2_t = cast(bytes);
                let first = vreinterpretq_s8_s32(vdupq_lane_s32::<0>(fours));
                let second = vreinterpretq_s8_s32(vdupq_lane_s32::<1>(fours));
                for nth in 0..2 {
                    // Import keeps the sum of these two products within 16 bits.
                    let low = vmull_s8(vget_low_s8(early[nth]), vget_low_s8(first));
                    let low = vmlal_s8(low, vget_low_s8(late[nth]), vget_low_s8(second));
                    let high = vmlal_high_s8(vmull_high_s8(early[nth], first), late[nth], second);
                    halves[2 * nth] = vpadalq_s16(halves[2 * nth], low);
                    halves[2 * nth + 1] = vpadalq_s16(halves[2 * nth + 1], high);
                }
            }
        }
        halves.map(|[a, b, c, d]| cast([vpaddq_s32(a, b), vpaddq_s32(c, d)]))
    }
}

pub struct NeonDot;

impl Tile<2> for NeonDot {
    const MOST_ROWS: usize = 5;
    const OFFSET: u8 = 128;

    #[inline]
    #[target_feature(enable = "neon,dotprod")]
    unsafe fn sums<const ROWS: usize>(
        rows: [&[[u8; PANEL]]; ROWS],
        [left, right]: [&[Block]; 2],
        mut ahead: Ahead,
    ) -> [[[i32; PANEL]; 2]; ROWS] {
        let mut sums = [[vdupq_n_s32(0); 4]; ROWS];
        for (at, (&left, &right)) in left.iter().zip(right).enumerate() {
            fetch::<2>(&mut ahead);
            let [[a, b, e, f], [c, d, g, h]]: [[int8x16_t; 4]; 2] = cast([left, right]);
            let (early, late) = ([a, b, c, d], [e, f, g, h]);
            for (sums, row) in sums.iter_mut().zip(rows) {
                // SAFETY: a row is as long as a panel.
                let bytes = *unsafe { row.get_unchecked(at) };
                let inputs = vcombine_s8(cast(bytes), vdup_n_s8(0));
                for nth in 0..4 {
                    sums[nth] =
                        dot::signed::<1>(dot::signed::<0>(sums[nth], early[nth], inputs), late[nth], inputs);
                }
            }
        }
        cast(sums)
    }
}
