//! The int8 weight multiplication after a ReLU.
//!
//! A trained Transformer leaves few values of a row above zero, and only their weights are read.
//! The sums are the very integers that the whole product would give.

use crate::runtime::cpu::kernels::vector::prefetch;

/// How many inputs are added in one pass over the sums.
const GROUP: usize = 4;
/// How many groups ahead of their use the weights are fetched.
const AHEAD: usize = 2;

/// Inputs that are not zero: their values, and their rows of weights.
pub struct Group<'a> {
    values: [u8; GROUP],
    weights: [&'a [i8]; GROUP],
}

/// The inputs that count, padded with zeros to whole groups. `nonzero` gives a bit for each byte that is not zero.
#[inline(always)]
pub fn active<'a>(
    bytes: &[u8],
    weights: &'a [i8],
    width: usize,
    nonzero: impl Fn([u8; 64]) -> u64,
) -> Vec<Group<'a>> {
    let (blocks, rest) = bytes.as_chunks::<64>();
    let mut inputs = Vec::with_capacity(bytes.len());
    for (nth, &block) in blocks.iter().enumerate() {
        let mut left = nonzero(block);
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
pub fn add_all<const N: usize>(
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
