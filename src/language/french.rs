//! French.

mod address;
mod elision;
mod facts;
mod tables;
mod verbs;

use std::sync::LazyLock;

use super::address::Address;
use super::endings::{Endings, begins_with_singular, head_first};
use super::facts::FactWords;
use super::morphology::Morphology;
use super::romance::Romance;
use super::rules::{Abbreviations, Language, TableLabels};
use super::stems::{Algorithm, Snowball};
use super::syntax::Syntax;
use super::word_list::WordList;

const ENDINGS: Endings = &[
    ("al", "aux als ale ales"),
    ("ail", "aux ails"),
    ("au", "aux"),
    ("eux", "euse euses"),
    ("eu", "eux eus"),
    ("ou", "ous oux"),
    ("el", "els elle elles"),
    ("if", "ifs ive ives"),
    ("ien", "iens ienne iennes"),
    ("er", "ers ère ères"),
    ("e", "es"),
    ("s", "se ses"),
    ("x", "x"),
    ("z", "z"),
    ("", "s e es"),
];

static GRAMMAR: LazyLock<Romance> = LazyLock::new(|| Romance::new(&tables::TABLES));

pub struct French;

impl Language for French {
    fn address(&self) -> Option<&'static dyn Address> {
        Some(&address::FrenchAddress)
    }

    fn fact_words(&self) -> Option<&'static FactWords> {
        Some(&facts::WORDS)
    }

    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new(
            "mm mme mmes mlle me mgr pr ste av bd env ex apr",
            "no art chap fig vol pp tél janv févr",
        )
    }

    fn sentence_openers(&self) -> WordList {
        WordList("Il Elle Nous Vous Les Mais")
    }

    fn clause_openers(&self) -> WordList {
        WordList("car dont et lorsque mais ou parce puisque quand qui si tandis")
    }

    fn and(&self) -> &'static str {
        "et"
    }

    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::with_endings(Algorithm::French, "s x e es ux le les ne nes"))
    }

    fn morphology(&self) -> Option<&'static dyn Morphology> {
        Some(&*GRAMMAR)
    }

    fn syntax(&self) -> Option<&'static dyn Syntax> {
        Some(&*GRAMMAR)
    }

    fn function_words(&self) -> WordList {
        WordList(
            "aux avant avec ces cet cette chaque comme dans depuis des doit entre est été être les leur lors mais \
             ont par pas peut pour que quel qui sans ses son sont sous sur tous tout une vers votre vous",
        )
    }

    fn is_preposition(&self, word: &str) -> bool {
        GRAMMAR.is_preposition(word)
    }

    fn inflect(&self, words: &[&str]) -> Vec<String> {
        head_first(words, ENDINGS)
    }

    fn is_singular_common_noun(&self, phrase: &str) -> bool {
        begins_with_singular(phrase, &['s', 'x'])
    }

    fn rare_letters(&self) -> &'static [(char, &'static str)] {
        &[('œ', "oe"), ('ë', "e"), ('ï', "i")]
    }

    /// Text in the wrong code page has taught T5, which has no `À`, to write a Cyrillic letter for it.
    fn standard_letter(&self, letter: char) -> char {
        if letter == '\u{421}' { 'À' } else { letter }
    }

    fn space_before(&self, mark: char) -> &'static str {
        if ":;!?".contains(mark) { "\u{A0}" } else { "" }
    }

    fn table_labels(&self) -> TableLabels {
        TableLabels {
            source: WordList("terme termesource"),
            target: WordList("cible termecible traduction"),
            yes: WordList("oui vrai"),
            no: WordList("non faux"),
            gender: WordList("genre"),
            part_of_speech: WordList("catégoriegrammaticale partiedudiscours"),
            plural: WordList("pluriel"),
            masculine: WordList("le un nm masculin"),
            feminine: WordList("la une nf fém féminin"),
            noun: WordList("nom nm nf substantif"),
            verb: WordList("verbe"),
            adjective: WordList("adjectif"),
            proper_noun: WordList("nompropre"),
            other_class: WordList("adverbe autre"),
            ..TableLabels::default()
        }
    }
}
