//! Spanish.

mod tables;
mod verbs;

use std::sync::LazyLock;

use super::endings::begins_with_singular;
use super::romance::{self, Romance};
use super::rules::{Abbreviations, Language, TableLabels};
use super::word_list::WordList;

static GRAMMAR: LazyLock<Romance> = LazyLock::new(|| Romance::new(&tables::TABLES));

pub struct Spanish;

impl Language for Spanish {
    romance::methods!(GRAMMAR);

    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new(
            "sr sra srta sres dra dña ud uds av avda ej aprox lic ing",
            "núm no art pág cap fig tel",
        )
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
