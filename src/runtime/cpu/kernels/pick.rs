//! Log-softmax and top-k in one, over the whole vocabulary or over a shortlist.

use std::borrow::Cow;

use ort::Result;

use super::best::{Best, Rank, rank_of, token_of, value_of};
use super::fused::Context;
use super::logits::Table;
use super::vector::log_sum_exp;
use crate::model::functions::{EXCLUDED, SHORTLIST_SIZE};

pub fn from_all(context: &Context) -> Result<()> {
    let logits = context.input::<f32>(4)?;
    let [rows, vocabulary] = logits.dims()?;
    let mut picks = Picks::new(context, rows)?;
    let mut allowed = Vec::new();
    context.level.vectorised(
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
                let mut best = Best::new(picks.count);
                best.offer(context.level, 0, ranked);
                picks.write(row, best.ranks(), log_sum_exp(logits), |token| logits[token]);
            }
        },
    );
    Ok(())
}

pub fn shortlist(context: &Context) -> Result<()> {
    let values = context.input::<f32>(0)?;
    let [rows, width] = values.dims()?;
    let listed = context.output(0, [rows, SHORTLIST_SIZE])?.chunks_exact_mut(SHORTLIST_SIZE);
    for (values, listed) in values.values.chunks_exact(width).zip(listed) {
        let mut best = Best::new(SHORTLIST_SIZE);
        best.offer(context.level, 0, values);
        best.write_tokens(listed);
    }
    Ok(())
}

pub fn from_shortlist(context: &Context) -> Result<()> {
    let (likely, source) = (context.input::<i32>(4)?, context.input::<i32>(5)?);
    let table =
        Table { rows: context.input(7)?.values, scales: context.floats(8)?, biases: context.floats(9)? };
    let ([rows, size], [_, source_width]) = (likely.dims()?, source.dims()?);
    let mut picks = Picks::new(context, rows)?;
    let lists = likely.values.chunks_exact(size).zip(source.values.chunks_exact(source_width)).enumerate();
    let lists = Vec::from_iter(lists.map(|(row, (likely, source))| list(likely, [picks.asked(row), source])));
    let logits = table.logits(context.level, context.floats(6)?, &lists);
    let mut allowed = Vec::new();
    context.level.vectorised(
        #[inline(always)]
        || {
            for (row, (listed, logits)) in lists.iter().zip(&logits).enumerate() {
                let mut ranked = logits;
                if picks.word_end[row] != 0.0 {
                    let joins = listed.iter().map(|&token| picks.joins[token as usize]);
                    allowed.clear();
                    allowed.extend(logits.iter().zip(joins).map(|(logit, joins)| logit + joins * EXCLUDED));
                    ranked = &allowed;
                }
                let mut best = Best::new(picks.count);
                best.offer(context.level, 0, ranked);
                let ranks = best.ranks();
                ranks
                    .iter_mut()
                    .for_each(|rank| *rank = rank_of(value_of(*rank), listed[token_of(*rank)] as usize));
                picks.write(row, ranks, log_sum_exp(logits), |token| {
                    logits[listed.partition_point(|&other| (other as usize) < token)]
                });
            }
        },
    );
    Ok(())
}

/// Each token once, in order. A lexical shortlist is in order already, and has most of the `named` tokens.
fn list<'a>(likely: &'a [i32], named: [&[i32]; 2]) -> Cow<'a, [i32]> {
    let mut listed = Cow::from(&likely[..likely.partition_point(|&token| token >= 0)]);
    // Without an early exit, this runs in vectors.
    if listed.iter().zip(listed.iter().skip(1)).fold(false, |is_mixed, (a, b)| is_mixed | (a >= b)) {
        listed.to_mut().sort_unstable();
        listed.to_mut().dedup();
    }
    // Token 0 stands in for padding, and is always listed so that padding changes nothing.
    for token in named.into_iter().flatten().copied().filter(|&token| token > 0).chain([0]) {
        if let Err(place) = listed.binary_search(&token) {
            listed.to_mut().insert(place, token);
        }
    }
    listed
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
