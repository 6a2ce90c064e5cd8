//! Lifts inline markup and menu accelerators out of a text, and puts them back into its translation.
//!
//! [`lift`] gives the plain text to translate. [`Lifted::restore`] takes its translation and how the two
//! correspond, and gives the final text.

mod accelerator;
mod elements;
mod lift;
mod links;
mod place;
mod restore;
mod tokens;
mod tree;

use std::ops::Range;

pub use lift::{Lifted, lift};
pub use restore::Restored;

use crate::named::named_enum;

/// The deepest nesting of tags.
pub const MAX_DEPTH: usize = 256;

named_enum! {
    /// The kind of markup in a text.
    #[derive(Default)]
    Markup, "kind of markup" {
        /// Plain text: `<` and `&` are ordinary characters.
        #[default]
        None = "none",
        /// XML inline elements, such as XLIFF's and DITA's.
        Xml = "xml",
        /// An HTML fragment.
        Html = "html",
    }
}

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
