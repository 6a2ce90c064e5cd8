//! What one sentence asks of the search, and what it gets back.

use std::ops::Range;
use std::sync::Arc;

use super::lattice::Lattice;
use super::scorer::Scorers;
use crate::subwords::{Spelling, Token};

/// A hypothesis keeps its met terms, and a term its live candidates, in one integer each.
pub const MAX_CONSTRAINTS: usize = u128::BITS as usize;
pub const MAX_CANDIDATES: usize = u64::BITS as usize;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Task {
    pub source: Vec<Token>,
    /// The source positions that hold text, not a prompt or EOS.
    pub text: Range<usize>,
    /// Whether each source position is punctuation.
    pub punctuation: Vec<bool>,
    /// What the decoder has read before the search begins. It has no score, and is no part of the output.
    pub lead_in: Vec<Token>,
    pub constraints: Vec<Constraint>,
    pub scorers: Scorers,
    /// Characters that only a term may bring.
    pub reserved: Vec<char>,
    /// The same, for before the first word.
    pub reserved_at_start: Vec<char>,
    /// Source positions that an earlier search has left out. To end a sentence without them costs much.
    pub must_cover: Vec<usize>,
    pub prefix: Prefix,
    /// If there is one, the search only chooses among its paths, and the task has no constraints.
    pub lattice: Option<Arc<Lattice>>,
    /// From this many target tokens on, only what is needed to keep the promises is written.
    pub length_limit: usize,
}

/// One occurrence of a term.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Constraint {
    pub source: Range<usize>,
    pub candidates: Vec<Candidate>,
    /// Otherwise it is preferred: the model may decline it.
    pub required: bool,
    /// The constraint that must have been written before it.
    pub follows: Option<usize>,
    /// Whether it follows a word without a space, as `™` does.
    pub attached: bool,
    /// The source words on either side with which it may form a compound. Empty where it may not.
    pub word_before: Range<usize>,
    pub word_after: Range<usize>,
    /// Whether the model may read a case ending after it, which is then left out of the text.
    pub may_omit_ending: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub plain: Spelling,
    /// For the first word of a sentence, where that differs.
    pub capitalised: Option<Spelling>,
    /// For a later part of a compound. With it, other words may join the candidate on either side.
    pub in_compound: Option<Spelling>,
}

impl Candidate {
    pub fn new(plain: Spelling) -> Self {
        Self { plain, capitalised: None, in_compound: None }
    }
}

/// The given start of a translation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prefix {
    /// Its whole words, and the tokens that stand for them.
    pub text: String,
    pub tokens: Vec<Token>,
    /// Whether `text` ends in a term, whose word must end there.
    pub ends_in_term: bool,
    /// What is left, with the space before it. It may stop in the middle of a token, so the search
    /// chooses among the tokens and terms that agree with it.
    pub rest: String,
    /// Whether tokens can spell `rest`. If not, a term begins with it.
    pub rest_is_spellable: bool,
}

/// A finished translation.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// Without EOS.
    pub tokens: Vec<Token>,
    /// Its score per token, EOS included.
    pub score: f32,
    pub placements: Vec<Placement>,
    /// Whether the length limit ended it.
    pub cut_off: bool,
    /// For each token, how it came to be written.
    pub traces: Vec<Trace>,
}

/// What the model made of one token.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub score: f32,
    /// The method's own alignment in the step that wrote it, by source position.
    pub foreseen: Vec<f32>,
    /// The model's attention once it had read it.
    pub attention: Vec<f32>,
}

/// Where the Editor wrote a term.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub constraint: usize,
    pub candidate: usize,
    pub tokens: Range<usize>,
    pub text: String,
    pub spaced: bool,
}

impl Output {
    /// The text in order: a placement's own, and each other token's from the vocabulary.
    pub fn parts(&self) -> impl Iterator<Item = (usize, Option<&Placement>)> {
        let (mut placements, mut next) = (self.placements.iter().peekable(), 0);
        std::iter::from_fn(move || {
            let position = Some(next).filter(|&next| next < self.tokens.len())?;
            let placement = placements.next_if(|placement| placement.tokens.start == position);
            next = placement.map_or(position + 1, |placement| placement.tokens.end);
            Some((position, placement))
        })
    }
}
