//! What in a message is not text.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A value that the model reads as a word: `%s`, `{name}`.
    Word,
    /// One that it reads as a number: `%d`, `:count`.
    Number,
    /// The start of a pair, whose two halves have the same key.
    Open,
    Close,
    /// What shows no word, such as a line break. The model does not see it.
    Mark,
    /// The spelling of a character that would otherwise mean something: `''`, `{'@'}`.
    Escape(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// What a program fills in, inside markup too.
    Arguments,
    Markup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Free,
    /// It takes the next argument, so its place among those of its kind says which that is.
    Next,
    /// It keeps its place among those of its kind, as the tags of a template do.
    Fixed,
}

/// How often a translation must have a code of its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tally {
    AsOften,
    /// Or more often: a translator may set a term in italics.
    AtLeast,
    AtAll,
    Never,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    pub span: Range<usize>,
    pub kind: Kind,
    /// The same for codes that a program reads alike, such as `{{ n }}` and `{{n}}`.
    pub key: String,
    pub layer: Layer,
    pub order: Order,
    pub tally: Tally,
    /// Whether a sentence ends at it.
    pub is_block: bool,
    /// Whether it is no code any more once a word touches it.
    pub stands_apart: bool,
    /// Whether a mark after it would be read as part of it too.
    pub ends_at_space: bool,
}

impl Code {
    pub fn new(span: Range<usize>, kind: Kind, key: impl Into<String>, layer: Layer) -> Self {
        let (order, tally) = (Order::Free, Tally::AsOften);
        Self {
            span,
            kind,
            key: key.into(),
            layer,
            order,
            tally,
            is_block: false,
            stands_apart: false,
            ends_at_space: false,
        }
    }

    pub fn is_value(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Number)
    }
}
