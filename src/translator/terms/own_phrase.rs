//! Finds the words that a draft has in the place of a term, by its attention.

use super::own_noun::{OwnNoun, Role};
use super::term::SentenceTerm;
use crate::check::WordAlignment;
use crate::language::analysis::Analyser;
use crate::language::features::values::Definite;
use crate::language::grammar::PartOfSpeech;
use crate::text::span::{Source, Span, Target};
use crate::translator::attempt::Attempt;
use crate::translator::outcome::Rendered;

/// The noun that translates the source of the `nth` term, with the words that belong to it.
pub fn own_noun(
    attempt: &Attempt,
    alignment: &WordAlignment,
    nth: usize,
    draft: &Rendered,
) -> Option<OwnNoun> {
    let (term, text, language) = (&attempt.terms[nth], &draft.text[..], attempt.plan.target_language);
    term.drafted()?.paradigms.first().filter(|(_, own)| own.part_of_speech == PartOfSpeech::Noun)?;
    let is_content = |word: &Span<Target>| {
        let own = text[*word].to_lowercase();
        language.is_content_word(&own) && !language.is_determiner(&own) && !language.is_preposition(&own)
    };
    let words = alignment.target.iter().enumerate().filter(|(_, word)| is_content(&word.span));
    let words = words.map(|(nth, _)| nth).collect();
    let (span, role) =
        Draft { attempt, analyser: attempt.plan.analyser()?, alignment, term, text, words }.own_noun()?;
    let is_joined = text[..span.start].ends_with('-') || text[span.end..].starts_with('-');
    let is_one_phrase = text[span].chars().all(|c| c.is_alphabetic() || " -'’".contains(c));
    (is_one_phrase && !is_joined && !draft.is_in_term(span)).then_some(OwnNoun { term: nth, span, role })
}

/// Whether a noun has its article as an ending, and so is no bare attribute.
fn has_article(analyser: Analyser, noun: &str) -> bool {
    let mut readings =
        [false, true].into_iter().flat_map(|is_plural| analyser.noun_readings(noun, is_plural, true));
    readings.any(|(_, cells)| cells.iter().all(|cell| cell.has(Definite)))
}

/// A draft, as it concerns one term.
struct Draft<'a> {
    attempt: &'a Attempt<'a>,
    analyser: Analyser<'a>,
    alignment: &'a WordAlignment,
    term: &'a SentenceTerm,
    text: &'a str,
    /// The numbers of its content words in the alignment. The methods take places in this list.
    words: Vec<usize>,
}

impl Draft<'_> {
    fn span(&self, word: usize) -> Span<Target> {
        self.alignment.target[self.words[word]].span
    }

    fn share(&self, word: usize, of: Span<Source>) -> f32 {
        let shares = self.alignment.target[self.words[word]].shares.iter().zip(&self.alignment.source);
        shares.filter(|(_, source)| source.span.overlaps(of)).map(|(share, _)| share).sum()
    }

    fn best_for(&self, of: Span<Source>, least: f32) -> Option<usize> {
        let shares = (0..self.words.len()).map(|word| (word, self.share(word, of)));
        shares.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, share)| share >= least).map(|(word, _)| word)
    }

    fn content_of_source(&self) -> impl Iterator<Item = Span<Source>> {
        let (language, source) = (self.attempt.plan.source_language, self.attempt.source());
        self.alignment
            .source
            .iter()
            .map(|word| word.span)
            .filter(move |&word| language.is_content_word(&source[word]))
    }

    fn is_beside_term(&self, other: Span<Source>) -> bool {
        let between = self.term.span.end.min(other.end)..self.term.span.start.max(other.start);
        matches!(self.attempt.source().get(between), Some(" " | "-"))
    }

    /// The other words of the source that have no better translation than this word.
    fn rivals(&self, word: usize) -> Vec<Span<Source>> {
        let least = &self.attempt.profile().review;
        let is_rival = |&other: &Span<Source>| {
            let share = self.share(word, other);
            let may_be_part =
                self.attempt.plan.target_language.closes_compounds() && self.is_beside_term(other);
            share
                >= if may_be_part {
                    least.partial_share
                } else {
                    least.own_word_share.min(self.share(word, self.term.span))
                }
                && self.best_for(other, least.partial_share) == Some(word)
        };
        let others =
            self.alignment.source.iter().map(|own| own.span).filter(|own| !own.overlaps(self.term.span));
        let (language, source) = (self.attempt.plan.source_language, self.attempt.source());
        others.filter(is_rival).filter(|&other| language.is_content_word(&source[other])).collect()
    }

    /// The words between a content word and the next.
    fn link_after(&self, word: usize) -> &str {
        self.text[self.span(word).end..self.span(word + 1).start].trim()
    }

    /// Whether a word beside those that translate the term does so too.
    fn belongs(&self, word: usize, link: &str) -> bool {
        let (plan, own) = (self.attempt.plan, &self.text[self.span(word)]);
        let is_linked = link.split(' ').next().is_some_and(|first| {
            first.is_empty() || first == "-" || plan.target_language.is_preposition(first)
        });
        let is_phrase = self.attempt.source()[self.term.span].contains([' ', '-']);
        let is_nominal =
            is_phrase || !link.is_empty() || self.analyser.lexicon.is_none() || self.analyser.is_nominal(own);
        self.share(word, self.term.span) >= self.attempt.profile().review.partial_share
            && is_linked
            && is_nominal
            && self.rivals(word).is_empty()
    }

    fn own_noun(&self) -> Option<(Span<Target>, Role)> {
        let least = &self.attempt.profile().review;
        let is_surely_own = |&word: &usize| {
            let own = &self.alignment.target[self.words[word]];
            self.share(word, self.term.span) >= least.own_word_share
                || own.source.is_some_and(|source| source.overlaps(self.term.span))
                    && self.analyser.is_nominal(&self.text[own.span])
        };
        let best = self.best_for(self.term.span, least.partial_share).filter(is_surely_own)?;
        let rivals = self.rivals(best);
        if !rivals.is_empty() {
            return Some((self.span(best), self.part_of_compound(&rivals)?));
        }
        let first = (0..best)
            .rev()
            .take_while(|&word| self.belongs(word, self.link_after(word)))
            .last()
            .unwrap_or(best);
        let later =
            (best + 1..self.words.len()).take_while(|&word| self.belongs(word, self.link_after(word - 1)));
        let last = later.last().unwrap_or(best);
        let span = self.span(first).through(self.span(last));
        let mut parts = self.content_of_source().filter(|word| word.overlaps(self.term.span));
        let elsewhere = parts.find_map(|word| {
            let own = self.best_for(word, least.own_word_share);
            own.filter(|own| !(first..=last).contains(own) && self.rivals(*own).is_empty())
        });
        match elsewhere {
            Some(other) => self.divided(first.min(other), last.max(other)),
            None => Some((span, if self.is_attribute(first) { Role::Attribute } else { Role::Whole })),
        }
    }

    fn part_of_compound(&self, rivals: &[Span<Source>]) -> Option<Role> {
        let closes_compounds = self.attempt.plan.target_language.closes_compounds();
        // `the price of gas` is `der Gaspreis`.
        if let [rival] = rivals
            && let Some(link) = self.attempt.source().get(self.term.span.end..rival.start)
            && self.attempt.plan.source_language.is_preposition(link.trim())
        {
            return closes_compounds.then_some(Role::LastPart);
        }
        let is_compound = closes_compounds && rivals.iter().any(|&rival| self.is_beside_term(rival));
        match rivals.iter().filter(|rival| rival.start < self.term.span.start).count() {
            0 if is_compound => Some(Role::FirstPart),
            before if is_compound && before == rivals.len() => Some(Role::LastPart),
            _ => None,
        }
    }

    /// A term of several words, if only adjectives stand between its `head` and its `complement`.
    fn divided(&self, head: usize, complement: usize) -> Option<(Span<Target>, Role)> {
        let language = self.attempt.plan.target_language;
        let adjectives = complement - head - 1;
        let is_divided = (1..=2).contains(&adjectives)
            && !language.closes_compounds()
            && (head..complement - 1).all(|word| self.link_after(word).is_empty())
            && language.is_preposition(self.link_after(complement - 1).split(' ').next()?);
        is_divided.then(|| (self.span(head).through(self.span(complement)), Role::Divided { adjectives }))
    }

    /// Whether a word follows the noun that the term's source modifies, with nothing that links the two.
    fn is_attribute(&self, word: usize) -> bool {
        let is_linked_otherwise = self.analyser.morphology.attribute_link().is_none();
        let mut later = self.content_of_source().filter(|other| other.start >= self.term.span.end);
        let head = later.next().filter(|&next| self.is_beside_term(next));
        let least = self.attempt.profile().review.partial_share;
        let follows = |head| {
            let mut before = (word.saturating_sub(3)..word).rev();
            before.any(|other| self.share(other, head) >= least)
        };
        // In `groupe de haut niveau`, the word before is its own adjective.
        let has_adjective = || {
            let mut earlier = self.content_of_source().filter(|other| other.end <= self.term.span.start);
            earlier.any(|other| self.is_beside_term(other) && self.best_for(other, least) == Some(word - 1))
        };
        !is_linked_otherwise
            && word > 0
            && !has_adjective()
            && self.link_after(word - 1).is_empty()
            && self.term.drafted().is_some_and(|own| own.usage.may_modify && !own.is_plural)
            && head.is_some_and(follows)
            && !has_article(self.analyser, &self.text[self.span(word)])
    }
}
