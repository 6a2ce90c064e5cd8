//! The check that a GPU passes on loading: all that a term asks of the model, compared with f32 on the CPU.
//!
//! Both read the same given tokens, so a near tie between two wordings cannot fail it.

use super::decoder::Decoder;
use super::eam::EamGraphs;
use super::focus::{Aligner, Focus};
use super::graphs::Graphs;
use super::slotted::RUNS_BEFORE_CAPTURE;
use super::state::State;
use crate::Result;
use crate::error::ensure;
use crate::model::{Manifest, Tokenizers};
use crate::search::{Model, Rows, Scores};
use crate::subwords::Token;

/// Of two lengths, so that one is padded. The model is made to copy them, which it can in any language.
const SENTENCES: [&str; 2] = ["Aquapress 12, Oslo.", "Maria Berg, Lisbon: 450 Aquapress X200 (2019)."];
const TERM: &str = "Aquapress";
const TOP: usize = 4;
/// The runs of a shape up to its capture, and two replays.
const RUNS: usize = RUNS_BEFORE_CAPTURE + 3;

/// How far a log-probability and an alignment weight may be off. `scripts/half_precision.py` shows that rounding to
/// f16 stays well within these.
const SCORE_TOLERANCE: f32 = 0.25;
const ALIGNMENT_TOLERANCE: f32 = 0.05;

pub struct Probe<'a> {
    sources: Vec<Vec<Token>>,
    targets: Vec<Vec<Token>>,
    term: Vec<Token>,
    focus: Focus<'a>,
}

impl<'a> Probe<'a> {
    pub fn new(manifest: &Manifest, tokenizers: &Tokenizers, eam: Option<&'a EamGraphs>) -> Result<Self> {
        let (pair, mut sources, mut targets) = (&manifest.pairs[0], Vec::new(), Vec::new());
        for text in SENTENCES {
            let mut source = tokenizers.source.encode(text)?.tokens;
            source.truncate(manifest.longest_source());
            sources.push([&pair.source_prefix[..], &source, &[manifest.tokens.end]].concat());
            targets.push([&[pair.start][..], &tokenizers.target.encode(text)?.tokens].concat());
        }
        let foreseen = eam.map_or_else(|| Aligner::Heads(manifest.alignment.output.clone()), Aligner::Eam);
        let focus = Focus::on([foreseen, Aligner::Heads(manifest.alignment.input.clone())]);
        Ok(Self { sources, targets, term: tokenizers.target.encode(TERM)?.tokens, focus })
    }

    /// The scores of each step. Between them they take every graph through a plain run, its capture and a replay.
    pub fn run(&self, graphs: &Graphs) -> Result<Vec<Scores>> {
        let (mut decoder, mut all) = (Decoder::new(graphs, self.focus.clone(), |_| ()), Vec::new());
        let mut states = decoder.encode(&Vec::from_iter(self.sources.iter().map(Vec::as_slice)))?;
        // The short one is dropped first, so that the other moves from its place beside it to a slot of its own.
        for position in 0..2 * RUNS {
            states.drain(..usize::from(position == RUNS));
            all.push(self.step(&mut decoder, &mut states, position)?);
        }
        drop(states);
        // The encoder too is captured once a shape recurs. Each run has another text, which a replay must read.
        for run in 0..RUNS {
            let source = &self.sources[0][run.min(self.sources[0].len() - 1)..];
            let mut states = decoder.encode(&[source])?;
            all.push(self.step(&mut decoder, &mut states, 0)?);
        }
        Ok(all)
    }

    /// Each sentence gets a row for its text, and one that begins the term instead.
    fn step(&self, decoder: &mut Decoder, states: &mut [State], position: usize) -> Result<Scores> {
        let (mut rows, mut scores) = (Rows::scored(TOP), Scores::default());
        let targets = &self.targets[self.targets.len() - states.len()..];
        for (state, target) in states.iter_mut().zip(targets) {
            if position > 0 {
                rows.push(decoder.extend(state, self.term[0]), self.term.clone(), true);
            }
            *state = decoder.extend(state, target[position.min(target.len() - 1)]);
            rows.push(state.clone(), self.term.clone(), false);
        }
        decoder.step(&rows, &mut scores).map(|()| scores)
    }
}

/// Says how close `found` is to `expected`, and fails if it is not close enough.
pub fn compare(found: &[Scores], expected: &[Scores]) -> Result<String> {
    let largest = |tables: &[fn(&Scores) -> &[f32]]| {
        let pairs = found.iter().zip(expected).flat_map(|(found, expected)| {
            tables.iter().flat_map(move |table| table(found).iter().zip(table(expected)))
        });
        // In this order a value that is no number is the largest.
        pairs.map(|(found, expected)| (found - expected).abs()).max_by(f32::total_cmp).unwrap_or(0.0)
    };
    let scores = largest(&[|scores| &scores.top_scores, |scores| &scores.asked_scores]);
    let alignments = largest(&[|scores| &scores.alignments]);
    let summary = format!("scores are off by {scores:.3} at most, and alignments by {alignments:.3}");
    ensure!(scores <= SCORE_TOLERANCE && alignments <= ALIGNMENT_TOLERANCE, DeviceUnavailable, "{summary}");
    let keeps_best = found.iter().zip(expected).all(|(found, expected)| {
        let mut rows = found.top_tokens.chunks(TOP).zip(expected.top_tokens.chunks(TOP));
        rows.all(|(found, expected)| found.contains(&expected[0]))
    });
    ensure!(keeps_best, DeviceUnavailable, "it finds other tokens likeliest");
    Ok(summary)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_passes_and_any_wrong_table_fails() {
        let outcome = |change: fn(&mut Scores)| {
            let [mut found, expected] = [(); 2].map(|()| {
                let mut scores = Scores::default();
                (scores.top_tokens, scores.top_scores) = (vec![7, 8, 9, 10], vec![-0.7, -0.72, -5.0, -6.0]);
                (scores.asked_scores, scores.alignments) = (vec![-12.0], vec![0.25, 0.75]);
                scores
            });
            change(&mut found);
            compare(&[found], &[expected]).is_ok()
        };
        assert!(outcome(
            |scores| (scores.top_tokens, scores.asked_scores) = (vec![8, 7, 9, 11], vec![-12.06])
        ));
        assert!(!outcome(|scores| scores.top_tokens[0] = 0));
        assert!(!outcome(|scores| scores.top_scores[2] = -7.0));
        assert!(!outcome(|scores| scores.asked_scores[0] = -f32::NAN));
        assert!(!outcome(|scores| scores.alignments.reverse()));
    }
}
