//! The Editor's state of a hypothesis, and a move from one such state to the next.

use super::scorer::Scored;
use crate::subwords::{Edge, Token};

/// All that the Editor remembers of a hypothesis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// A bit for each constraint that has been written or begun.
    pub met: u128,
    pub open: Option<OpenTerm>,
    /// In tokens.
    pub length: u32,
    /// Whether the last token was a word of the model's own choosing, or part of one.
    pub ends_in_own_word: bool,
    /// Set from a term's first token up to the first token of the word after it: what stands between the two.
    pub after_term: Option<Separator>,
    /// The first token with letters of the last word or term.
    pub word_start: Option<Token>,
    /// Whether the last token is a hyphen between two parts of a compound.
    pub ends_in_compound_hyphen: bool,
    /// What the text ends in. This and the rest stand still while a term is open.
    pub edge: Edge,
    /// Whether the last word is a term, and so may not grow.
    pub must_end_word: bool,
    /// Whether that term ends in a Latin letter, a digit or a mark, so that a change of script ends its word.
    pub is_term_foreign: bool,
    /// The last token, if the last word is all proclitics so far.
    pub proclitic: Option<Token>,
    /// The bytes that the last character still lacks.
    pub owed_bytes: u8,
    pub has_words: bool,
    pub scored: Scored,
    /// Bytes of the prefix's rest that have been written.
    pub prefix_written: u32,
    /// Where it stands in the task's lattice.
    pub node: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    Space,
    Hyphen,
}

/// The term that is being written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpenTerm {
    pub constraint: u8,
    /// A bit for each candidate that agrees with the tokens so far.
    pub candidates: u64,
    /// In tokens.
    pub written: u32,
    /// Whether it takes the place of the model's word. If not, the model began it by itself.
    pub is_imposed: bool,
    /// Whether the model has read an ending after it that the text leaves out.
    pub has_unwritten_ending: bool,
    pub spaced: bool,
}

/// A token, what it adds to the score, and the state after it.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub token: Token,
    pub gain: f32,
    pub progress: Progress,
}
