//! EiTM and EdTM for one direction of translation: how they are estimated, stored and multiplied out.

use std::cell::RefCell;
use std::io;

use super::events::{Distribution, Event, Factors, Jump, Walk};
use super::file::{Reader, Section, Writer};
use super::kneser_ney::{Estimator, unigram};
use super::table::{Probe, Table};
use super::vocabulary::{NEVER_PREDICTED, WordId};
use crate::Result;

pub struct Direction {
    /// In the order of [`Distribution::ALL`].
    tables: Vec<Table>,
    /// p(f|ε) and p(ε|f) of each source word.
    deletions: Section<[f32; 2]>,
}

impl Direction {
    /// Estimates and writes one table at a time, so that only one is ever in memory.
    pub fn train(corpus: &[Walk], sources: usize, targets: usize, writer: &mut Writer) -> io::Result<()> {
        for distribution in Distribution::ALL {
            let (first_fields, outcomes, impossible): (_, _, &[u32]) = match distribution {
                Distribution::InverseLexicon => (targets, sources, &NEVER_PREDICTED),
                Distribution::InverseAlignment => (targets, Jump::CLASSES, &[]),
                Distribution::DirectLexicon => (sources, targets, &NEVER_PREDICTED),
                Distribution::DirectAlignment => (sources, Jump::CLASSES, &[]),
            };
            let estimator = Estimator::new(distribution.depth(), first_fields);
            let mut counter = Counter { distribution, estimator };
            corpus.iter().for_each(|walk| walk.sentence(&mut counter));
            counter.estimator.write(outcomes, impossible, writer)?;
        }
        writer.section(&deletion_models(corpus, sources))
    }

    pub fn read(reader: &mut Reader) -> Result<Self> {
        let tables = Distribution::ALL.iter().map(|distribution| Table::read(reader, distribution.depth()));
        Ok(Self { tables: tables.collect::<Result<_>>()?, deletions: reader.section()? })
    }

    /// The log scores, EiTM's and EdTM's, of the factors that `emit` produces and of the `deleted` words.
    pub fn score<T>(&self, deleted: &[WordId], emit: impl FnOnce(&mut Batch) -> T) -> ([f64; 2], T) {
        thread_local! {
            // A decoder scores a phrase millions of times, and should not allocate for it.
            static BATCH: RefCell<Batch> = RefCell::default();
        }
        let mut products = [Product::ONE; 2];
        for pair in deleted.iter().filter_map(|&word| self.deletions.get(word as usize)) {
            products.iter_mut().zip(pair).for_each(|(product, &factor)| product.multiply(factor.into()));
        }
        BATCH.with_borrow_mut(|batch| {
            let emitted = emit(batch);
            for (index, table) in self.tables.iter().enumerate() {
                table.probabilities(&batch.events[index], &mut batch.probes, &mut batch.probabilities);
                batch.events[index].clear();
                let mut start = 0;
                for end in batch.ends[index].drain(..) {
                    let terms = &batch.probabilities[start..end];
                    products[index / 2].multiply(terms.iter().sum::<f64>() / terms.len() as f64);
                    start = end;
                }
            }
            (products.map(Product::ln), emitted)
        })
    }
}

fn deletion_models(corpus: &[Walk], sources: usize) -> Vec<[f32; 2]> {
    let (mut seen, mut unlinked) = (vec![0_u64; sources], vec![0_u64; sources]);
    for walk in corpus {
        walk.source.iter().for_each(|&word| seen[word as usize] += 1);
        walk.deleted.iter().for_each(|&word| unlinked[word as usize] += 1);
    }
    let rate = (unlinked.iter().sum::<u64>() + 1) as f64 / (seen.iter().sum::<u64>() + 2) as f64;
    let direct = |word: usize| ((unlinked[word] as f64 + rate) / (seen[word] + 1) as f64) as f32;
    let inverse = unigram(&unlinked, &NEVER_PREDICTED);
    (0..sources).map(|word| [inverse[word], direct(word)]).collect()
}

struct Counter {
    distribution: Distribution,
    estimator: Estimator,
}

impl Factors for Counter {
    fn mean(&mut self, distribution: Distribution, terms: impl Iterator<Item = Event>) {
        if distribution == self.distribution {
            terms.for_each(|event| self.estimator.add(event));
        }
    }
}

/// Factors that wait to be looked up together.
#[derive(Default)]
pub struct Batch {
    events: [Vec<Event>; 4],
    /// Where the terms of each mean end in `events`.
    ends: [Vec<usize>; 4],
    probes: Vec<Probe>,
    probabilities: Vec<f64>,
}

impl Factors for Batch {
    fn mean(&mut self, distribution: Distribution, terms: impl Iterator<Item = Event>) {
        let events = &mut self.events[distribution as usize];
        terms.for_each(|event| events.push(event));
        self.ends[distribution as usize].push(events.len());
    }
}

/// A product of probabilities that takes a logarithm only when it nears underflow.
#[derive(Clone, Copy)]
struct Product {
    logged: f64,
    pending: f64,
}

impl Product {
    const ONE: Self = Self { logged: 0.0, pending: 1.0 };

    fn multiply(&mut self, factor: f64) {
        self.pending *= factor;
        if self.pending < 1e-200 {
            *self = Self { logged: self.ln(), pending: 1.0 };
        }
    }

    fn ln(self) -> f64 {
        self.logged + self.pending.ln()
    }
}

#[cfg(test)]
mod tests;
