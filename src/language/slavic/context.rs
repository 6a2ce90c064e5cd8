//! What the words before a noun say of its case and its number, where its form serves for several.

use super::tables::{CASES, EVERY_GENDER, Slavic};
use crate::features;
use crate::language::dictionary::{Dictionary, folded};
use crate::language::features::Features;
use crate::language::features::values::*;
use crate::language::letters::capitalised;
use crate::language::morphology::{Governed, Morphology, Paradigm, Site};

/// A word that takes a dative stands at most so many words before it.
const REACH_OF_DATIVE: usize = 4;

/// Keeps the readings that fit, unless none does: the clue was then not about this noun.
fn prefer(readings: &mut Vec<Features>, fits: impl Fn(Features) -> bool) -> bool {
    let any = readings.iter().any(|&own| fits(own));
    readings.retain(|&own| !any || fits(own));
    any
}

fn takes(preposition: Governed, features: Features) -> bool {
    preposition.iter().any(|(_, case)| features.includes(*case))
}

impl Slavic {
    pub(super) fn narrow_by_context(&self, readings: &mut Vec<Features>, noun: &Paradigm, site: Site) {
        let before = folded(site.before);
        let words = Vec::from_iter(
            before.split_whitespace().rev().map(|word| word.trim_start_matches(['(', '"', '„', '«'])),
        );
        let kind = Features { gender: noun.gender(), animacy: noun.animacy, ..Features::NONE };
        let agreeing = words.iter().take_while(|word| {
            self.is_modifier(site.dictionary, word)
                && prefer(readings, |own| self.agrees(word, own.with(kind)))
        });
        let rest = &words[agreeing.count()..];
        let previous = rest.first().copied().unwrap_or_default();

        let is_counted = site.is_plural && self.may_be_count(previous);
        if !(is_counted && prefer(readings, |own| own.has(Paucal))) {
            prefer(readings, |own| !own.has(Paucal));
        }
        let governor = if is_counted { rest.get(1).copied().unwrap_or_default() } else { previous };
        match self.governed(governor) {
            // Five things stand in the genitive after any preposition.
            Some(cases) => {
                _ = prefer(readings, |own| {
                    takes(cases, own) || is_counted && own.has(features![Genitive Plural])
                })
            }
            None => self.narrow_without_preposition(readings, rest),
        }
        prefer(readings, |own| own.has(Plural) == site.is_plural);
    }

    /// `words` are those before the noun's phrase, the nearest first.
    fn narrow_without_preposition(&self, readings: &mut Vec<Features>, words: &[&str]) {
        let previous = words.first().copied().unwrap_or_default();
        // A preposition reaches on through a list, and past a name or a number.
        let is_reached =
            self.tables.conjunctions.contains(previous) || !previous.chars().all(char::is_alphabetic);
        let may_have = |case: Features| {
            is_reached && words.iter().filter_map(|word| self.governed(word)).any(|cases| takes(cases, case))
        };
        let takes_dative =
            |word: &&str| self.tables.before_dative.words().any(|start| word.starts_with(start));
        if !may_have(Locative.into()) {
            prefer(readings, |own| !own.has(Locative));
        }
        // What a sentence begins with depends on the words after it.
        let may_be_dative = words.is_empty()
            || may_have(Dative.into())
            || words.iter().take(REACH_OF_DATIVE).any(takes_dative);
        if !may_be_dative {
            prefer(readings, |own| !own.has(Dative));
        }
    }

    /// Whether a word is an adjective or a pronoun in any form.
    fn is_modifier(&self, dictionary: Dictionary, word: &str) -> bool {
        let kinds =
            EVERY_GENDER.iter().map(|&gender| features![Singular].with(gender)).chain([features![Plural]]);
        let mut cells = kinds.flat_map(|kind| CASES.map(|case| kind.with(case)));
        self.tables.determiners.contains(word)
            || cells.any(|cell| self.adjective_in(dictionary, word, cell).is_some())
    }

    /// A placeholder may stand for a number.
    fn may_be_count(&self, word: &str) -> bool {
        self.tables.few.contains(word)
            || word.ends_with(|c: char| c.is_ascii_digit() || "}#".contains(c))
            || word.starts_with('%')
    }

    /// The form that a preposition demands, if the `written` one cannot follow it. A stand-in has then had one form
    /// for two cases, or the model has erred.
    pub(super) fn form_after_preposition(
        &self,
        noun: &Paradigm,
        written: &str,
        before: &str,
    ) -> Option<String> {
        let preposition = self.governed(&folded(&before[self.place_of_determiner(before)?]))?;
        let readings =
            Vec::from_iter(noun.cells.iter().filter(|cell| folded(&cell.text.value) == folded(written)));
        if readings.iter().any(|cell| takes(preposition, cell.features)) {
            return None;
        }
        let number = readings.first()?.features.number;
        let form = preposition.iter().find_map(|(_, case)| noun.text(Features { number, ..*case }))?;
        Some(if written.starts_with(char::is_uppercase) { capitalised(form) } else { form.to_owned() })
    }
}
