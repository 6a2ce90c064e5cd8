//! A model that replays given translations byte by byte, in whatever tokens its vocabulary has.

use std::ops::Range;
use std::sync::Arc;

use serde_json::json;

use super::super::scripted::{END, planned};
use crate::model::eam::Side;
use crate::search::{Model, Needs, Rows, Scores};
use crate::subwords::{Subwords, Token};
use crate::translator::assemble::assemble;
use crate::translator::direction::Direction;
use crate::translator::loaded::Pace;
use crate::translator::runner::Runner;
use crate::translator::schedule;
use crate::{Device, Request, Result, SentencePair, Translation};

/// A unigram vocabulary like SentencePiece's with byte fallback: it reads NFKC, and spells in bytes what it lacks.
pub fn vocabulary(scored: impl IntoIterator<Item = (String, f64)>) -> Subwords {
    let bytes = (0..=u8::MAX).map(|byte| format!("<0x{byte:02X}>"));
    let unscored = [" </s>", " <unk>", " <s>"].map(String::from).into_iter().chain(bytes);
    let scored = scored.into_iter().map(|piece| json!(piece));
    let pieces = Vec::from_iter(unscored.map(|piece| json!([piece, null])).chain(scored));
    let definition = json!({
        "normalizer": {"type": "NFKC"}, "pre_tokenizer": {"type": "Metaspace", "replacement": "▁"},
        "byte_level": false, "unknown": 1, "banned": [], "size": pieces.len(), "pieces": pieces,
    });
    Subwords::new(serde_json::from_value(definition).unwrap(), END).unwrap()
}

pub struct Replay<'a> {
    pub words: &'a Subwords,
    /// A part of a source, and a translation of the sentence that has it. Each is less likely than the one before.
    pub script: &'a [(&'a str, &'a str)],
    /// Phrases that translate each other. All else is aligned in its order.
    pub links: &'a [(&'a str, &'a str)],
}

impl Replay<'_> {
    pub fn translate(&self, request: &Request) -> Translation {
        let profile = Arc::default();
        let plan = planned(request, self.words, &profile);
        let found = schedule::translate(self, [&plan].into_iter());
        assemble(&plan, &found.into_iter().collect::<Result<Vec<_>>>().unwrap()).unwrap()
    }

    /// The tokens that spell some of the first `phrase`.
    fn positions(&self, tokens: &[Token], phrase: &str) -> Option<Range<usize>> {
        let length = |count: usize| self.words.vocabulary().spell(&tokens[..count]).len();
        let start = memchr::memmem::find(&self.words.vocabulary().spell(tokens), phrase.as_bytes())?;
        let first = (0..tokens.len()).find(|&at| length(at + 1) > start)?;
        Some(first..(first..=tokens.len()).find(|&at| length(at) >= start + phrase.len())?)
    }
}

impl Runner for Replay<'_> {
    fn decoder(&self, _: Direction, needs: Needs) -> Result<impl Model> {
        Ok(Decoder(self, needs.aligners.into_iter().map(|(_, side)| side).collect()))
    }

    fn score(&self, _: SentencePair) -> Result<Vec<f32>> {
        Ok(vec![0.0])
    }

    fn lexicons(&self) -> &crate::model::Lexicons {
        &crate::translator::tests::scripted::LEXICONS
    }

    fn pace(&self) -> Pace {
        Pace { workers: 1, batch_size: 1, is_exact: false, is_narrow: false }
    }

    fn device(&self) -> Device {
        Device::Cpu
    }
}

struct Decoder<'m>(&'m Replay<'m>, Vec<Side>);

struct Source {
    length: usize,
    targets: Vec<String>,
    /// The positions of each linked phrase, and its translation.
    links: Vec<(Range<usize>, String)>,
}

impl Source {
    /// The longest token that goes on with a target is the likeliest.
    fn scores(&self, words: &Subwords, written: &[u8]) -> Vec<f32> {
        let vocabulary = words.vocabulary();
        let mut weights = Vec::from_iter(vocabulary.tokens().map(|_| 1e-12_f32));
        weights[END as usize] = 1e-8;
        for (nth, target) in (0..).zip(&self.targets) {
            let Some(rest) = target.as_bytes().strip_prefix(written) else { continue };
            let text = |token: &Token| vocabulary.text(*token);
            let fitting =
                vocabulary.tokens().filter(|token| !text(token).is_empty() && rest.starts_with(text(token)));
            let mut fitting = Vec::from_iter(fitting.chain(rest.is_empty().then_some(END)));
            fitting.sort_by_key(|token| text(token).len());
            for (rank, token) in (0..).zip(fitting.into_iter().rev()) {
                weights[token as usize] += 0.02_f32.powi(nth) * 0.01_f32.powi(rank);
            }
        }
        let total: f32 = weights.iter().sum();
        weights.into_iter().map(|weight| (weight / total).ln()).collect()
    }

    /// The positions that the last bytes translate. One may stand several times, for more weight.
    fn aligned(&self, written: &[u8], last: usize) -> Vec<usize> {
        let Some(target) = self.targets.iter().find(|target| target.as_bytes().starts_with(written)) else {
            return vec![self.length - 1];
        };
        let is_in = |phrase: &str| {
            target
                .find(phrase)
                .is_some_and(|at| at < written.len() && written.len() - last < at + phrase.len())
        };
        if let Some((positions, _)) = self.links.iter().find(|(_, phrase)| is_in(phrase)) {
            return positions.clone().collect();
        }
        let free = (1..self.length - 1).filter(|at| self.links.iter().all(|(own, _)| !own.contains(at)));
        let free = Vec::from_iter(free);
        let in_order = free.get(free.len() * written.len() / (target.len() + 1)).unwrap_or(&0);
        [vec![*in_order; free.len().max(1)], free.clone()].concat()
    }
}

impl Model for Decoder<'_> {
    /// With the bytes so far, and how many the last token has.
    type State = (Arc<Source>, Vec<u8>, usize);

    fn encode(&mut self, sources: &[&[Token]]) -> Result<Vec<Self::State>> {
        let model = self.0;
        let states = sources.iter().map(|source| {
            let own = model.script.iter().filter(|(part, _)| model.positions(source, part).is_some());
            let links = model
                .links
                .iter()
                .filter_map(|&(own, other)| Some((model.positions(source, own)?, other.into())));
            let targets = own.map(|(_, target)| format!(" {target}")).collect();
            (Arc::new(Source { length: source.len(), targets, links: links.collect() }), Vec::new(), 0)
        });
        Ok(states.collect())
    }

    fn extend(&mut self, (source, written, _): &Self::State, token: Token) -> Self::State {
        let text = self.0.words.vocabulary().text(token);
        (source.clone(), [written, text].concat(), text.len())
    }

    fn step(&mut self, rows: &Rows<Self::State>, scores: &mut Scores) -> Result<()> {
        let vocabulary = self.0.words.vocabulary();
        scores.reset(rows.len(), self.1.len());
        let asked_width = rows.iter().map(|row| row.asked.len()).max().unwrap();
        let source_width = rows.iter().map(|row| row.state.0.length).max().unwrap();
        for row in rows.iter() {
            let (source, written, last) = row.state;
            let own = source.scores(self.0.words, written);
            scores.push_best(&own, rows.top(), |token| !(row.word_end && vocabulary.joins(token)));
            scores.push_asked(&own, row.asked, asked_width);
            let next = vocabulary.text((0..).zip(&own).max_by(|a, b| a.1.total_cmp(b.1)).unwrap().0);
            for side in &self.1 {
                let aligned = match side {
                    Side::Output => source.aligned(&[&written[..], next].concat(), next.len()),
                    Side::Input => source.aligned(written, *last),
                };
                let weight = |at| {
                    aligned.iter().filter(|&&own| own == at).count() as f32 * 0.99 / aligned.len() as f32
                        + 1e-5
                };
                scores.alignments.extend((0..source_width).map(weight));
            }
        }
        Ok(())
    }
}
