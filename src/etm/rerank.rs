//! Log-linear reranking of translations that another model has scored.

use std::path::Path;

use super::model::Etm;
use super::tokens::Links;
use super::weights::{Weights, dot};
use crate::{Link, Result};

/// The features that a candidate has, whatever its list adds.
pub const FEATURES: [&str; 7] =
    ["score", "score_times_words", "words", "eitm", "edtm", "eitm_reverse", "edtm_reverse"];

/// The values of the first [`FEATURES`], which need no model. A neural score is usually a mean over tokens
/// while the ETM's are sums, so `score_times_words` offers it on their scale.
fn plain_features(target: &str, score: f64) -> [f64; 3] {
    let words = target.split_whitespace().count() as f64;
    [score, score * words, words]
}

/// The names of what [`features`] gives.
pub fn feature_names(etm: Option<&Etm>) -> &'static [&'static str] {
    &FEATURES[..if etm.is_some() { FEATURES.len() } else { 3 }]
}

pub fn features(etm: Option<&Etm>, source: &str, target: &str, links: Links, score: f64) -> Result<Vec<f64>> {
    let mut values = plain_features(target, score).to_vec();
    if let Some(etm) = etm {
        values.extend(etm.score_linked(source, target, links)?.to_array());
    }
    Ok(values)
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
    /// `links` are those of [`Translator::align`](crate::Translator::align) for `source` and `target`.
    pub fn score(&self, source: &str, target: &str, links: &[Link], score: f64) -> Result<f64> {
        Ok(dot(&self.weights, &features(Some(&self.etm), source, target, Links::Spans(links), score)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::etm::tools::{Tokenization, Trainer};

    #[test]
    fn the_new_score_is_the_weighted_sum_and_prefers_the_trained_word() {
        let folder = tempfile::tempdir().unwrap();
        let (etm, weights) = (folder.path().join("etm"), folder.path().join("weights"));
        let links = [(0..3, 0..3), (4..9, 4..10)].map(|(source, target)| Link { source, target });
        let mut trainer = Trainer::new(Tokenization::Raw);
        trainer.add("the valve", "das Ventil", Links::Spans(&links)).unwrap();
        trainer.write(&etm).unwrap();
        Weights::new([("score", 1.0), ("words", 0.25), ("edtm", 0.5)]).write(&weights).unwrap();

        let reranker = Reranker::open(&etm, &weights).unwrap();
        let score = |target, score| reranker.score("The valve.", target, &links, score).unwrap();
        let edtm = reranker.etm.score("the valve .", "das ventil .", &[(0, 0), (1, 1)]).unwrap().edtm;
        assert!((score("Das Ventil.", -0.3) - (-0.3 + 0.25 * 2.0 + 0.5 * edtm)).abs() < 1e-12);
        assert!(score("Das Ventil.", -0.3) > score("Das Klappe.", -0.2));
    }
}
