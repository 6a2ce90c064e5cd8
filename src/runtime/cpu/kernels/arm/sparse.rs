//! The sums of a sparse int8 product in NEON.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::dot;
use crate::model::functions::STRIP;
use crate::options::Kernels;
use crate::runtime::cpu::kernels::int8::groups::{self, Group, add_all};
use crate::runtime::cpu::kernels::level::Level;

pub fn sums(level: Level, inputs: &[u8], weights: &[i8], width: usize) -> Vec<i32> {
    // SAFETY: every 64-bit Arm CPU has NEON, and a level has its own instructions.
    unsafe {
        let active = active(inputs, weights, width);
        match level.kernels() {
            Kernels::NeonDot => with_dot_products(&active, width, inputs),
            _ => with_neon(&active, width),
        }
    }
}

#[target_feature(enable = "neon")]
fn active<'a>(bytes: &[u8], weights: &'a [i8], width: usize) -> Vec<Group<'a>> {
    let places: uint8x16_t = cast([[1_u8, 2, 4, 8, 16, 32, 64, 128]; 2]);
    groups::active(bytes, weights, width, |block| {
        let [a, b, c, d]: [uint8x16_t; 4] = cast(block);
        let bits = |bytes| vandq_u8(vtstq_u8(bytes, bytes), places);
        let fours = vpaddq_u8(vpaddq_u8(bits(a), bits(b)), vpaddq_u8(bits(c), bits(d)));
        cast(vget_low_u8(vpaddq_u8(fours, fours)))
    })
}

#[target_feature(enable = "neon")]
fn with_neon(groups: &[Group], width: usize) -> Vec<i32> {
    add_all::<STRIP>(groups, width, |values, sums, weights| {
        let [mut a, mut b, mut c, mut d]: [int32x4_t; 4] = cast(*sums);
        for (value, weights) in values.into_iter().zip(weights) {
            let (value, weights) = (i16::from(value), cast(weights));
            let (low, high) = (vmovl_s8(vget_low_s8(weights)), vmovl_high_s8(weights));
            (a, b) = (vmlal_n_s16(a, vget_low_s16(low), value), vmlal_high_n_s16(b, low, value));
            (c, d) = (vmlal_n_s16(c, vget_low_s16(high), value), vmlal_high_n_s16(d, high, value));
        }
        *sums = cast([a, b, c, d]);
    })
}

/// Interleaves the four rows of weights, so that one instruction adds the products of a whole group.
///
/// The inputs are unsigned, so each weight is raised by 128, and what that adds is taken off at the end.
#[target_feature(enable = "neon,dotprod")]
fn with_dot_products(groups: &[Group], width: usize, inputs: &[u8]) -> Vec<i32> {
    let mut sums = add_all::<STRIP>(groups, width, |values, sums, weights| {
        let ([a, b, c, d], before): ([uint8x16_t; 4], [uint32x4_t; 4]) = (cast(weights), cast(*sums));
        let low: [uint16x8_t; 2] = cast([vzip1q_u8(a, b), vzip1q_u8(c, d)]);
        let high: [uint16x8_t; 2] = cast([vzip2q_u8(a, b), vzip2q_u8(c, d)]);
        let values = cast(vdupq_n_u32(cast(values)));
        let add = |sums, weights| dot::unsigned(sums, veorq_u8(cast(weights), vdupq_n_u8(128)), values);
        *sums = cast([
            add(before[0], vzip1q_u16(low[0], low[1])),
            add(before[1], vzip2q_u16(low[0], low[1])),
            add(before[2], vzip1q_u16(high[0], high[1])),
            add(before[3], vzip2q_u16(high[0], high[1])),
        ]);
    });
    let excess = 128 * inputs.iter().copied().map(i32::from).sum::<i32>();
    sums.iter_mut().for_each(|sum| *sum -= excess);
    sums
}
