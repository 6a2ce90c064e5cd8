//! Polish.

mod rules;
mod stems;
mod tables;

use std::borrow::Cow;

use super::morphology::Morphology;
use super::rules::{Abbreviations, Language};
use super::slavic::Slavic;

static MORPHOLOGY: Slavic = Slavic::new(&tables::TABLES);

pub struct Polish;

impl Language for Polish {
    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new("np ul tzw tj inż mgr ok", "nr art str tel")
    }

    fn has_dotted_ordinals(&self) -> bool {
        true
    }

    fn stem<'w>(&self, word: &'w str) -> Cow<'w, str> {
        stems::stem(word).into()
    }

    fn is_form_of(&self, base: &str, word: &str) -> bool {
        stems::is_form_of(base, word)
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
