//! How the words of a translation relate to those of its source, by the attention that the search has kept.
//!
//! It is rougher than the links of the EAM, but needs no further pass of the model.

use std::ops::Range;

use super::plan::{Plan, Sentence};
use super::rendered::{Rendered, overlap};
use super::sentence_term::SentenceTerm;
use super::task::Prepared;
use crate::align::links::bare_words;
use crate::search::Output;
use crate::subwords::Encoded;

/// How far from the last token the next may be found. An unknown token or a space lies between.
const LONGEST_SKIP: usize = 8;

pub struct SourceWord {
    pub span: Range<usize>,
    /// The attention that it has had from all target tokens.
    pub coverage: f32,
    /// Whether it is part of a term or of kept text.
    pub is_term: bool,
}

pub struct TargetWord {
    pub span: Range<usize>,
    /// The source word that it attends to most, and how much.
    pub source: Option<usize>,
    pub attention: f32,
    /// The attention of its tokens on each source word: the most that one of them gives it.
    shares: Vec<f32>,
    /// The sum of its tokens' scores.
    pub score: f32,
    pub is_term: bool,
}

/// Punctuation is left out on both sides.
pub struct WordAlignment {
    pub source: Vec<SourceWord>,
    pub target: Vec<TargetWord>,
}

fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    bare_words(text).into_iter().filter(|word| text[word.clone()].starts_with(char::is_alphanumeric))
}

impl WordAlignment {
    pub fn new(
        plan: &Plan,
        sentence: &Sentence,
        prepared: &Prepared,
        output: &Output,
        rendered: &Rendered,
    ) -> Self {
        let spans = Vec::from_iter(words(plan.source(sentence)));
        let positions = Vec::from_iter(spans.iter().map(|span| prepared.positions(span)));
        let on = |token: usize, word: usize| {
            output.traces[token].attention[positions[word].clone()].iter().sum::<f32>()
        };
        let source = spans.iter().enumerate().map(|(word, span)| SourceWord {
            span: span.clone(),
            coverage: (0..output.tokens.len()).map(|token| on(token, word)).sum(),
            is_term: false,
        });
        let has_draft = sentence.terms.iter().any(SentenceTerm::is_drafted);
        let located = locate_tokens(plan, prepared, output, rendered);
        let target = words(&rendered.text).map(|span| {
            let tokens = located.covering(&span);
            let shares =
                (0..spans.len()).map(|word| (word, tokens.clone().map(|token| on(token, word)).sum::<f32>()));
            let best = shares.max_by(|a, b| a.1.total_cmp(&b.1));
            TargetWord {
                source: best.map(|(word, _)| word),
                attention: best.map_or(0.0, |(_, sum)| sum / tokens.len().max(1) as f32),
                shares: (0..spans.len())
                    .filter(|_| has_draft)
                    .map(|word| tokens.clone().map(|token| on(token, word)).fold(0.0, f32::max))
                    .collect(),
                score: output.traces[tokens].iter().map(|trace| trace.score).sum(),
                is_term: false,
                span,
            }
        });
        let mut alignment = Self { source: source.collect(), target: target.collect() };
        alignment.mark_terms(sentence, rendered);
        alignment
    }

    /// The target word that attends most to some bytes of the source, and how much.
    pub fn translation_of(&self, source: &Range<usize>) -> Option<(&Range<usize>, f32)> {
        let shares =
            self.target.iter().map(|word| (&word.span, self.share(&word.span, |own| overlap(own, source))));
        shares.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Marks the words of each term that has been written, on both sides.
    pub fn mark_terms(&mut self, sentence: &Sentence, rendered: &Rendered) {
        for (term, written) in sentence.terms.iter().zip(&rendered.written) {
            let Some((_, span)) = written else { continue };
            self.source
                .iter_mut()
                .for_each(|word| word.is_term |= overlap(&sentence.local(term), &word.span));
            self.target.iter_mut().for_each(|word| word.is_term |= overlap(span, &word.span));
        }
    }

    /// The most attention that a word at `span` of a draft gives to the `chosen` source words.
    pub fn share(&self, span: &Range<usize>, chosen: impl Fn(&Range<usize>) -> bool) -> f32 {
        let on_chosen = |word: &TargetWord| {
            word.shares
                .iter()
                .zip(&self.source)
                .filter(|(_, source)| chosen(&source.span))
                .map(|(share, _)| share)
                .sum()
        };
        self.target.iter().filter(|word| overlap(&word.span, span)).map(on_chosen).fold(0.0, f32::max)
    }

    pub fn source_of(&self, word: &TargetWord) -> Option<&Range<usize>> {
        word.source.map(|nth| &self.source[nth].span)
    }
}

/// The bytes of the text that each token has become. All tokens of a term have the whole term.
fn locate_tokens(plan: &Plan, prepared: &Prepared, output: &Output, rendered: &Rendered) -> Encoded {
    let (text, mut spans, mut at) = (rendered.text.as_bytes(), Vec::new(), 0);
    for (position, placement) in output.parts() {
        let term =
            placement.and_then(|placement| rendered.written[prepared.terms[placement.constraint]].clone());
        let piece = plan.direction.writer.vocabulary().text(output.tokens[position]).trim_ascii();
        let own = || (at..text.len().min(at + LONGEST_SKIP)).find(|&start| text[start..].starts_with(piece));
        let span = term
            .map(|(_, span)| span)
            .or_else(|| own().map(|start| start..start + piece.len()))
            .unwrap_or(at..at);
        at = at.max(span.end);
        spans.resize(placement.map_or(position + 1, |placement| placement.tokens.end), span);
    }
    Encoded { tokens: output.tokens.clone(), spans }
}
