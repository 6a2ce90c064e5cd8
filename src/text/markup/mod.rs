//! Lifts inline markup and menu accelerators out of a text, and puts them back into its translation.
//!
//! [`lift`] gives the plain text to translate. [`Lifted::restore`] takes its translation and how the two
//! correspond, and gives the final text.

mod accelerator;
mod arguments;
mod build;
mod carve;
mod codes;
pub(crate) mod elements;
mod kept;
mod kind;
mod lift;
mod lifted;
mod links;
mod options;
mod parts;
mod place;
mod restore;
mod tokens;
mod tree;
mod xliff;

use std::ops::Range;

pub use codes::codes;
pub use kind::Markup;
pub use lift::lift;
pub use lifted::Lifted;
pub use options::Lifting;
pub(crate) use parts::{Part, are_paired, parts};
pub use restore::Restored;

/// The deepest nesting of tags.
pub const MAX_DEPTH: usize = 256;

/// Bytes of the plain source, and the bytes of the plain translation that stand for them.
pub type Link = (Range<usize>, Range<usize>);

/// How a plain translation corresponds to its plain source.
#[derive(Clone, Copy, Debug, Default)]
pub struct Correspondence<'a> {
    /// Every sentence, in order. Between two sentences the translation has the source's own white space,
    /// or anything where the source has none.
    pub sentences: &'a [Link],
    /// Aligned words, in any order.
    pub words: &'a [Link],
    /// The terms that were written, and the [`Lifted::kept`] ranges. No tag is put inside one.
    pub terms: &'a [Link],
}
