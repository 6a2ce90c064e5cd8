//! Dutch.

use super::endings::{Endings, head_last};
use super::rules::{Abbreviations, Language};
use super::stems::{Algorithm, Snowball};
use super::word_list::WordList;

const ENDINGS: Endings = &[("heid", "heden"), ("e", "es en"), ("", "en s e 's")];

pub struct Dutch;

impl Language for Dutch {
    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new("dhr mevr mw drs ir ing bijv bv resp zgn", "nr art blz fig tel")
    }

    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::with_endings(Algorithm::Dutch, "s e en eren"))
    }

    fn is_preposition(&self, word: &str) -> bool {
        WordList("van voor in der des per").contains(word)
    }

    fn inflect(&self, words: &[&str]) -> Vec<String> {
        head_last(words, ENDINGS)
    }

    fn closes_compounds(&self) -> bool {
        true
    }

    fn rare_letters(&self) -> &'static [(char, &'static str)] {
        &[('ë', "e"), ('ï', "i")]
    }
}
