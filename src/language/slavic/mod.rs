//! What the Slavic languages share. A language fills [`Tables`], and gets its [`Morphology`] from them.
//!
//! No article shows a noun's case here. It comes from the sentence, which only the model can read, so the form of a
//! stand-in or of the model's own noun has to tell it.

mod adjectives;
mod context;
mod nouns;
mod phrases;

use std::ops::Range;
use std::sync::OnceLock;

pub use self::adjectives::AdjectiveClass;
use super::WordList;
use super::dictionary::{Dictionary, Rules, folded};
use super::features::values::*;
use super::features::{Animacy, Case, Features};
use super::grammar::Gender;
use super::grammar::PartOfSpeech::{self, Adjective, Noun, Verb};
use super::morphology::{Governed, Morphology, Paradigm, Site, StandIn, Target, listed_classes};
use crate::features;

/// The order of the cases in every table, and in the lexicon.
pub const CASES: [Case; 6] = [Nominative, Genitive, Dative, Accusative, Instrumental, Locative];

pub const EVERY_GENDER: &[Gender] = &[Masculine, Feminine, Neuter];

/// What a preposition governs, such as `cases![Locative Accusative]`.
macro_rules! cases {
    ($($case:ident)+) => {
        &[$(($crate::language::slavic::EVERY_GENDER, $crate::features![$case])),+]
    };
}
pub(super) use cases;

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

pub struct Tables {
    /// The columns are a noun's cases without the nominative singular: five of the singular and six of the plural.
    /// Read backwards, the rules also lead from a form to its dictionary form.
    pub rules: Rules,
    /// The first that fits a word is the usual one.
    pub adjectives: &'static [AdjectiveClass],
    /// The nouns whose accusative plural is their genitive.
    pub animate_plural: Animacy,
    /// An ending of a masculine adjective, and that of its nominative plural for men.
    pub personal_plurals: &'static [(&'static str, &'static str)],
    /// Whether an adjective may follow its noun in a term.
    pub has_adjectives_after: bool,
    /// Whether two, three and four take the genitive singular.
    pub has_paucal: bool,
    /// Prepositions, by the cases that they take. The commonest case comes first.
    pub prepositions: &'static [(WordList, Governed)],
    /// Pronouns that stand before a noun, and that the classes of adjectives do not cover.
    pub determiners: WordList,
    pub conjunctions: WordList,
    /// The words for two, three and four.
    pub few: WordList,
    /// The beginnings of words that take a dative.
    pub before_dative: WordList,
    pub infinitive_endings: WordList,
    /// English nouns, each with its translation. They should tell apart all forms that any noun of their class does.
    pub stand_ins: &'static [(&'static str, &'static str)],
    /// English adjectives, each with its translation. The first also goes before the nouns.
    pub adjective_stand_ins: &'static [(&'static str, &'static str)],
}

pub struct Slavic {
    tables: &'static Tables,
    stand_ins: OnceLock<Vec<StandIn>>,
    noun_endings: OnceLock<Vec<(&'static str, &'static str)>>,
}

impl Slavic {
    pub const fn new(tables: &'static Tables) -> Self {
        Self { tables, stand_ins: OnceLock::new(), noun_endings: OnceLock::new() }
    }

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
