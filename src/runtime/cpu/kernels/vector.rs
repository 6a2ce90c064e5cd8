//! Loops in a shape that the compiler turns into vector code.

use std::hint::black_box;

use bytemuck::{Pod, Zeroable};

/// A line of the CPU's cache. A vector that straddles two takes twice as long to read.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line(pub [u8; 64]);

pub const LANES: usize = 16;

/// `f32::max` without its care for NaN, which keeps it from being one instruction.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn across(lanes: [f32; LANES], combine: impl Fn(f32, f32) -> f32) -> f32 {
    // Seeing the end of this tree, the compiler would narrow all before it to two lanes.
    let [mut quarter, b, c, d]: [[f32; LANES / 4]; 4] = bytemuck::cast(black_box(lanes));
    for lane in 0..LANES / 4 {
        quarter[lane] = combine(combine(quarter[lane], b[lane]), combine(c[lane], d[lane]));
    }
    let [a, b, c, d] = black_box(quarter);
    combine(combine(a, b), combine(c, d))
}

/// Combines `map` of every value, starting from `neutral`.
#[inline(always)]
pub fn reduce(
    values: &[f32],
    neutral: f32,
    map: impl Fn(f32) -> f32,
    combine: impl Fn(f32, f32) -> f32,
) -> f32 {
    // Two vectors of sums, since each must wait for its last step.
    let (pairs, rest) = values.as_chunks::<{ 2 * LANES }>();
    let mut both = [neutral; 2 * LANES];
    for pair in pairs {
        for lane in 0..2 * LANES {
            both[lane] = combine(both[lane], map(pair[lane]));
        }
    }
    let mut lanes = [neutral; LANES];
    for lane in 0..LANES {
        lanes[lane] = combine(both[lane], both[lane + LANES]);
    }
    rest.iter().fold(across(lanes, &combine), |total, &value| combine(total, map(value)))
}

#[inline(always)]
pub fn max(values: &[f32]) -> f32 {
    reduce(values, f32::NEG_INFINITY, |value| value, larger)
}

/// Adding this rounds to the nearest whole number, and leaves that in the low bits.
pub const ROUNDER: f32 = 12_582_912.0;

/// `e^x` for `x <= 0`, to a few parts in ten million: `2^n` times a Taylor series on the remainder.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    // ln 2 in two parts, the first of which multiplies without rounding.
    const LN_2: (f32, f32) = (355.0 / 512.0, -2.121_944_4e-4);
    // Stopping here keeps products with the result clear of slow subnormal numbers.
    let x = larger(x, -60.0);
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let n = shifted - ROUNDER;
    let r = x - n * LN_2.0 - n * LN_2.1;
    let tail = 1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0)));
    (1.0 + r * (1.0 + r * (0.5 + r * tail))) * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    let small = exp(-x.abs());
    (if x < 0.0 { small } else { 1.0 }) / (1.0 + small)
}

#[inline(always)]
pub fn log_sum_exp(values: &[f32]) -> f32 {
    let top = max(values);
    top + reduce(
        values,
        0.0,
        #[inline(always)]
        |value| exp(value - top),
        |a, b| a + b,
    )
    .ln()
}

/// Asks for memory that will be read soon.
#[inline(always)]
pub fn prefetch<T>(values: &[T]) {
    #[cfg(target_arch = "x86_64")]
    for line in 0..size_of_val(values).div_ceil(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch reads nothing, and every x86-64 CPU has the instruction.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(values.as_ptr().cast::<i8>().wrapping_add(64 * line)) };
    }
    #[cfg(target_arch = "aarch64")]
    for line in 0..size_of_val(values).div_ceil(64) {
        super::arm::prefetch::line_at(values.as_ptr().cast::<i8>().wrapping_add(64 * line));
    }
    let _ = values;
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_is_accurate_over_its_range() {
        for step in 0..60_000 {
            let x = step as f32 * -0.001;
            assert!((super::exp(x) / x.exp() - 1.0).abs() < 1e-6, "at {x}");
        }
        assert!(super::exp(f32::NEG_INFINITY) < 1e-25);
    }
}
