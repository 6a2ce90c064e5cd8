//! Russian.

use super::endings::{Endings, head_last};
use super::rules::{Abbreviations, Language};
use super::stems::{Algorithm, Snowball};
use super::word_list::WordList;

const ENDINGS: Endings = &[
    ("ия", "ии ию ией ий иям иями иях"),
    ("ие", "ия ию ием ии ий иям иями иях"),
    ("ый", "ого ому ым ом ые ых ыми ая ое"),
    ("ая", "ой ую ые ых ым ыми"),
    ("а", "ы и е у ой - ам ами ах"),
    ("я", "и е ю ей ям ями ях"),
    ("о", "а у ом е - ам ами ах"),
    ("ь", "я и ю ем ью е ей ям ями ях"),
    ("", "а у ом е ы и ов ам ами ах"),
];

pub struct Russian;

impl Language for Russian {
    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new("ул им проф акад напр тов св", "стр рис табл гл ст тел")
    }

    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::with_endings(
            Algorithm::Russian,
            "а я у ю е и ы о ой ей ом ем ём ов ев ам ям ах ях ами ями ью ого его ому ему ым им ая яя ую юю \
             ое ее ые ие ых их ыми ими",
        ))
    }

    fn is_preposition(&self, word: &str) -> bool {
        WordList("для").contains(word)
    }

    fn inflect(&self, words: &[&str]) -> Vec<String> {
        head_last(words, ENDINGS)
    }
}
