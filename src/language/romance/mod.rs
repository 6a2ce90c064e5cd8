//! What French, Italian, Portuguese and Spanish share: two genders, no cases, and adjectives that mostly follow their noun.
//!
//! Such a language is a folder with its [`Tables`] and its [`Conjugations`], from which [`Romance`] makes both its
//! morphology as a target and its syntax as a source. Romanian has cases, and so has rules of its own.

mod exchange;
mod morphology;
mod nouns;
mod syntax;
mod tables;
mod verbs;

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

pub use self::tables::{Changes, Tables};
pub use self::verbs::Conjugations;
use super::concord::Lexis;
use super::grammar::Gender::{Feminine, Masculine};
use super::grammar::{Grammar, PartOfSpeech};
use super::morphology::{Morphology, StandIn};
use super::rows::Row;
use super::stems::SHORTEST_BASE;

/// The methods of `Language` that follow from a language's `Romance`.
macro_rules! methods {
    ($grammar:ident) => {
        fn morphology(&self) -> Option<&'static dyn $crate::language::morphology::Morphology> {
            Some(&*$grammar)
        }

        fn syntax(&self) -> Option<&'static dyn $crate::language::syntax::Syntax> {
            Some(&*$grammar)
        }

        fn is_preposition(&self, word: &str) -> bool {
            $grammar.is_preposition(word)
        }

        fn is_content_word(&self, word: &str) -> bool {
            word.chars().count() >= 3 && !$grammar.is_function_word(&word.to_lowercase())
        }

        fn stem<'w>(&self, word: &'w str) -> std::borrow::Cow<'w, str> {
            $grammar.stem(word)
        }

        fn is_form_of(&self, base: &str, word: &str) -> bool {
            $grammar.is_form_of(base, word)
        }

        fn inflect(&self, words: &[&str]) -> Vec<String> {
            $grammar.inflect(&words.join(" "))
        }
    };
}
pub(super) use methods;

pub struct Romance {
    tables: &'static Tables,
    /// The contractions come first, since `de la` ends in `la`.
    determiners: Vec<Row>,
    predeterminers: Vec<Row>,
    adjectives_before: Vec<Row>,
    elisions: Vec<Row>,
    lexis: Lexis,
    stand_ins: Vec<StandIn>,
}

impl Romance {
    pub fn new(tables: &'static Tables) -> Self {
        let rows = Row::parse_all;
        let mut grammar = Self {
            tables,
            determiners: rows(&[tables.contractions, tables.determiners].concat()),
            predeterminers: rows(tables.predeterminers),
            adjectives_before: rows(tables.adjectives_before),
            elisions: rows(&Vec::from_iter(tables.elisions.words())),
            lexis: Lexis::new(&tables.agreement),
            stand_ins: Vec::new(),
        };
        let Self { lexis, determiners, predeterminers, elisions, .. } = &mut grammar;
        lexis.determiners = [&determiners[..], predeterminers, elisions].concat();
        lexis.contractions =
            determiners[..tables.contractions.len()].iter().flat_map(Row::forms).cloned().collect();
        lexis.adjectives = rows(tables.adjectives_before);
        (lexis.bare_prepositions, lexis.function_words) = (tables.prepositions, tables.function_words);
        lexis.shape = tables.shape;
        let nouns = tables
            .noun_stand_ins
            .iter()
            .filter_map(|&(gender, words)| StandIn::noun(&grammar, words, gender));
        grammar.stand_ins = nouns.chain(StandIn::regular(&grammar, tables.other_stand_ins)).collect();
        grammar
    }

    fn rows(&self) -> impl Iterator<Item = &Row> {
        [&self.determiners, &self.predeterminers, &self.adjectives_before, &self.elisions]
            .into_iter()
            .flatten()
    }

    /// Alone, or merged with an article. Words are passed in lower case.
    pub fn is_preposition(&self, word: &str) -> bool {
        let word = word.replace('’', "'");
        let word = word.split_inclusive('\'').next().unwrap_or_default();
        let contractions = &self.determiners[..self.tables.contractions.len()];
        self.tables.prepositions.contains(word) || contractions.iter().any(|row| row.has(word))
    }

    pub fn is_function_word(&self, word: &str) -> bool {
        let is_determiner = |word: &str| self.determiners.iter().any(|row| row.has(word));
        self.is_preposition(word)
            || self.tables.function_words.contains(word)
            || is_determiner(word)
            || is_determiner(&format!("{word}'"))
            || word.contains(['\'', '’'])
    }

    /// A word without its accents, and without all the letters at its end that an ending may have.
    pub fn stem<'w>(&self, word: &'w str) -> Cow<'w, str> {
        let plain = String::from_iter(word.chars().filter_map(|c| c.nfd().next()));
        let shortest = plain.char_indices().nth(2).map_or(plain.len(), |(at, _)| at);
        let stem = plain.trim_end_matches(|c| self.tables.ending_letters.contains(c));
        plain[..stem.len().max(shortest)].to_owned().into()
    }

    /// Any change that fits counts, since no lexicon says which is right for a source. An accent may come or go with it.
    pub fn is_form_of(&self, base: &str, word: &str) -> bool {
        let plain = |word: &str| String::from_iter(word.chars().filter_map(|c| c.nfd().next()));
        let Tables { plurals: [of_masculine, of_feminine], feminines, .. } = self.tables;
        let feminine = feminines.apply(base);
        let plurals = of_masculine.all(base).chain(of_feminine.all(base)).chain(of_feminine.all(&feminine));
        let mut forms = plurals.chain([feminine.clone()]).filter(|form| form != base);
        base.chars().count() >= SHORTEST_BASE && forms.any(|form| plain(&form) == plain(word))
    }

    /// The forms that rules give a phrase as a noun of either gender, and a word as an adjective.
    pub fn inflect(&self, phrase: &str) -> Vec<String> {
        let noun = |gender| (PartOfSpeech::Noun, Grammar { gender: Some(gender), ..Grammar::default() });
        let adjective = (!phrase.contains(' ')).then(|| (PartOfSpeech::Adjective, Grammar::default()));
        let readings = [Masculine, Feminine].map(noun).into_iter().chain(adjective);
        let paradigms =
            readings.filter_map(|(class, grammar)| self.paradigm(phrase, class, &grammar, false, None));
        paradigms.flat_map(|paradigm| paradigm.cells).map(|cell| cell.text.value).collect()
    }
}
