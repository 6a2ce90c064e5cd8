//! Text before and after the model: encodings, words, sentences and markup.

mod addresses;
pub mod branches;
pub mod clauses;
pub mod encoding;
pub(crate) mod formulas;
pub(crate) mod hosts;
pub(crate) mod identifiers;
pub mod interrupt;
pub mod markup;
pub(crate) mod measures;
pub(crate) mod numbers;
pub mod offsets;
pub mod placeholders;
pub(crate) mod po;
pub(crate) mod rows;
pub mod sentences;
pub(crate) mod span;
pub mod syntax;
pub mod words;
pub mod wrapping;
pub mod xml;

/// The most bytes in the text of one request.
pub const MAX_TEXT_BYTES: usize = 16 << 20;
