//! EiTM and EdTM for one direction of translation: how they are estimated, stored and multiplied out.

use std::cell::Cell;
use std::io;

use super::events::{Distribution, Event, Factors, Jump, Walk};
use super::file::{Reader, Section, Writer};
use super::kneser_ney::{Estimator, unigram};
use super::lookup::Lookup;
use super::table::Table;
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
            let estimator = Estimator::new(distribution, first_fields);
            let mut counter = Counter { distribution, estimator };
            corpus.iter().for_each(|walk| walk.sentence(&mut counter));
            counter.estimator.write(outcomes, impossible, writer)?;
        }
        writer.section(&deletion_models(corpus, sources))
    }

    pub fn read(reader: &mut Reader) -> Result<Self> {
        let tables = Distribution::ALL.iter().map(|&distribution| Table::read(reader, distribution));
        Ok(Self { tables: tables.collect::<Result<_>>()?, deletions: reader.section()? })
    }

    /// The log scores, EiTM's and EdTM's, of the factors that `emit` produces and of the `deleted` words.
    pub fn score<T>(&self, deleted: &[WordId], emit: impl FnOnce(&mut Batch) -> T) -> ([f64; 2], T) {
        thread_local! {
            // A decoder scores a phrase millions of times, and should not allocate for it.
            static SPARE: Cell<Option<Box<Batch>>> = const { Cell::new(None) };
        }
        // A thread that is ending has lost its spare, and does without.
        let mut batch = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let emitted = emit(&mut batch);
        let mut item = [self.end_item(deleted, &batch)];
        self.multiply(&mut batch, &mut item);
        let _ = SPARE.try_with(|spare| spare.set(Some(batch)));
        (item[0].products.map(Product::ln), emitted)
    }

    /// The log scores of whole sentences. Thousands are looked up much faster together than one by one.
    pub fn score_sentences(&self, walks: impl Iterator<Item = Walk>, batch: &mut Batch) -> Vec<[f64; 2]> {
        let mut items = Vec::from_iter(walks.map(|walk| {
            walk.sentence(batch);
            self.end_item(&walk.deleted, batch)
        }));
        self.multiply(batch, &mut items);
        items.iter().map(|item| item.products.map(Product::ln)).collect()
    }

    fn end_item(&self, deleted: &[WordId], batch: &Batch) -> Item {
        let mut products = [Product::ONE; 2];
        for pair in deleted.iter().filter_map(|&word| self.deletions.get(word as usize)) {
            products.iter_mut().zip(pair).for_each(|(product, &factor)| product.multiply(factor.into()));
        }
        Item { products, ends: batch.sizes.each_ref().map(Vec::len) }
    }

    /// Empties `batch` into the products of its items.
    fn multiply(&self, batch: &mut Batch, items: &mut [Item]) {
        for (table, events) in self.tables.iter().zip(&batch.events) {
            table.view().prefetch_if_few(events);
        }
        for (index, table) in self.tables.iter().enumerate() {
            let mut left = batch.lookup.probabilities(table, &batch.events[index]);
            let mut start = 0;
            for Item { products, ends } in items.iter_mut() {
                for &size in &batch.sizes[index][start..ends[index]] {
                    let terms;
                    (terms, left) = left.split_at(size);
                    products[index / 2].multiply(terms.iter().sum::<f64>() / size as f64);
                }
                start = ends[index];
            }
            batch.events[index].clear();
            batch.sizes[index].clear();
        }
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
    /// The number of terms of each mean.
    sizes: [Vec<usize>; 4],
    lookup: Lookup,
}

impl Factors for Batch {
    #[inline]
    fn mean(&mut self, distribution: Distribution, terms: impl Iterator<Item = Event>) {
        let events = &mut self.events[distribution as usize];
        let before = events.len();
        terms.for_each(|event| events.push(event));
        self.sizes[distribution as usize].push(events.len() - before);
    }
}

/// A sentence or phrase in a batch: its EiTM and EdTM scores so far, and where its means end.
struct Item {
    products: [Product; 2],
    ends: [usize; 4],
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
