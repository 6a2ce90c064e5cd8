//! Log-softmax and top-k in one, over the whole vocabulary or over a shortlist.

use ort::Result;

use super::context::Context;
use super::vector::{LANES, dot, larger, log_sum_exp, prefetch, vectorised};
use crate::model::functions::{EXCLUDED, SHORTLIST_SIZE};

pub fn from_all(context: &Context) -> Result<()> {
    let logits = context.input::<f32>(4)?;
    let [rows, vocabulary] = logits.dims()?;
    let mut picks = Picks::new(context, rows)?;
    let (mut selector, mut allowed) = (Selector::default(), Vec::new());
    vectorised(
        #[inline(always)]
        || {
            for (row, logits) in logits.values.chunks_exact(vocabulary).enumerate() {
                let mut ranked = logits;
                if picks.word_end[row] != 0.0 {
                    allowed.clear();
                    allowed.extend(
                        logits.iter().zip(picks.joins).map(|(logit, joins)| logit + joins * EXCLUDED),
                    );
                    ranked = &allowed;
                }
                let best = selector.best(ranked, picks.count);
                picks.write(row, best, log_sum_exp(logits), |token| logits[token]);
            }
        },
    );
    Ok(())
}

pub fn from_shortlist(context: &Context) -> Result<()> {
    let floats = |index| context.input::<f32>(index).map(|view| view.values);
    let (rough, source, table) =
        (context.input::<f32>(4)?, context.input::<i32>(5)?, context.input::<i8>(7)?.values);
    let (hidden, table_scales, table_bias) = (floats(6)?, floats(8)?, floats(9)?);
    let ([rows, vocabulary], [_, source_width]) = (rough.dims()?, source.dims()?);
    let width = hidden.len() / rows;
    let mut picks = Picks::new(context, rows)?;
    let mut selector = Selector::default();
    let (mut listed, mut logits, mut best) = (Vec::new(), Vec::new(), Vec::new());
    vectorised(
        #[inline(always)]
        || {
            for (row, rough) in rough.values.chunks_exact(vocabulary).enumerate() {
                let likely = selector.best(rough, SHORTLIST_SIZE).iter().map(|&rank| token_of(rank) as i32);
                let named =
                    picks.asked(row).iter().chain(&source.values[row * source_width..][..source_width]);
                listed.clear();
                // Token 0 stands in for padding, and is always listed so that padding changes nothing.
                listed.extend(likely.chain(named.copied()).chain([0]).map(|token| token.max(0) as usize));
                listed.sort_unstable();
                listed.dedup();

                let (hidden, word_end) = (&hidden[row * width..][..width], picks.word_end[row] != 0.0);
                logits.clear();
                best.clear();
                for (nth, &token) in listed.iter().enumerate() {
                    if let Some(coming) = listed.get(nth + 6) {
                        prefetch(&table[coming * width..][..width]);
                    }
                    logits.push(
                        dot(hidden, &table[token * width..][..width]) * table_scales[token]
                            + table_bias[token],
                    );
                    if !word_end || picks.joins[token] == 0.0 {
                        best.push(rank_of(logits[nth], token));
                    }
                }
                keep_best(&mut best, picks.count);
                picks.write(row, &mut best, log_sum_exp(&logits), |token| {
                    logits[listed.partition_point(|&other| other < token)]
                });
            }
        },
    );
    Ok(())
}

/// The first four inputs and the outputs, which both kernels have.
struct Picks<'a> {
    asked: &'a [i32],
    word_end: &'a [f32],
    joins: &'a [f32],
    count: usize,
    asked_width: usize,
    top_scores: &'a mut [f32],
    top_tokens: &'a mut [i32],
    asked_scores: &'a mut [f32],
}

impl<'a> Picks<'a> {
    fn new(context: &'a Context, rows: usize) -> Result<Self> {
        let (asked, count) = (context.input::<i32>(0)?, context.input::<i64>(3)?.values[0] as usize);
        let [_, asked_width] = asked.dims()?;
        Ok(Self {
            asked: asked.values,
            word_end: context.input(1)?.values,
            joins: context.input(2)?.values,
            count,
            asked_width,
            top_scores: context.output(0, [rows, count])?,
            top_tokens: context.output(1, [rows, count])?,
            asked_scores: context.output(2, [rows, asked_width])?,
        })
    }

    fn asked(&self, row: usize) -> &'a [i32] {
        &self.asked[row * self.asked_width..][..self.asked_width]
    }

    fn write(&mut self, row: usize, best: &mut [Rank], normaliser: f32, logit: impl Fn(usize) -> f32) {
        best.sort_unstable();
        for nth in 0..self.count {
            let rank = best.get(nth).copied().unwrap_or(rank_of(EXCLUDED, 0));
            self.top_scores[row * self.count + nth] = value_of(rank) - normaliser;
            self.top_tokens[row * self.count + nth] = token_of(rank) as i32;
        }
        for (nth, &token) in self.asked(row).iter().enumerate() {
            self.asked_scores[row * self.asked_width + nth] = logit(token.max(0) as usize) - normaliser;
        }
    }
}

/// A value and its token as one integer that sorts the best first, and the lower token of equals.
type Rank = u64;

/// Maps a float's bits to an integer that falls as the float rises, and back.
#[inline(always)]
fn descending(bits: u32) -> u32 {
    if bits >> 31 == 0 { bits ^ (u32::MAX >> 1) } else { bits }
}

#[inline(always)]
fn rank_of(value: f32, token: usize) -> Rank {
    u64::from(descending(value.to_bits())) << 32 | token as u64
}

fn value_of(rank: Rank) -> f32 {
    f32::from_bits(descending((rank >> 32) as u32))
}

fn token_of(rank: Rank) -> usize {
    rank as u32 as usize
}

fn keep_best(ranks: &mut Vec<Rank>, count: usize) {
    if ranks.len() > count {
        ranks.select_nth_unstable(count);
        ranks.truncate(count);
    }
}

/// Finds the best of many values. One vector pass takes the maximum of each small group; the best
/// values can only be in the groups with the best maxima, so only those are looked into.
#[derive(Default)]
struct Selector {
    groups: Vec<Rank>,
    found: Vec<Rank>,
}

impl Selector {
    /// A group is one lane of this many consecutive vectors.
    const DEPTH: usize = 16;
    const TILE: usize = Self::DEPTH * LANES;

    /// The best `count`, in no order.
    #[inline(always)]
    fn best(&mut self, values: &[f32], count: usize) -> &mut [Rank] {
        let (tiles, rest) = values.as_chunks::<{ Self::TILE }>();
        self.groups.resize(tiles.len() * LANES, 0);
        for (nth, (tile, groups)) in tiles.iter().zip(self.groups.as_chunks_mut::<LANES>().0).enumerate() {
            let mut maxima = [f32::NEG_INFINITY; LANES];
            for block in tile.as_chunks::<LANES>().0 {
                for lane in 0..LANES {
                    maxima[lane] = larger(maxima[lane], block[lane]);
                }
            }
            for lane in 0..LANES {
                groups[lane] = rank_of(maxima[lane], nth * Self::TILE + lane);
            }
        }
        keep_best(&mut self.groups, count);
        let weakest = self.groups.iter().max().filter(|_| self.groups.len() == count);
        let floor = weakest.map_or(f32::NEG_INFINITY, |&rank| value_of(rank));

        self.found.resize(self.groups.len() * Self::DEPTH + rest.len(), 0);
        let mut kept = 0;
        // Written always and kept by counting, since a branch here would be unpredictable.
        let mut offer = |token: usize| {
            self.found[kept] = rank_of(values[token], token);
            kept += usize::from(values[token] >= floor);
        };
        for &group in &self.groups {
            (0..Self::DEPTH).for_each(|depth| offer(token_of(group) + depth * LANES));
        }
        (values.len() - rest.len()..values.len()).for_each(offer);
        self.found.truncate(kept);
        keep_best(&mut self.found, count);
        &mut self.found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_selector_agrees_with_sorting() {
        let (mut random, mut selector) = (fastrand::Rng::with_seed(7), Selector::default());
        for (length, count) in [(5, 9), (256, 3), (300, 40), (5000, 1), (32_128, 256)] {
            let values = Vec::from_iter((0..length).map(|_| random.f32() * 20.0 - 15.0));
            let mut sorted = values.clone();
            sorted.sort_by(|a, b| b.total_cmp(a));
            sorted.truncate(count);
            let best = selector.best(&values, count);
            best.sort_unstable();
            assert_eq!(Vec::from_iter(best.iter().map(|&rank| values[token_of(rank)])), sorted);
            assert_eq!(Vec::from_iter(best.iter().map(|&rank| value_of(rank))), sorted);
        }
    }
}
