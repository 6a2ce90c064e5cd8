//! The logits of listed tokens, from their rows of the output layer.

use std::borrow::Cow;

use super::dispatch::{BLOCK, OnLanes, on_lanes};
use super::lanes::Lanes;
use super::level::Level;
use super::vector::{ROUNDER, larger, prefetch, reduce};
use crate::model::functions::TINY;

/// Tokens that are summed side by side.
const GROUP: usize = 8;
/// All states go through so many groups of their lists before the next. Lists have much in common, so what one state
/// has fetched is still in the cache for the others.
const STRETCH: usize = 16;

/// How many groups ahead of their use the rows are fetched.
const AHEAD: usize = 2;

/// An int8 output layer with a row for each token.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub rows: &'a [i8],
    pub scales: &'a [f32],
    pub biases: &'a [f32],
}

impl Table<'_> {
    /// For each row of `states`, the logits of its list of tokens.
    pub fn logits(self, level: Level, states: &[f32], lists: &[Cow<[i32]>]) -> Vec<Vec<f32>> {
        let mut logits = Vec::from_iter(lists.iter().map(|list| vec![0.0; list.len()]));
        let (width, work) =
            (states.len() / lists.len(), Logits { table: self, states, lists, logits: &mut logits });
        // A lane takes two values at a time.
        on_lanes(level, if width.is_multiple_of(BLOCK) { width } else { 2 }, work);
        logits
    }
}

struct Logits<'a> {
    table: Table<'a>,
    states: &'a [f32],
    lists: &'a [Cow<'a, [i32]>],
    logits: &'a mut [Vec<f32>],
}

impl OnLanes for Logits<'_> {
    #[inline(always)]
    fn run<const N: usize, const VECTORS: usize>(self, lanes: impl Lanes<N>) {
        let Self { table, states, lists, logits } = self;
        let width = states.len() / lists.len();
        // A lane sums `width / N` products, which must fit 32 bits.
        let most = (i32::MAX as usize / 128 / (width / N)).min(i16::MAX as usize) as f32;
        let (mut words, mut steps) = (vec![0; states.len()], Vec::with_capacity(lists.len()));
        for (state, words) in states.chunks_exact(width).zip(words.chunks_exact_mut(width)) {
            steps.push(round_into(state, most, words));
        }
        let rows = table.rows.as_chunks().0.as_chunks::<N>().0;
        let stretches = lists.iter().map(|list| list.len().div_ceil(STRETCH * GROUP)).max().unwrap_or(0);
        for stretch in 0..stretches {
            for (row, (list, logits)) in lists.iter().zip(&mut *logits).enumerate() {
                let (words, groups) =
                    (words[row * width..][..width].as_chunks().0.as_chunks().0, list.as_chunks::<GROUP>().0);
                let own = groups.len() * stretch / stretches..groups.len() * (stretch + 1) / stretches;
                for (nth, sums) in own.clone().zip(&mut logits.as_chunks_mut().0[own]) {
                    for &coming in groups.get(nth + AHEAD).into_iter().flatten() {
                        prefetch(&table.rows[coming as usize * width..][..width]);
                    }
                    *sums = products(lanes, rows, words, &groups[nth]);
                }
                if stretch + 1 == stretches {
                    let (mut tokens, rest) = ([0; GROUP], &list[groups.len() * GROUP..]);
                    tokens[..rest.len()].copy_from_slice(rest);
                    let sums = products(lanes, rows, words, &tokens);
                    logits[groups.len() * GROUP..].copy_from_slice(&sums[..rest.len()]);
                }
            }
        }
        let biases = &table.biases[..table.scales.len()];
        for ((list, logits), step) in lists.iter().zip(logits).zip(steps) {
            for (logit, &token) in logits.iter_mut().zip(&**list) {
                *logit = *logit * step * table.scales[token as usize] + biases[token as usize];
            }
        }
    }
}

/// Spreads a state over the whole numbers up to `most`, and returns their step. 16 bits are as good as floats
/// beside weights of 8, and a multiplication takes twice as many.
#[inline(always)]
fn round_into(state: &[f32], most: f32, words: &mut [i16]) -> f32 {
    let step = larger(reduce(state, 0.0, f32::abs, larger), TINY) / most;
    let factor = step.recip();
    for (word, value) in words.iter_mut().zip(state) {
        *word = (value * factor + ROUNDER).to_bits() as i16;
    }
    step
}

/// The products of a state with the rows of `tokens`.
#[inline(always)]
fn products<const N: usize>(
    lanes: impl Lanes<N>,
    table: &[[[i8; 2]; N]],
    words: &[[[i16; 2]; N]],
    tokens: &[i32; GROUP],
) -> [f32; GROUP] {
    let mut rows: [&[_]; GROUP] = [&[]; GROUP];
    for (row, &token) in rows.iter_mut().zip(tokens) {
        *row = &table[token as usize * words.len()..][..words.len()];
    }
    let mut sums = [[0; N]; GROUP];
    for (vector, &words) in words.iter().enumerate() {
        for (sum, row) in sums.iter_mut().zip(rows) {
            *sum = lanes.add_products(*sum, words, row[vector]);
        }
    }
    let mut floats = [[0.0; N]; GROUP];
    for (floats, sums) in floats.iter_mut().zip(sums) {
        *floats = lanes.floats(sums);
    }
    lanes.totals(floats)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_gives_the_logits_of_floats_even_where_all_products_are_the_largest() {
        let mut random = fastrand::Rng::with_seed(9);
        for width in [24, 32, 48, 256, 384, 1024] {
            let tokens = 300;
            let rows =
                Vec::from_iter((0..tokens * width).map(|nth| if nth < width { -128 } else { random.i8(..) }));
            let [scales, biases] =
                [(); 2].map(|()| Vec::from_iter((0..tokens).map(|_| random.f32() / 100.0)));
            let states =
                Vec::from_iter((0..3 * width).map(|nth| if nth < width { -1.0 } else { random.f32() - 0.5 }));
            let lists = [Vec::from_iter(0..300), vec![7], Vec::from_iter((0..300).step_by(7))].map(Cow::from);
            for level in Level::all() {
                let found =
                    Table { rows: &rows, scales: &scales, biases: &biases }.logits(level, &states, &lists);
                for ((state, list), found) in states.chunks(width).zip(&lists).zip(found) {
                    assert_eq!(found.len(), list.len());
                    for (token, found) in list.iter().map(|&token| token as usize).zip(found) {
                        let sum: f32 =
                            state.iter().zip(&rows[token * width..]).map(|(x, &w)| x * f32::from(w)).sum();
                        let expected = sum * scales[token] + biases[token];
                        assert!(
                            (found - expected).abs() < 0.02,
                            "{level:?}, {width}: {found} for {expected}"
                        );
                    }
                }
            }
        }
    }
}
