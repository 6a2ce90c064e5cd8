//! The int8 weight multiplication after a ReLU.
//!
//! A trained Transformer leaves few values of a row above zero, and only their weights are read.
//! The sums are the very integers that the whole product would give.

use std::arch::x86_64::*;

use bytemuck::cast;
use ort::{Error, Result};

use super::operands::{Operands, Output};
use crate::model::functions::STRIP;
use crate::options::Kernels;
use crate::runtime::cpu::kernels::context::Context;
use crate::runtime::cpu::kernels::level::Level;
use crate::runtime::cpu::kernels::vector::prefetch;

/// How many inputs are added in one pass over the sums.
const GROUP: usize = 4;
/// How many groups ahead of their use the weights are fetched.
const AHEAD: usize = 2;

/// Inputs that are not zero: their values, and their rows of weights.
struct Group<'a> {
    values: [u8; GROUP],
    weights: [&'a [i8]; GROUP],
}

pub fn multiply(context: &Context) -> Result<()> {
    let operands = Operands::read(context)?;
    let (level, rows, width) = (context.level, operands.rows(), operands.width());
    if !width.is_multiple_of(STRIP) {
        return Err(Error::new("the weights are not whole strips"));
    }
    let output = Output::new(context.output(0, [rows, width])?, 0..width);
    context.in_parallel(rows, &|row| {
        let sums = sums(level, operands.row(row), operands.weights, width);
        level.vectorised(
            #[inline(always)]
            // SAFETY: each row is handed out once.
            || unsafe { operands.store(row, &(0..width), &sums, &output) },
        );
    })
}

fn sums(level: Level, inputs: &[u8], weights: &[i8], width: usize) -> Vec<i32> {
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

/// The inputs that count, padded with zeros to whole groups.
#[target_feature(enable = "avx2")]
fn active<'a>(bytes: &[u8], weights: &'a [i8], width: usize) -> Vec<Group<'a>> {
    let (blocks, rest) = bytes.as_chunks::<64>();
    let mut inputs = Vec::with_capacity(bytes.len());
    for (nth, &block) in blocks.iter().enumerate() {
        let [low, high]: [__m256i; 2] = cast(block);
        let zeros =
            |half| u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(half, _mm256_setzero_si256())) as u32);
        let mut left = !(zeros(low) | zeros(high) << 32);
        while left != 0 {
            inputs.push(64 * nth + left.trailing_zeros() as usize);
            left &= left - 1;
        }
    }
    inputs.extend(bytes.len() - rest.len()..bytes.len());
    let group = |inputs: &[usize]| {
        let mut group = Group { values: [0; GROUP], weights: [&weights[..width]; GROUP] };
        for (nth, &input) in inputs.iter().enumerate() {
            (group.values[nth], group.weights[nth]) = (bytes[input], &weights[input * width..][..width]);
        }
        group
    };
    inputs.chunks(GROUP).map(group).collect()
}

/// Calls `add` with each group's values, each stretch of `N` sums, and the weights of that stretch.
#[inline(always)]
fn add_all<const N: usize>(
    groups: &[Group],
    width: usize,
    add: impl Fn([u8; GROUP], &mut [i32; N], [[i8; N]; GROUP]),
) -> Vec<i32> {
    let mut sums = vec![0; width];
    for (nth, Group { values, weights: [a, b, c, d] }) in groups.iter().enumerate() {
        for weights in groups.get(nth + AHEAD).iter().flat_map(|coming| coming.weights) {
            prefetch(weights);
        }
        let weights = a.as_chunks().0.iter().zip(b.as_chunks().0).zip(c.as_chunks().0).zip(d.as_chunks().0);
        for (sums, (((a, b), c), d)) in sums.as_chunks_mut().0.iter_mut().zip(weights) {
            add(*values, sums, [*a, *b, *c, *d]);
        }
    }
    sums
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_gives_the_sums_of_the_whole_product() {
        let mut random = fastrand::Rng::with_seed(4);
        for (depth, width, share) in [(24, 16, 1.0), (136, 96, 0.3), (256, 192, 0.1), (128, 64, 0.0)] {
            let inputs =
                Vec::from_iter((0..depth).map(|_| if random.f32() < share { random.u8(..) } else { 0 }));
            let weights = Vec::from_iter((0..depth * width).map(|_| random.i8(..)));
            let sum = |column| {
                (0..depth).map(|at| i32::from(inputs[at]) * i32::from(weights[at * width + column])).sum()
            };
            for level in Level::all().filter(|level| level.kernels() != Kernels::Portable) {
                assert_eq!(
                    sums(level, &inputs, &weights, width),
                    Vec::<i32>::from_iter((0..width).map(sum)),
                    "{level:?}"
                );
            }
        }
    }
}
