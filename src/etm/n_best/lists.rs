//! The candidates of n-best lists, whatever their format.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::etm::Etm;
use crate::etm::rerank::feature_names;
use crate::etm::weights::dot;

/// A translation in a JSON list. What we do not read, such as its terms, is passed on.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Entry {
    pub text: String,
    pub score: f64,
    pub alignment: Option<Vec<[usize; 4]>>,
    #[serde(flatten)]
    pub rest: Map<String, Value>,
}

/// One translation of a sentence.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub text: String,
    /// In the order of [`NBestLists::features`]; those missing at the end are 0.
    pub features: Vec<f64>,
    /// Its entry in a JSON list.
    pub(super) json: Option<Box<Entry>>,
}

/// The candidates of each source line, with an ETM's features added to their own.
#[derive(Debug)]
pub struct NBestLists {
    pub features: Vec<String>,
    /// A line that could not be translated has no candidates.
    pub sentences: Vec<Vec<Candidate>>,
    pub(super) is_json: bool,
}

impl NBestLists {
    pub(super) fn new(etm: Option<&Etm>, sentences: Vec<Vec<Candidate>>, is_json: bool) -> Self {
        Self { features: feature_names(etm).iter().map(|&name| name.into()).collect(), sentences, is_json }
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
}
