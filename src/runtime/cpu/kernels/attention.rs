//! Attention that reads each row's cells where they lie in the cache, and the writing of those cells.

use half::f16;
use ort::{Error, Result};

use super::dispatch::{OnLanes, on_lanes};
use super::fused::Context;
use super::lanes::{Cached, Lanes};
use super::vector::{exp, larger, prefetch};

/// Heads are weighed so many at a time, one in each lane, so that their softmax needs no sum across a vector.
const GROUP: usize = 8;
/// How many cells ahead of their use the keys are fetched.
const AHEAD: usize = 4;

pub fn write_cells(context: &Context) -> Result<()> {
    if context.holds::<f16>(0) { write::<f16>(context) } else { write::<f32>(context) }
}

fn write<T: Cached>(context: &Context) -> Result<()> {
    struct Write<'a, T>(&'a mut [T], &'a [f32]);
    impl<T: Cached> OnLanes for Write<'_, T> {
        #[inline(always)]
        fn run<const N: usize, const VECTORS: usize>(self, lanes: impl Lanes<N>) {
            for (cached, entries) in self.0.as_chunks_mut().0.iter_mut().zip(self.1.as_chunks().0) {
                *cached = T::written(lanes, *entries);
            }
        }
    }
    let (cells, entries) = (context.input::<i64>(1)?.values, context.input::<f32>(2)?);
    let ((cache, [_, width]), [_, stride]) = (context.updated::<T>()?, entries.dims()?);
    for (&cell, entries) in cells.iter().zip(entries.values.chunks_exact(stride)) {
        on_lanes(
            context.level,
            width,
            Write(&mut cache[cell as usize * width..][..width], &entries[stride - width..]),
        );
    }
    Ok(())
}

pub fn attend(context: &Context) -> Result<()> {
    if context.holds::<f16>(1) { attend_to::<f16>(context) } else { attend_to::<f32>(context) }
}

fn attend_to<T: Cached>(context: &Context) -> Result<()> {
    let &[heads, head_width] = context.input::<i64>(4)?.values else {
        return Err(Error::new("attention needs the number of heads and their width"));
    };
    let attention = Attention::<T>::new(context, heads as usize, head_width as usize)?;
    let Attention { rows, length, heads, head_width, stride, .. } = attention;
    let width = heads * head_width;
    let mixed = context.output(0, [rows, width])?;
    let weights = if context.is_wanted(1) { context.output(1, [rows, length, heads])? } else { &mut [] };
    let attention = Attention { cache: &attention.cache[stride - 2 * width..], mixed, weights, ..attention };
    on_lanes(context.level, head_width, attention);
    Ok(())
}

/// An EAM's attention, which has keys and no values.
pub fn weigh(context: &Context) -> Result<()> {
    let [_, heads, head_width] = context.input::<f32>(0)?.dims()?;
    let attention = Attention::<f32>::new(context, heads, head_width)?;
    let Attention { rows, length, .. } = attention;
    let mut by_cell = vec![0.0; rows * length * heads];
    on_lanes(context.level, head_width, Attention { weights: &mut by_cell, ..attention });
    for (nth, by_head) in context.output(0, [rows, heads, length])?.chunks_exact_mut(length).enumerate() {
        let weights = by_cell[nth / heads * length * heads + nth % heads..].iter().step_by(heads);
        by_head.iter_mut().zip(weights).for_each(|(ordered, weight)| *ordered = *weight);
    }
    Ok(())
}

struct Attention<'a, T> {
    rows: usize,
    length: usize,
    heads: usize,
    head_width: usize,
    queries: &'a [f32],
    /// Each cell's keys and then its values, `stride` apart.
    cache: &'a [T],
    stride: usize,
    /// `[rows, length]`, padded with -1.
    cells: &'a [i32],
    /// `[rows, length, heads]`, or empty.
    bias: &'a [f32],
    /// The same.
    weights: &'a mut [f32],
    /// `[rows, heads * head_width]`, or empty.
    mixed: &'a mut [f32],
}

impl<'a, T: Cached> Attention<'a, T> {
    fn new(context: &'a Context, heads: usize, head_width: usize) -> Result<Self> {
        let (cache, cells, bias) = (context.input(1)?, context.input(2)?, context.input(3)?.values);
        let ([_, stride], [rows, length]) = (cache.dims()?, cells.dims()?);
        Ok(Self {
            rows,
            length,
            heads,
            head_width,
            queries: context.input(0)?.values,
            cache: cache.values,
            stride,
            cells: cells.values,
            bias: if bias.len() == rows * length * heads { bias } else { &[] },
            weights: &mut [],
            mixed: &mut [],
        })
    }

    /// One row's attention with `count` heads from `first` on.
    #[inline(always)]
    fn group<const N: usize, const VECTORS: usize>(
        &mut self,
        lanes: impl Lanes<N>,
        [row, first, count, head_width]: [usize; 4],
        scores: &mut Vec<[f32; GROUP]>,
    ) {
        let Self { length, heads, stride, cache, .. } = *self;
        let (start, columns, width) = (first * head_width, count * head_width, heads * head_width);
        let cells = &self.cells[row * length..][..length];
        // Rows of one sentence follow one another, and the first has fetched what the others share.
        let is_fetched = row > 0 && self.cells[(row - 1) * length] == cells[0];
        let cells = &cells[..cells.partition_point(|&cell| cell >= 0)];
        let queries = &self.queries[row * (self.queries.len() / self.rows) + start..][..columns];
        let keys = |cell: i32| &cache[cell as usize * stride + start..][..columns];
        let values = |cell: i32| &cache[cell as usize * stride + width + start..][..columns];
        let place = |nth: usize| (row * length + nth) * heads + first;

        scores.resize(cells.len(), [0.0; GROUP]);
        for (nth, (&cell, scores)) in cells.iter().zip(scores.iter_mut()).enumerate() {
            if !is_fetched {
                if let Some(&coming) = cells.get(nth + AHEAD) {
                    prefetch(keys(coming));
                }
                if !self.mixed.is_empty() {
                    prefetch(values(cell));
                }
            }
            let (queries, keys) = (queries.as_chunks::<N>().0, keys(cell).as_chunks::<N>().0);
            let mut sums = [[0.0; N]; GROUP];
            for vector in 0..head_width / N {
                for (head, sum) in sums.iter_mut().enumerate().take(count) {
                    let at = head * (head_width / N) + vector;
                    *sum = lanes.mul_add(queries[at], T::read(lanes, keys[at]), *sum);
                }
            }
            *scores = lanes.totals(sums);
            if !self.bias.is_empty() {
                scores
                    .iter_mut()
                    .zip(&self.bias[place(nth)..][..count])
                    .for_each(|(score, bias)| *score += bias);
            }
        }
        softmax(scores);
        if !self.weights.is_empty() {
            for nth in 0..length {
                let weights = scores.get(nth).unwrap_or(&[0.0; GROUP]);
                self.weights[place(nth)..][..count].copy_from_slice(&weights[..count]);
            }
        }
        if self.mixed.is_empty() {
            return;
        }
        // A sum waits for its last addition, so as many blocks go side by side as fill half the registers.
        let (block, side_by_side) = (N * VECTORS, (N / VECTORS).clamp(1, GROUP).next_power_of_two());
        let stretches = self.mixed[row * width + start..][..columns].chunks_mut(side_by_side * block);
        for (stretch, mixed) in stretches.enumerate() {
            let (mut sums, first) = ([[[0.0; N]; VECTORS]; GROUP], stretch * side_by_side * block);
            for (&cell, weights) in cells.iter().zip(scores.iter()) {
                let values = values(cell)[first..][..mixed.len()].as_chunks::<N>().0.as_chunks::<VECTORS>().0;
                for (nth, (sums, values)) in sums.iter_mut().zip(values).enumerate() {
                    let weight = weights[(first + nth * block) / head_width % GROUP];
                    for (sum, values) in sums.iter_mut().zip(values) {
                        *sum = lanes.mul_add([weight; N], T::read(lanes, *values), *sum);
                    }
                }
            }
            mixed.copy_from_slice(&sums.as_flattened().as_flattened()[..mixed.len()]);
        }
    }
}

impl<T: Cached> OnLanes for Attention<'_, T> {
    #[inline(always)]
    fn run<const N: usize, const VECTORS: usize>(mut self, lanes: impl Lanes<N>) {
        let mut scores = Vec::with_capacity(self.length);
        for row in 0..self.rows {
            for first in (0..self.heads).step_by(GROUP) {
                let count = GROUP.min(self.heads - first);
                // As constants, the usual sizes let the loops unroll.
                if count == GROUP && self.head_width == N * VECTORS {
                    self.group::<N, VECTORS>(lanes, [row, first, GROUP, N * VECTORS], &mut scores);
                } else {
                    self.group::<N, VECTORS>(lanes, [row, first, count, self.head_width], &mut scores);
                }
            }
        }
    }
}

/// The softmax of each lane.
#[inline(always)]
fn softmax(scores: &mut [[f32; GROUP]]) {
    let (mut top, mut total) = ([f32::NEG_INFINITY; GROUP], [0.0; GROUP]);
    for scores in scores.iter() {
        (0..GROUP).for_each(|head| top[head] = larger(top[head], scores[head]));
    }
    for scores in scores.iter_mut() {
        (0..GROUP).for_each(|head| scores[head] -= top[head]);
    }
    for score in scores.as_flattened_mut() {
        *score = exp(*score);
    }
    for scores in scores.iter() {
        (0..GROUP).for_each(|head| total[head] += scores[head]);
    }
    let share = total.map(f32::recip);
    for scores in scores {
        (0..GROUP).for_each(|head| scores[head] *= share[head]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::cpu::kernels::level::Level;

    /// The models in the other tests have eight heads of 64 values, or narrow ones.
    #[test]
    fn other_numbers_and_widths_of_heads_give_what_one_value_at_a_time_gives() {
        let mut random = fastrand::Rng::with_seed(5);
        for (heads, head_width) in [(8, 32), (8, 48), (6, 64), (12, 64), (16, 128)] {
            let (width, cells) = (heads * head_width, [2, 0, 3, 1, -1, -1]);
            let mut floats = |count| Vec::from_iter((0..count).map(|_| random.f32() - 0.5));
            let (queries, bias) = (floats(2 * width), floats(cells.len() * heads));
            let cache = Vec::from_iter(floats(8 * width).into_iter().map(f16::from_f32));
            let at = |cell: i32, column: usize| cache[cell as usize * 2 * width + column].to_f32();
            let expected = Vec::from_iter((0..2 * width).map(|nth| {
                let (row, head) = (nth / width, nth % width / head_width);
                let weights =
                    Vec::from_iter((3 * row..3 * row + 3).filter(|&place| cells[place] >= 0).map(|place| {
                        let columns = head * head_width..(head + 1) * head_width;
                        let score: f32 = columns
                            .map(|column| queries[row * width + column] * at(cells[place], column))
                            .sum();
                        (cells[place], (score + bias[place * heads + head]).exp())
                    }));
                let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
                weights
                    .iter()
                    .map(|&(cell, weight)| weight / total * at(cell, width + nth % width))
                    .sum::<f32>()
            }));
            for level in Level::all() {
                let (mut weights, mut mixed) = (vec![0.0; bias.len()], vec![0.0; 2 * width]);
                let (queries, cache, cells, bias) = (&queries[..], &cache[..], &cells[..], &bias[..]);
                let (rows, length, stride, weights) = (2, 3, 2 * width, &mut weights[..]);
                let attention = Attention {
                    rows,
                    length,
                    heads,
                    head_width,
                    queries,
                    cache,
                    stride,
                    cells,
                    bias,
                    weights,
                    mixed: &mut mixed,
                };
                on_lanes(level, head_width, attention);
                assert!(
                    mixed.iter().zip(&expected).all(|(found, expected)| (found - expected).abs() < 1e-4),
                    "{level:?}"
                );
            }
        }
    }
}
