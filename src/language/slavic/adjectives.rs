//! The declension of adjectives, which is regular.

use super::tables::{AdjectiveClass, CASES, Slavic, Tables};
use crate::features;
use crate::language::dictionary::{Dictionary, Known, folded};
use crate::language::features::Features;
use crate::language::features::values::*;
use crate::language::grammar::PartOfSpeech;
use crate::language::lexicon::Tag;
use crate::language::morphology::{Paradigm, Shape, Target, is_ordinary};

impl AdjectiveClass {
    fn ending(&self, tables: &Tables, features: Features) -> &'static str {
        let is_animate = features.animacy.is_some_and(|animacy| animacy != Inanimate);
        let case = features.case.unwrap_or(Nominative);
        let nth = match (features.gender.filter(|_| !features.has(Plural)), case) {
            (None, Accusative) if features.animacy == Some(tables.animate_plural) => 11,
            (None, Nominative | Accusative) => 10,
            (None, Genitive | Locative) => 11,
            (None, Dative) => 12,
            (None, Instrumental) => 13,
            (Some(Feminine), Nominative) => 5,
            (Some(Feminine), Genitive | Dative | Locative) => 6,
            (Some(Feminine), Accusative) => 7,
            (Some(Feminine), Instrumental) => 8,
            (Some(Neuter), Nominative | Accusative) => 9,
            (_, Accusative) if is_animate => 1,
            (_, Nominative | Accusative) => 0,
            (_, Genitive) => 1,
            (_, Dative) => 2,
            (_, Instrumental) => 3,
            (_, Locative) => 4,
        };
        self.endings.split(' ').nth(nth).unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
pub struct Adjective<'w> {
    stem: &'w str,
    class: &'static AdjectiveClass,
}

impl Adjective<'_> {
    fn masculine(self, tables: &Tables) -> String {
        self.form(tables, features![Masculine Singular])
    }

    /// The features are those of its noun, with the noun's gender and animacy.
    pub fn form(self, tables: &Tables, features: Features) -> String {
        if features.has(Paucal) {
            // `два новых файла`, but `две новые папки`.
            let case = if features.has(Feminine) { Nominative } else { Genitive };
            return self.form(tables, features![Plural].with(case));
        }
        if features.has(features![Personal Nominative Plural]) {
            let masculine = self.masculine(tables);
            let mut plurals = tables.personal_plurals.iter();
            let plural =
                plurals.find_map(|(own, plural)| Some(format!("{}{plural}", masculine.strip_suffix(own)?)));
            return plural.unwrap_or(masculine);
        }
        format!("{}{}", self.stem, self.class.ending(tables, features))
    }
}

impl Slavic {
    /// Each way to read a word as an adjective with these features, by its spelling alone.
    pub(super) fn spelled_as<'w>(
        &self,
        word: &'w str,
        features: Features,
    ) -> impl Iterator<Item = Adjective<'w>> {
        self.tables.adjectives.iter().filter_map(move |class| {
            let stem = word.strip_suffix(class.ending(self.tables, features))?;
            let fits = class.after.is_empty() || stem.ends_with(|last| class.after.contains(last));
            (fits && !stem.is_empty()).then_some(Adjective { stem, class })
        })
    }

    /// The adjective that has `word` as its form with these features. Unless the lexicon lists it, it must have
    /// the suffix of an adjective, and be no noun's form.
    pub(super) fn adjective_in<'w>(
        &self,
        dictionary: Dictionary,
        word: &'w str,
        features: Features,
    ) -> Option<Adjective<'w>> {
        let is_listed =
            |own: &Adjective| dictionary.tags(&own.masculine(self.tables)).any(|tag| tag == Tag::Adjective);
        let has_suffix = |own: &Adjective| {
            let by_rule = Dictionary { lexicon: None, ..dictionary };
            by_rule.tag(&own.masculine(self.tables), |tag| tag == Tag::Adjective).is_some()
        };
        let guessed =
            || self.spelled_as(word, features).find(has_suffix).filter(|_| !self.is_noun(dictionary, word));
        is_ordinary(word).then(|| self.spelled_as(word, features).find(is_listed).or_else(guessed))?
    }

    /// Whether a word has the ending that an adjective takes before a noun with these features.
    pub(super) fn agrees(&self, word: &str, features: Features) -> bool {
        let word = folded(word);
        match features {
            _ if features.has(Paucal) => [Nominative, Genitive]
                .into_iter()
                .any(|case| self.agrees(&word, features![Plural].with(case))),
            _ if features.has(features![Personal Nominative Plural]) => {
                self.tables.personal_plurals.iter().any(|(_, plural)| word.ends_with(plural))
            }
            _ => self.spelled_as(&word, features).next().is_some(),
        }
    }

    /// A term may be given in any gender.
    pub(super) fn adjective_paradigm(&self, target: Target) -> Option<Paradigm> {
        let (word, rest) = Some(target.split_first()).filter(|(word, _)| is_ordinary(word))?;
        let given = [Masculine, Feminine, Neuter].map(|gender| features![Singular].with(gender));
        let known = given.iter().find_map(|&features| self.adjective_in(target.dictionary, word, features));
        let adjective =
            known.or_else(|| given.iter().find_map(|&features| self.spelled_as(word, features).next()))?;
        let numbers = given.into_iter().chain([features![Plural]]);
        let inanimate = numbers.flat_map(|own| CASES.map(|case| own.with(case)));
        let animate = [
            features![Animate Masculine Accusative Singular],
            features![Accusative Plural].with(self.tables.animate_plural),
            features![Nominative Plural].with(self.tables.animate_plural),
        ];
        let mut paradigm = Paradigm::new(PartOfSpeech::Adjective, Shape::Plain);
        for features in inanimate.chain(animate) {
            paradigm.push(features, Known::sure(adjective.form(self.tables, features)));
        }
        Some(paradigm.followed_by(rest))
    }
}
