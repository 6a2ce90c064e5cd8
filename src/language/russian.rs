//! Russian.

mod rules;
mod tables;

use super::morphology::Morphology;
use super::rules::{Abbreviations, Language};
use super::slavic::Slavic;
use super::stems::{Algorithm, Snowball};

static MORPHOLOGY: Slavic = Slavic::new(&tables::TABLES);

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

    fn morphology(&self) -> Option<&'static dyn Morphology> {
        Some(&MORPHOLOGY)
    }

    fn takes_forms_from_dictionary(&self) -> bool {
        true
    }

    fn is_preposition(&self, word: &str) -> bool {
        MORPHOLOGY.governed(word).is_some()
    }
}
