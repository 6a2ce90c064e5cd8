//! A Romance language as a target.

use std::ops::Range;

use super::Romance;
use crate::language::concord::{Concord, Replacement, Words};
use crate::language::dictionary::{Rules, folded};
use crate::language::grammar::Gender;
use crate::language::grammar::PLURAL;
use crate::language::grammar::PartOfSpeech::{self, Adjective, Noun, Verb};
use crate::language::letters::capitalised;
use crate::language::morphology::{
    Exchange, Families, Governed, Morphology, Paradigm, Refit, StandIn, Target, listed_classes,
};
use crate::language::rows::{self, Row};

impl Romance {
    pub(super) fn may_be_infinitive(&self, word: &str) -> bool {
        self.tables.infinitives.words().any(|ending| word.ends_with(ending))
    }

    /// Whether the word in which a text ends may change with the next sound.
    pub(super) fn depends_on_sound(&self, before: &str) -> bool {
        let previous = folded(before.split_whitespace().next_back().unwrap_or_default());
        !previous.ends_with(char::is_alphabetic) || self.rows().any(|row| row.varies(&previous))
    }
}

impl Morphology for Romance {
    fn rules(&self) -> Rules {
        self.tables.rules
    }

    fn form_names(&self) -> &'static [&'static str] {
        &[PLURAL, "feminine", "present", "participle"]
    }

    fn parts_of_speech(&self, target: Target) -> Vec<PartOfSpeech> {
        let (first, rest) = target.split_first();
        let unknown: &[_] =
            if self.may_be_infinitive(first) { &[Noun, Adjective, Verb] } else { &[Noun, Adjective] };
        match listed_classes(target.dictionary, first, unknown) {
            _ if (self.tables.is_reflexive)(target.text) => vec![Verb],
            _ if self.is_function_word(&first.to_lowercase()) => Vec::new(),
            _ if !rest.is_empty() && self.stands_before_noun(first) => vec![Noun],
            classes => classes.into_iter().filter(|&class| rest.is_empty() || class != Adjective).collect(),
        }
    }

    fn noun(&self, target: Target) -> Option<Paradigm> {
        self.noun_phrase(target)
    }

    fn adjective(&self, target: Target) -> Option<Paradigm> {
        self.adjective_forms(target)
    }

    fn verb(&self, target: Target) -> Option<Paradigm> {
        (self.tables.conjugate)(target)
    }

    fn adjective_endings(&self) -> &'static [(&'static str, &'static str)] {
        self.tables.adjective_endings
    }

    fn agree_alike(&self, one: &Paradigm, other: &Paradigm, _: bool, before: &str) -> bool {
        one.gender() == other.gender() && (one.shape == other.shape || !self.depends_on_sound(before))
    }

    /// `à l'` becomes `au` before `palier`, and `la` becomes `l'` before `image`.
    fn fit_to_sound(
        &self,
        before: &str,
        term: &str,
        gender: Option<Gender>,
    ) -> Option<(Range<usize>, String)> {
        let (gender, words) = (gender?, before.trim_end());
        let start_of = |form: &str| {
            let (start, _) = words.char_indices().nth_back(form.chars().count() - 1)?;
            let is_whole = !words[..start].ends_with(|c: char| c.is_alphabetic() || c == '-');
            (is_whole && words[start..].to_lowercase().replace('’', "'") == form).then_some(start)
        };
        let shape = (self.tables.shape)(term, gender);
        let cells = self.rows().flat_map(|row| [false, true].map(|is_plural| (row, is_plural)));
        let found = cells.filter_map(|(row, is_plural)| {
            let start = row.by_sound(gender, is_plural).iter().find_map(|form| start_of(form))?;
            Some((start, row.form(gender, is_plural, shape)?))
        });
        let (start, wanted) = found.min_by_key(|&(start, wanted)| (start, start_of(wanted).is_none()))?;
        let cased = if words[start..].starts_with(char::is_uppercase) {
            capitalised(wanted)
        } else {
            wanted.to_owned()
        };
        let spaced = if wanted.ends_with('\'') { cased } else { cased + " " };
        (start_of(wanted) != Some(start)).then_some((start..before.len(), spaced))
    }

    fn refit(&self, exchange: &Exchange) -> Vec<Refit> {
        self.with_new_determiner(exchange)
    }

    /// The Portuguese article `a` is a preposition too, and so shows nothing.
    fn governed(&self, word: &str) -> Option<Governed> {
        let rows = self.determiners.iter().chain(&self.predeterminers);
        rows::governed(rows, word).filter(|_| !self.tables.prepositions.contains(word))
    }

    fn governed_by_adjective(&self, word: &str) -> Option<Governed> {
        rows::governed(&self.adjectives_before, word)
    }

    fn concord(&self, noun: &Replacement) -> Option<Concord> {
        let column = |gender| Row::column(gender, noun.is_plural);
        let (changes, _) = self.lexis.changes(noun, &Words::of(noun), column, column);
        Some(Concord { cells: noun.cells_that(|_| true), changes })
    }

    /// `package list` is `lista de paquetes`.
    fn sentence_chooses_number(&self) -> bool {
        true
    }

    fn attribute_link(&self) -> Option<&'static str> {
        self.tables.links.first()?.words().next()
    }

    fn links(&self) -> Families {
        self.tables.links
    }

    fn stand_ins(&self) -> &[StandIn] {
        &self.stand_ins
    }
}

#[cfg(test)]
mod tests {
    use crate::language::grammar::Gender::{Feminine, Masculine};

    #[test]
    fn an_article_follows_the_first_sound_of_its_noun() {
        for (tag, before, term, gender, expected) in [
            ("fr", "près de l'", "lisière", Feminine, "près de la "),
            ("fr", "À l’", "palier", Masculine, "Au "),
            ("fr", "voir la ", "image", Feminine, "voir l'"),
            ("fr", "voir l’", "image", Feminine, "voir l’"),
            ("fr", "une table ", "image", Feminine, "une table "),
            ("it", "apri il ", "sportello", Masculine, "apri lo "),
        ] {
            let morphology = crate::language::of(tag).morphology().unwrap();
            let mut fitted = before.to_owned();
            if let Some((span, words)) = morphology.fit_to_sound(before, term, Some(gender)) {
                fitted.replace_range(span, &words);
            }
            assert_eq!(fitted, expected);
        }
    }
}
