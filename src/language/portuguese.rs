//! Portuguese.

mod address;
mod facts;

use super::address::Address;
use super::endings::{Endings, begins_with_singular, head_first};
use super::facts::FactWords;
use super::rules::{Abbreviations, Language};
use super::stems::{Algorithm, Snowball};
use super::word_list::WordList;

const ENDINGS: Endings = &[
    ("ão", "ões ães ãos"),
    ("m", "ns"),
    ("el", "eis éis"),
    ("l", "is"),
    ("o", "os a as"),
    ("r", "res"),
    ("z", "zes"),
    ("", "s"),
];

pub struct Portuguese;

impl Language for Portuguese {
    fn address(&self) -> Option<&'static dyn Address> {
        Some(&address::PortugueseAddress)
    }

    fn fact_words(&self) -> Option<&'static FactWords> {
        Some(&facts::WORDS)
    }

    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new("sr sra dra av ex eng exmo", "art pág cap fig tel")
    }

    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::with_endings(Algorithm::Portuguese, "s es a as os is ões ns"))
    }

    fn is_preposition(&self, word: &str) -> bool {
        WordList("de do da dos das à para por").contains(word)
    }

    fn inflect(&self, words: &[&str]) -> Vec<String> {
        head_first(words, ENDINGS)
    }

    fn is_singular_common_noun(&self, phrase: &str) -> bool {
        begins_with_singular(phrase, &['s'])
    }
}
