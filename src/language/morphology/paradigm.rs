//! The forms of one target.

use crate::language::dictionary::Known;
use crate::language::features::values::{Compound, Nominative, Plural};
use crate::language::features::{Animacy, Features};
use crate::language::grammar::{Gender, Grammar, PartOfSpeech};
use crate::language::lexicon::Tag;

/// One place in a paradigm.
#[derive(Clone, Debug)]
pub struct Cell {
    /// Cells that share them are variants, such as a German phrase with its strong and its weak ending.
    pub features: Features,
    pub text: Known<String>,
}

impl Cell {
    pub fn is_plural(&self) -> bool {
        self.features.has(Plural)
    }

    pub fn begins_compound(&self) -> bool {
        self.features.has(Compound)
    }
}

/// What the words around a term depend on, beside its gender and number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Plain,
    /// The word before it may be elided.
    BeginsWithVowel,
    /// It begins with consonants that take an article of their own, as in `lo studio`.
    BeginsWithCluster,
    /// A noun with an adjective or a complement.
    Phrase,
    /// An adjective that stands on the other side of its noun than most.
    BeforeNoun,
}

/// The forms of a target. Paradigms of one class, gender and shape list the variants of a cell in the same order.
#[derive(Clone, Debug)]
pub struct Paradigm {
    pub part_of_speech: PartOfSpeech,
    pub gender: Option<Known<Gender>>,
    /// Only the nouns of some languages have it.
    pub animacy: Option<Animacy>,
    pub shape: Shape,
    pub cells: Vec<Cell>,
    /// The beginning of a verb, which may stand apart from the rest.
    pub particle: Option<String>,
    /// Whether it is a verb with a reflexive pronoun, which its forms leave out.
    pub is_reflexive: bool,
}

impl Paradigm {
    pub(in crate::language) fn new(part_of_speech: PartOfSpeech, shape: Shape) -> Self {
        Self {
            part_of_speech,
            gender: None,
            animacy: None,
            shape,
            cells: Vec::new(),
            particle: None,
            is_reflexive: false,
        }
    }

    pub(in crate::language) fn of_noun(tag: &Known<Tag>, grammar: &Grammar, shape: Shape) -> Self {
        let found = tag.value.gender().map(|gender| tag.map(|_| gender));
        Self { gender: grammar.gender.map(Known::sure).or(found), ..Self::new(PartOfSpeech::Noun, shape) }
    }

    pub(in crate::language) fn push(&mut self, features: Features, text: Known<String>) {
        self.cells.push(Cell { features, text });
    }

    /// Adds a cell for each ending, on one stem.
    pub(in crate::language) fn push_endings(&mut self, stem: &Known<String>, endings: &[(Features, &str)]) {
        for &(features, ending) in endings {
            self.push(features, stem.map(|stem| format!("{stem}{ending}")));
        }
    }

    /// Writes `rest` after each form.
    pub(in crate::language) fn followed_by(mut self, rest: &str) -> Self {
        self.cells.iter_mut().for_each(|cell| cell.text.value += rest);
        self
    }

    /// Puts one text in every cell.
    pub fn fix(&mut self, text: &str) {
        self.cells.iter_mut().for_each(|cell| cell.text = Known::sure(text.to_owned()));
        self.particle = None;
    }

    /// The first form that has the `wanted` features.
    pub fn text(&self, wanted: impl Into<Features>) -> Option<&str> {
        let wanted = wanted.into();
        self.cells.iter().find(|cell| cell.features.includes(wanted)).map(|cell| cell.text.value.as_str())
    }

    /// Whether a text is its only form for some cell that shows no case.
    pub fn has_as_dictionary_form(&self, text: &str) -> bool {
        let mut cells = self.cells.chunk_by(|a, b| a.features == b.features);
        cells.any(|variants| {
            variants
                .iter()
                .all(|cell| cell.text.value == text && cell.features.agrees_with(Nominative.into()))
        })
    }

    /// Each cell with its counterpart in a paradigm of the same kind.
    pub fn beside<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a Cell, &'a Cell)> {
        self.cells.chunk_by(|a, b| a.features == b.features).flat_map(|variants| {
            variants.iter().zip(other.cells.iter().filter(|cell| cell.features == variants[0].features))
        })
    }

    pub fn gender(&self) -> Option<Gender> {
        self.gender.as_ref().map(|gender| gender.value)
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let kind = |own: &Self| (own.part_of_speech, own.gender(), own.animacy, own.shape, own.is_reflexive);
        kind(self) == kind(other)
    }
}
