//! What the words of a finished sentence must or may become when one of its nouns gives way to another.
//!
//! Rules settle the words that stand with the noun. Whether a word further away agrees with it is for a model to say,
//! so the rules only offer the one form that it would then have.

mod distant;
mod head_first;
mod lexis;
mod words;

use std::ops::Range;

pub(super) use self::lexis::{Lexis, Tables};
pub(super) use self::words::{Gap, Word, Words};
use super::dictionary::Dictionary;
use super::features::Features;
use super::grammar::Gender;
use super::morphology::Paradigm;

/// A noun of a sentence, and the one that is to take its place.
pub struct Replacement<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
    /// Where placeholders and the like stand, in order.
    pub kept: &'a [Range<usize>],
    /// The old noun's gender, and the cells that have its form. A lexicon may know neither.
    pub gender: Option<Gender>,
    pub cells: &'a [Features],
    pub is_plural: bool,
    /// Whether the source has a pronoun that may stand for the noun.
    pub may_have_pronoun: bool,
    pub new: &'a Paradigm,
    pub dictionary: Dictionary<'a>,
}

#[derive(Default)]
pub struct Concord {
    /// The numbers of the cells in which the new noun may stand.
    pub cells: Vec<usize>,
    pub changes: Vec<Change>,
}

/// Some bytes of the sentence, and what they are if they agree with the new noun. Several forms differ by their case.
#[derive(Debug)]
pub struct Change {
    pub span: Range<usize>,
    pub forms: Vec<String>,
    pub tie: Tie,
}

/// How surely a word agrees with the noun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tie {
    Certain,
    /// It may belong to another noun, or be another kind of word.
    Open,
}

impl Replacement<'_> {
    /// The numbers of the new noun's cells, in the old one's number, that `fit`.
    pub(super) fn cells_that(&self, fit: impl Fn(Features) -> bool) -> Vec<usize> {
        let cells = self.new.cells.iter().enumerate();
        let cells = cells.filter(|(_, cell)| cell.is_plural() == self.is_plural && !cell.begins_compound());
        cells.filter(|(_, cell)| fit(cell.features)).map(|(nth, _)| nth).collect()
    }
}
