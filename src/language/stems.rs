//! Recognises inflected words. A stem finds the candidates; a check of the endings then turns away the
//! words that only share a stem, such as `freundlich` and `Freund`.

use std::borrow::Cow;

pub use rust_stemmers::Algorithm;
use rust_stemmers::Stemmer;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::word_list::WordList;

/// Shorter words have too many look-alikes: `as` is no plural of `a`. In characters.
pub const SHORTEST_BASE: usize = 3;
/// No inflected word is longer, and the stemmers are slow on endless ones. In bytes.
const LONGEST_WORD: usize = 128;

#[derive(Clone, Copy)]
pub struct Snowball {
    algorithm: Algorithm,
    endings: Option<WordList>,
}

impl Snowball {
    /// Words with one stem are forms of each other if they differ by any short ending.
    pub const fn new(algorithm: Algorithm) -> Self {
        Self { algorithm, endings: None }
    }

    /// They must differ by one of these, the endings of nouns and adjectives.
    pub const fn with_endings(algorithm: Algorithm, endings: &'static str) -> Self {
        Self { algorithm, endings: Some(WordList(endings)) }
    }

    pub fn stem(self, word: &str) -> Cow<'_, str> {
        if word.len() <= LONGEST_WORD { Stemmer::create(self.algorithm).stem(word) } else { word.into() }
    }

    pub fn is_form_of(self, base: &str, word: &str) -> bool {
        self.stem(base) == self.stem(word) && self.differ_by_ending(base, word)
    }

    fn differ_by_ending(self, base: &str, word: &str) -> bool {
        let (base, word) = (without_accents(base), without_accents(word));
        let shared = base.iter().zip(&word).take_while(|(a, b)| a == b).count();
        let (dropped, added) = (&base[shared..], &word[shared..]);
        if dropped.len() > 2 || shared < SHORTEST_BASE {
            return false;
        }
        let Some(endings) = self.endings else { return added.len() <= 4 };
        // The ending may begin with a letter that the dictionary form has too.
        endings
            .words()
            .map(without_accents)
            .any(|ending| word.ends_with(&ending) && added.len() <= ending.len())
    }
}

/// Inflection moves accents and adds umlauts: `Haus`, `Häuser`.
fn without_accents(word: &str) -> Vec<char> {
    word.nfd().filter(|&c| !is_combining_mark(c)).collect()
}
