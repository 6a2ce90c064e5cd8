//! How a text is lifted.

use regex::Regex;

use super::Markup;
use crate::language::{Language, Neutral};
use crate::text::interrupt::Interrupt;
use crate::text::syntax::Syntax;

#[derive(Clone, Copy)]
pub struct Lifting<'a> {
    pub markup: Markup,
    /// Without it, the text's own evidence gives it.
    pub syntax: Option<&'a Syntax>,
    /// The host's own patterns for text to keep.
    pub patterns: &'a [Regex],
    /// Whether a line break inside a sentence is read as a space.
    pub is_wrapped: bool,
    pub language: &'a dyn Language,
    /// Knows the language's common words.
    pub is_word: &'a dyn Fn(&str) -> bool,
    /// Whether the translation will go through `restore`, so that codes may be lifted out.
    pub is_restored: bool,
    /// Whether the translation will have the kept text, so that an element may be shown as a word.
    pub has_kept_text: bool,
    pub interrupt: Option<&'a Interrupt<'a>>,
}

impl From<Markup> for Lifting<'_> {
    fn from(markup: Markup) -> Self {
        Self {
            markup,
            syntax: None,
            patterns: &[],
            is_wrapped: false,
            language: &Neutral,
            is_word: &|_| false,
            is_restored: true,
            has_kept_text: true,
            interrupt: None,
        }
    }
}
