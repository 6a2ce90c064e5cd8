//! Romanian.

mod address;
mod concord;
mod exchange;
mod facts;
mod morphology;
mod nouns;
mod verbs;

use super::address::Address;
use super::endings::{Endings, head_first};
use super::facts::FactWords;
use super::letters::with_comma_below;
use super::morphology::Morphology;
use super::rules::{Abbreviations, Language, TableLabels};
use super::stems::{Algorithm, Snowball};
use super::word_list::WordList;

const ENDINGS: Endings = &[
    ("ie", "ia ii iei iile iilor"),
    ("ă", "a e ei ele elor i ii ile ilor"),
    ("re", "rea ri rii rile rilor"),
    ("e", "ea ele i ii ile ilor"),
    ("u", "ul ului e ele i ii uri urile"),
    ("or", "orul orului oare oarele ori orii orilor"),
    ("t", "tul tului te tele telor ți ții ților turi tă"),
    ("", "ul ului e ele elor i ii ilor uri urile ă"),
];

pub struct Romanian;

impl Language for Romanian {
    fn address(&self) -> Option<&'static dyn Address> {
        Some(&address::RomanianAddress)
    }

    fn fact_words(&self) -> Option<&'static FactWords> {
        Some(&facts::WORDS)
    }

    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new("dl dna dra str bd sf ex ing jud aprox conf", "nr art alin pag cap fig tel")
    }

    fn accented_capitals(&self) -> Option<&'static str> {
        Some("ĂÎŞȘŢȚ")
    }

    fn and(&self) -> &'static str {
        "şi"
    }

    fn older_letter(&self, letter: char) -> Option<char> {
        "şţŞŢ".chars().find(|&older| self.standard_letter(older) == letter)
    }

    fn standard_letter(&self, letter: char) -> char {
        with_comma_below(letter)
    }

    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::with_endings(
            Algorithm::Romanian,
            "a ă e i ul ului ii ei le ele ile lor elor ilor uri urile urilor ua",
        ))
    }

    fn morphology(&self) -> Option<&'static dyn Morphology> {
        Some(&Self)
    }

    fn function_words(&self) -> WordList {
        WordList(
            "acest această aceste acestui ale are care cel către când dacă dar din dintre după este fost fără \
             între într peste pentru poate prin sau sub sunt trebuie unei unui",
        )
    }

    fn is_preposition(&self, word: &str) -> bool {
        WordList("de pentru cu din la").contains(word)
    }

    fn inflect(&self, words: &[&str]) -> Vec<String> {
        head_first(words, ENDINGS)
    }

    fn table_labels(&self) -> TableLabels {
        TableLabels {
            gender: WordList("gen"),
            part_of_speech: WordList("partedevorbire"),
            masculine: WordList("sm masculin"),
            feminine: WordList("sf feminin"),
            neuter: WordList("sn neutru"),
            noun: WordList("s substantiv"),
            adjective: WordList("adjectiv"),
            ..TableLabels::default()
        }
    }
}
