//! Italian.

use super::endings::{Endings, head_first};
use super::rules::{Abbreviations, Language};
use super::stems::{Algorithm, Snowball};
use super::word_list::WordList;

const ENDINGS: Endings = &[
    ("co", "chi ci ca che"),
    ("go", "ghi gi"),
    ("ca", "che"),
    ("ga", "ghe"),
    ("io", "i ia ie"),
    ("o", "i a e"),
    ("a", "e i"),
    ("e", "i"),
];

pub struct Italian;

impl Language for Italian {
    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new("sig sigg dott avv ing on es geom", "art pag cap fig tel")
    }

    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::with_endings(Algorithm::Italian, "i e a hi he"))
    }

    fn is_preposition(&self, word: &str) -> bool {
        WordList("di da del per con in").contains(word) || word.starts_with("d'") || word.starts_with("d’")
    }

    fn inflect(&self, words: &[&str]) -> Vec<String> {
        head_first(words, ENDINGS)
    }
}
