//! Finds where a translation has followed a fuzzy match too far, as over a new `not`.
//!
//! For each difference from the match, the model scores the translation once more, from the sentence with the
//! match's words put back in. A translation that has taken the difference in is much less likely then.

use std::ops::Range;

use super::adaptation::{Adapted, Difference, Kind, Word};
use super::examples::Pair;
use crate::align::forced;
use crate::check::Finding;
use crate::language::Language;
use crate::model::eam::Side;
use crate::search::{Model, Output};
use crate::subwords::{Encoded, Token};
use crate::text::span::Span;
use crate::translator::attempt::Attempt;
use crate::translator::plan::Plan;
use crate::{Result, WarningCode, memory};

/// A longer difference is too large to pass over.
const MOST_WORDS: usize = 4;
/// A shorter word of a translation is mostly an article or a preposition.
const SHORTEST_WORD: usize = 4;

/// An example that is much like the sentence.
#[derive(Clone)]
pub struct NearMatch {
    /// Among the examples.
    number: usize,
    /// As the model spells it.
    target: String,
    contrasts: Vec<Contrast>,
}

/// The example that a translation has followed too far, if any, and where.
#[derive(Default)]
pub struct Unadapted {
    pub example: Option<usize>,
    pub findings: Vec<Finding>,
}

/// The sentence with one difference from a match undone.
#[derive(Clone)]
struct Contrast {
    source: Vec<Token>,
    /// Whether the match has words there, and whether the sentence has.
    has_words: [bool; 2],
    kind: Kind,
    /// What it is if the translation suits this source as well.
    finding: Finding,
}

fn spelled(plan: &Plan, tokens: &[Token]) -> String {
    plan.direction.spell(tokens).to_lowercase()
}

impl NearMatch {
    /// The `sentence` has these `words` and `tokens`.
    pub fn new(
        plan: &Plan,
        (sentence, words, tokens): (&str, &[Word], &Encoded),
        (number, pair): (usize, &Pair),
        example: &Adapted,
    ) -> Option<Self> {
        let contrast = |Difference { words: [lost, new], kind }: &Difference| {
            let joined = |first: Range<usize>, last: Range<usize>| first.start..last.end;
            let old = example.words[lost.clone()].iter().map(|(span, _)| span.clone()).reduce(joined);
            let own = words[new.clone()].iter().map(|word| word.span.clone()).reduce(joined);
            let next =
                words.get(new.end).map_or(tokens.tokens.len(), |word| tokens.covering(&word.span).start);
            let put_back =
                old.as_ref().map_or(&[][..], |old| &example.source.tokens[example.source.covering(old)]);
            let mut source = tokens.tokens.clone();
            source.splice(
                own.as_ref().map_or(next..next, |own| tokens.covering(own)),
                put_back.iter().copied(),
            );
            let what = match (old.map(|old| &pair.source[old]), own.clone().map(|own| &sentence[own])) {
                (Some(old), Some(own)) => format!("has `{old:.80}` in place of `{own:.80}`"),
                (Some(old), None) => format!("has `{old:.80}` too"),
                (None, own) => format!("lacks `{:.80}`", own.unwrap_or_default()),
            };
            let finding =
                Finding::new(WarningCode::MatchNotAdapted, format!("it seems to follow a match that {what}"));
            Contrast {
                source,
                has_words: [!lost.is_empty(), !new.is_empty()],
                kind: *kind,
                finding: finding.in_source(own.map(Span::from)).harming(sentence.len()),
            }
        };
        let small = example.differences.iter().filter(|difference| {
            difference.kind == Kind::Order || difference.words.iter().all(|side| side.len() <= MOST_WORDS)
        });
        (pair.similarity(sentence) >= plan.direction.profile.memory.least_similarity).then(|| Self {
            number,
            target: spelled(plan, &Vec::from_iter(example.target.tokens.iter().map(|own| own.token))),
            contrasts: small.map(contrast).filter(|contrast| contrast.source != tokens.tokens).collect(),
        })
    }

    /// A new word of the sentence, if the translation has no word that the match's lacks, whatever the model thinks of
    /// that. In the place of another it may be a synonym, which a person must judge and no further search would mend, unless
    /// the translation has dropped a content word for it.
    fn unshown(&self, translation: &str, language: &dyn Language) -> Option<Finding> {
        let words = |text| str::split(text, |c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let mut stored = Vec::from_iter(words(&self.target));
        let is_stored =
            |word| stored.iter().position(|own| *own == word).map(|at| stored.swap_remove(at)).is_some();
        words(translation).all(is_stored).then_some(())?;
        let contrast = self.contrasts.iter().find(|own| own.has_words[1] && own.kind != Kind::Order)?;
        let finding = contrast.finding.clone();
        let has_dropped = stored.iter().any(|word| language.is_content_word(word))
            && self.contrasts.iter().all(|own| own.has_words[1]);
        let may_be_synonym = !has_dropped && self.contrasts.iter().any(|own| own.has_words[0]);
        Some(if may_be_synonym { finding.harming(0) } else { finding })
    }

    /// The contrasts that a translation's words leave in doubt. The model does not know a memory's own terms, so it is
    /// not asked if as many words have gone and come as there are differences.
    fn doubts(&self, translation: &str) -> impl Iterator<Item = &Contrast> {
        let words = |text| {
            str::split(text, |c: char| !c.is_alphanumeric())
                .filter(|word| word.chars().count() >= SHORTEST_WORD)
        };
        let mut novel = Vec::from_iter(words(translation));
        let gone = words(&self.target).filter(|word| {
            novel.iter().position(|own| own == word).map(|at| novel.swap_remove(at)).is_none()
        });
        let changed = [gone.count(), novel.len()];
        let is_short = [0, 1].map(|side| {
            changed[side]
                < self
                    .contrasts
                    .iter()
                    .filter(|contrast| contrast.has_words[side] && contrast.kind == Kind::Words)
                    .count()
        });
        self.contrasts.iter().filter(move |contrast| {
            contrast.kind != Kind::Words
                || [0, 1].iter().any(|&side| contrast.has_words[side] && is_short[side])
        })
    }
}

/// The differences that a translation of these `tokens` has passed over, in the match that it is most like.
pub fn check(
    decoder: &mut impl Model,
    attempt @ Attempt { plan, .. }: &Attempt,
    tokens: &[Token],
    matches: &[NearMatch],
    output: &Output,
) -> Result<Unadapted> {
    let (translation, pair) = (spelled(plan, &output.tokens), plan.direction.pair);
    let followed = matches.iter().rev().max_by_key(|near| memory::score(&near.target, &translation));
    let Some(followed) = followed else { return Ok(Unadapted::default()) };
    let fits = |contrast: &&Contrast| {
        contrast.source.len().max(output.tokens.len()) + pair.source_prefix.len() < plan.direction.positions
    };
    let doubts = Vec::from_iter(followed.doubts(&translation).filter(fits));
    let gains = gains(decoder, plan, tokens, &doubts, output)?;
    let is_passed_over = |(contrast, gain): &(&Contrast, f32)| {
        let may_be_synonym = contrast.has_words[0] && contrast.kind != Kind::Quantity;
        *gain < if may_be_synonym { 0.0 } else { attempt.profile().memory.least_gain }
    };
    let passed_over = doubts.into_iter().zip(gains).filter(is_passed_over);
    let mut findings = Vec::from_iter(passed_over.map(|(contrast, _)| contrast.finding.clone()));
    if findings.is_empty() {
        findings.extend(followed.unshown(&translation, plan.target_language));
    }
    let has_fault = findings.iter().any(|finding| finding.harm > 0);
    Ok(Unadapted { example: has_fault.then_some(followed.number), findings })
}

/// By how many nats a translation is likelier from the sentence's `tokens` than from each contrast.
fn gains(
    decoder: &mut impl Model,
    plan: &Plan,
    tokens: &[Token],
    contrasts: &[&Contrast],
    output: &Output,
) -> Result<Vec<f32>> {
    if contrasts.is_empty() {
        return Ok(Vec::new());
    }
    let sources = [tokens].into_iter().chain(contrasts.iter().map(|contrast| &contrast.source[..]));
    let pairs = Vec::from_iter(sources.map(|source| plan.direction.forced(source, &output.tokens)));
    let mut scores = Vec::new();
    forced::for_each(decoder, &Vec::from_iter(&pairs), 1, |nth, decoded| {
        let target = pairs[nth].target.iter().enumerate();
        scores.push(target.map(|(at, &token)| decoded.row(at, Side::Output).score(token)).sum::<f32>());
    })?;
    Ok(scores[1..].iter().map(|score| scores[0] - score).collect())
}
