//! Spanish.

use super::endings::{Endings, begins_with_singular, head_first};
use super::rules::{Abbreviations, Language, TableLabels};
use super::stems::{Algorithm, Snowball};
use super::word_list::WordList;

const ENDINGS: Endings =
    &[("ón", "ones"), ("z", "ces"), ("o", "os a as"), ("a", "as"), ("e", "es"), ("", "es s a as")];

pub struct Spanish;

impl Language for Spanish {
    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new(
            "sr sra srta sres dra dña ud uds av avda ej aprox lic ing",
            "núm no art pág cap fig tel",
        )
    }

    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::with_endings(Algorithm::Spanish, "s es a as os"))
    }

    fn is_preposition(&self, word: &str) -> bool {
        WordList("de del en para con por").contains(word)
    }

    fn inflect(&self, words: &[&str]) -> Vec<String> {
        head_first(words, ENDINGS)
    }

    fn is_singular_common_noun(&self, phrase: &str) -> bool {
        begins_with_singular(phrase, &['s'])
    }

    fn table_labels(&self) -> TableLabels {
        TableLabels {
            source: WordList("origen"),
            target: WordList("destino traducción"),
            ..TableLabels::default()
        }
    }
}
