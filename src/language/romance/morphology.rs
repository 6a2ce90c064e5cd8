//! A Romance language as a target.

use super::{Romance, rows};
use crate::language::counterparts;
use crate::language::dictionary::{Rules, folded};
use crate::language::grammar::PLURAL;
use crate::language::grammar::PartOfSpeech::{self, Adjective, Noun, Verb};
use crate::language::morphology::{
    Exchange, Families, Governed, Morphology, Paradigm, Refit, StandIn, Target, listed_classes,
};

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

    fn counterparts(&self, words: &str) -> Vec<String> {
        let is_unchanging =
            self.is_function_word(words) && !self.families.iter().flatten().any(|own| own == words);
        if is_unchanging { Vec::new() } else { counterparts::among(&self.families, words) }
    }

    /// `package list` is `lista de paquetes`.
    fn sentence_chooses_number(&self) -> bool {
        true
    }

    fn lists_counterparts(&self) -> bool {
        true
    }

    fn links(&self) -> Families {
        self.tables.links
    }

    fn stand_ins(&self) -> &[StandIn] {
        &self.stand_ins
    }
}
