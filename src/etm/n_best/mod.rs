//! N-best lists, in Moses' format or as `termweave translate --output jsonl` writes them.

mod json;
mod moses;

use std::io::{self, Write};
use std::path::Path;

use super::lines::TextFile;
use super::model::Etm;
use super::rerank::FEATURES;
use super::weights::dot;
use crate::{Error, Link};

/// Links a source line to each of its translations, for lists that come without links.
pub trait Align {
    type Error: From<Error>;

    fn align(&mut self, source: &str, targets: &[&str])
    -> Result<Vec<crate::Result<Vec<Link>>>, Self::Error>;
}

/// One translation of a sentence.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub text: String,
    /// In the order of [`NBestLists::features`]; those missing at the end are 0.
    pub features: Vec<f64>,
    /// Its entry in a JSON list.
    json: Option<Box<json::Entry>>,
}

/// The candidates of each source line, with the ETM's features added to their own.
#[derive(Debug)]
pub struct NBestLists {
    pub features: Vec<String>,
    /// A line that could not be translated has no candidates.
    pub sentences: Vec<Vec<Candidate>>,
    is_json: bool,
}

impl NBestLists {
    fn new(sentences: Vec<Vec<Candidate>>, is_json: bool) -> Self {
        Self { features: FEATURES.map(String::from).into(), sentences, is_json }
    }

    pub fn read<A: Align>(
        etm: &Etm,
        source: &TextFile,
        list: &Path,
        aligner: &mut A,
    ) -> Result<Self, A::Error> {
        let list = TextFile::read(list)?;
        if list.text().trim_start().starts_with('{') {
            json::read(etm, source, &list, aligner)
        } else {
            Ok(moses::read(etm, source, &list)?)
        }
    }

    /// Each sentence's candidates with their new scores, best first. Ties keep the list's order.
    pub fn ranked(&self, weights: &[f64]) -> impl Iterator<Item = Vec<(&Candidate, f64)>> {
        self.sentences.iter().map(|candidates| {
            let mut ranked: Vec<_> =
                candidates.iter().map(|each| (each, dot(weights, &each.features))).collect();
            ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
            ranked
        })
    }

    /// Writes the ranked lists with their new scores, in the format that they came in.
    pub fn write_ranked(&self, weights: &[f64], output: &mut dyn Write) -> io::Result<()> {
        self.ranked(weights).enumerate().try_for_each(|(sentence, ranked)| {
            if self.is_json {
                json::write(&ranked, output)
            } else {
                moses::write(sentence, &ranked, &self.features, output)
            }
        })
    }
}
