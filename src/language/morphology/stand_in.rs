//! The common words that the model reads and writes in the place of terms.

use super::{Morphology, Paradigm};
use crate::language::grammar::{Gender, Grammar, PLURAL, PartOfSpeech};

/// A common word that every model knows, and so can inflect and agree with.
pub struct StandIn {
    /// Its meaning, by which the source language finds its own word for it.
    pub english: String,
    pub paradigm: Paradigm,
    /// Whether it is used without an article, as `energy` is.
    pub is_mass_noun: bool,
}

impl StandIn {
    /// Whether a word of one of its forms is in the text, alone or in a longer word.
    pub fn is_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        let mut words = self.paradigm.cells.iter().flat_map(|cell| cell.text.value.split(' '));
        words.any(|word| text.contains(&word.to_lowercase()))
    }

    pub(in crate::language) fn new(
        morphology: &dyn Morphology,
        english: &str,
        target: &str,
        grammar: &Grammar,
    ) -> Option<Self> {
        let paradigm = morphology.paradigm(target, grammar.part_of_speech?, grammar, false, None)?;
        Some(Self { english: english.to_owned(), paradigm, is_mass_noun: false })
    }

    /// A noun without a plural is a mass noun.
    pub(in crate::language) fn noun(
        morphology: &dyn Morphology,
        [english, target, plural]: [&str; 3],
        gender: Gender,
    ) -> Option<Self> {
        let forms = Vec::from_iter((!plural.is_empty()).then(|| (PLURAL.to_owned(), plural.to_owned())));
        let grammar = Grammar {
            part_of_speech: Some(PartOfSpeech::Noun),
            gender: Some(gender),
            forms,
            ..Grammar::default()
        };
        Some(Self { is_mass_noun: plural.is_empty(), ..Self::new(morphology, english, target, &grammar)? })
    }

    /// Verbs and adjectives, whose forms the language's rules give.
    pub(in crate::language) fn regular(
        morphology: &dyn Morphology,
        words: &[(PartOfSpeech, &str, &str)],
    ) -> Vec<Self> {
        let stand_in = |&(class, english, target): &(PartOfSpeech, &str, &str)| {
            Self::new(
                morphology,
                english,
                target,
                &Grammar { part_of_speech: Some(class), ..Grammar::default() },
            )
        };
        words.iter().filter_map(stand_in).collect()
    }
}
