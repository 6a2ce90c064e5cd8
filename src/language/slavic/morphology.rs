//! The answers of a Slavic language to [`Morphology`], and its stand-ins.

use std::ops::Range;

use super::nouns;
use super::tables::Slavic;
use crate::features;
use crate::language::dictionary::{Dictionary, Rules, folded};
use crate::language::features::Features;
use crate::language::grammar::Gender::Masculine;
use crate::language::grammar::PartOfSpeech::{self, Adjective, Noun, Verb};
use crate::language::morphology::{Governed, Morphology, Paradigm, Site, StandIn, Target, listed_classes};

const FORM_NAMES: &[&str] = &[
    "plural",
    "genitive",
    "dative",
    "accusative",
    "instrumental",
    "locative",
    "genitive plural",
    "accusative plural",
];

impl Slavic {
    /// Each noun alone, and with an adjective for the terms that have one.
    fn make_stand_ins(&self) -> Vec<StandIn> {
        let (modifier, adjective) = self.tables.adjective_stand_ins[0];
        let dictionary = Dictionary { lexicon: None, rules: self.tables.rules };
        let mut words = Vec::new();
        for &(english, noun) in self.tables.stand_ins {
            let gender = dictionary.tag(noun, |_| true).and_then(|tag| tag.value.gender());
            let features = features![Nominative Singular].with(gender.unwrap_or(Masculine));
            let declined = self.adjective_in(dictionary, adjective, features![Masculine Singular]);
            let agreeing = declined.map(|own| own.form(self.tables, features)).unwrap_or_default();
            words.push((Noun, english.to_owned(), noun.to_owned()));
            words.push((Noun, format!("{modifier} {english}"), format!("{agreeing} {noun}")));
        }
        let nouns = words.iter().map(|(class, english, own)| (*class, english.as_str(), own.as_str()));
        let adjectives =
            self.tables.adjective_stand_ins.iter().map(|&(english, own)| (Adjective, english, own));
        StandIn::regular(self, &Vec::from_iter(nouns.chain(adjectives)))
    }
}

impl Morphology for Slavic {
    fn rules(&self) -> Rules {
        self.tables.rules
    }

    fn form_names(&self) -> &'static [&'static str] {
        FORM_NAMES
    }

    fn parts_of_speech(&self, target: Target) -> Vec<PartOfSpeech> {
        let (first, rest) = target.split_first();
        let unknown = match first {
            _ if self.governed(&folded(first)).is_some() => return Vec::new(),
            _ if self.tables.infinitive_endings.words().any(|ending| first.ends_with(ending)) => Verb,
            _ if self.adjective_in(target.dictionary, first, features![Masculine Singular]).is_some() => {
                Adjective
            }
            _ => Noun,
        };
        let classes = listed_classes(target.dictionary, first, &[unknown]);
        // A phrase that begins with an adjective goes on to its noun.
        if rest.is_empty() || classes == [Verb] { classes } else { vec![Noun] }
    }

    fn noun(&self, target: Target) -> Option<Paradigm> {
        self.phrase(target)
    }

    fn adjective(&self, target: Target) -> Option<Paradigm> {
        self.adjective_paradigm(target)
    }

    /// A verb's aspect and its government would have to fit the stand-in's.
    fn verb(&self, _: Target) -> Option<Paradigm> {
        None
    }

    fn noun_endings(&self) -> &[(&'static str, &'static str)] {
        self.noun_endings.get_or_init(|| nouns::endings(self.tables.rules))
    }

    fn agree_alike(&self, one: &Paradigm, other: &Paradigm, _: bool, _: &str) -> bool {
        (one.gender(), one.animacy) == (other.gender(), other.animacy)
    }

    fn governed(&self, word: &str) -> Option<Governed> {
        self.tables.prepositions.iter().find(|(words, _)| words.contains(word)).map(|(_, cases)| *cases)
    }

    fn sentence_chooses_number(&self) -> bool {
        true
    }

    fn narrow(&self, readings: &mut Vec<Features>, noun: &Paradigm, site: Site) {
        self.narrow_by_context(readings, noun, site);
    }

    fn stand_ins(&self) -> &[StandIn] {
        self.stand_ins.get_or_init(|| self.make_stand_ins())
    }

    fn fit(
        &self,
        paradigm: &Paradigm,
        sentence: &str,
        span: Range<usize>,
        _: &dyn Fn(usize) -> bool,
    ) -> Vec<(Range<usize>, String)> {
        let form = self.form_after_preposition(paradigm, &sentence[span.clone()], &sentence[..span.start]);
        Vec::from_iter(form.map(|form| (span, form)))
    }
}
