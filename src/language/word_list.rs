//! A short list of words, written as one string.

/// Words with white space between them.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordList(pub &'static str);

impl WordList {
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        self.0.split_whitespace()
    }

    pub fn contains(self, word: &str) -> bool {
        self.words().any(|listed| listed == word)
    }
}
