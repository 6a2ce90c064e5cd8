//! What an attempt at a sentence comes to.

use std::sync::Arc;

use super::terms::own_noun::OwnNoun;
use crate::check::{Finding, Place, WordAlignment};
use crate::search::Repeats;
use crate::text::offsets::OffsetMap;
use crate::text::span::{Source, Span, Target};
use crate::{Link, WarningCode};

#[derive(Default)]
pub struct Outcome {
    /// The best first.
    pub ranked: Vec<Rendered>,
    pub clues: Clues,
}

/// What the remedies know of the best translation besides its findings.
#[derive(Clone, Default)]
pub struct Clues {
    /// The terms that have taken the place of the model's own nouns.
    pub swapped: Vec<usize>,
    /// A term, a mask or a stand-in that the model has written too often.
    pub repeated: Option<Repeats>,
    /// The example that it has followed too far.
    pub followed: Option<usize>,
    /// Of a draft that lacks a term: the noun that it has for each such term, if it has one for all.
    pub own_nouns: Vec<OwnNoun>,
    /// Of one that has those: its alignment and its text, if it still lacks its form of address.
    pub unaddressed: Option<Arc<(WordAlignment, String)>>,
    /// Of the same: the terms whose source it renders as an adjective.
    pub adjectives: Vec<usize>,
}

impl Outcome {
    pub fn best(&self) -> &Rendered {
        &self.ranked[0]
    }

    /// How many bytes the faults of the best translation spoil.
    pub fn harm(&self) -> usize {
        let of_findings: usize = self.best().findings.iter().map(|finding| finding.harm).sum();
        of_findings + usize::from(self.clues.repeated.is_some())
    }
}

/// One translation of one sentence.
#[derive(Clone, Debug, Default)]
pub struct Rendered {
    pub text: String,
    /// The mean of the tokens' scores, and how many they are.
    pub score: f32,
    pub tokens: usize,
    /// For each of the sentence's terms.
    pub written: Vec<Option<Place>>,
    pub findings: Vec<Finding>,
    pub confidence: f32,
    /// The message of a warning that it gets if it has no other.
    pub doubt: Option<String>,
    /// What the confidence was computed from.
    pub evidence: Vec<f32>,
    /// Filled in only where they are needed.
    pub links: Vec<Link>,
}

impl Rendered {
    pub fn findings_of(&self, code: WarningCode) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.code == code)
    }

    pub fn has(&self, code: WarningCode) -> bool {
        self.findings_of(code).next().is_some()
    }

    /// Where the terms and the kept text stand.
    pub fn term_spans(&self) -> impl Iterator<Item = Span<Target>> {
        self.written.iter().flatten().map(|place| place.span)
    }

    pub fn is_in_term(&self, span: Span<Target>) -> bool {
        self.term_spans().any(|term| term.overlaps(span))
    }

    /// Takes on the text that [`OffsetMap::replacing`] has made of its own, and moves its spans along.
    pub fn rewrite(&mut self, text: String, map: &OffsetMap) {
        let written = self.written.iter_mut().flatten().map(|place| &mut place.span);
        for span in written.chain(self.findings.iter_mut().filter_map(|finding| finding.target.as_mut())) {
            *span = map.to_plain(span.range()).into();
        }
        self.text = text;
    }

    /// The translation of a sentence, from those of its two parts. `gap` is the white space between them.
    fn joined(parts: [(Span<Source>, &Self); 2], gap: &str) -> Self {
        let doubt = parts.iter().find_map(|(_, part)| part.doubt.clone());
        let mut whole = Self { doubt, evidence: parts[1].1.evidence.clone(), ..Self::default() };
        for ((source, part), gap) in parts.into_iter().zip([gap, ""]) {
            let target = Span::new(whole.text.len(), whole.text.len() + part.text.len());
            let moved = |place: Place| Place { span: place.span.placed_at(target.start), ..place };
            whole.written.extend(part.written.iter().map(|place| place.map(moved)));
            whole.findings.extend(part.findings.iter().map(|finding| finding.clone().within(source, target)));
            whole.text.extend([&part.text, gap]);
            whole.score += part.score * part.tokens as f32;
            whole.confidence += part.confidence * part.tokens as f32;
            whole.tokens += part.tokens;
        }
        let tokens = whole.tokens.max(1) as f32;
        Self { score: whole.score / tokens, confidence: whole.confidence / tokens, ..whole }
    }
}

/// The best translations of a sentence, from those of its two parts. `gap` gives the white space after the first.
pub fn joined<'g>(
    [(left, lefts), (right, rights)]: [(Span<Source>, &[Rendered]); 2],
    gap: impl Fn(&str) -> &'g str,
) -> Vec<Rendered> {
    let pairs =
        lefts.iter().flat_map(|first| rights.iter().map(move |second| [(left, first), (right, second)]));
    let mut ranked = Vec::from_iter(pairs.map(|pair| Rendered::joined(pair, gap(&pair[0].1.text))));
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    ranked.truncate(lefts.len().max(rights.len()));
    ranked
}
