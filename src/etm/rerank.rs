//! Log-linear reranking of translations that another model has scored.

use std::ops::Range;
use std::path::Path;

use super::model::Etm;
use super::tokens::Links;
use super::weights::{Weights, dot};
use crate::Result;

/// The features that every candidate has, whatever its list adds.
pub const FEATURES: [&str; 7] =
    ["score", "score_times_words", "words", "eitm", "edtm", "eitm_reverse", "edtm_reverse"];

/// The values of [`FEATURES`]. A neural score is usually a mean over tokens while the ETM's are sums,
/// so `score_times_words` offers it on their scale.
pub fn features(etm: &Etm, source: &str, target: &str, links: Links, score: f64) -> Result<[f64; 7]> {
    let words = target.split_whitespace().count() as f64;
    let [eitm, edtm, eitm_reverse, edtm_reverse] = etm.score_linked(source, target, links)?.to_array();
    Ok([score, score * words, words, eitm, edtm, eitm_reverse, edtm_reverse])
}

/// An ETM with tuned weights. Immutable, shared by threads and cheap to clone.
#[derive(Clone, Debug)]
pub struct Reranker {
    etm: Etm,
    weights: Vec<f64>,
}

impl Reranker {
    /// Opens the files that `termweave etm train` and `termweave etm tune` wrote.
    pub fn open(etm: impl AsRef<Path>, weights: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { weights: Weights::read(weights.as_ref(), &FEATURES)?, etm: Etm::open(etm)? })
    }

    /// The new score of a translation that had `score`. Higher is better.
    ///
    /// `links` pair byte ranges of `source` with byte ranges of `target`.
    pub fn score(
        &self,
        source: &str,
        target: &str,
        links: &[(Range<usize>, Range<usize>)],
        score: f64,
    ) -> Result<f64> {
        Ok(dot(&self.weights, &features(&self.etm, source, target, Links::Spans(links), score)?))
    }
}
