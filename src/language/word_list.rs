//! A short list of words, written as one string.

use memchr::memmem;

/// Words with white space between them.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordList(pub &'static str);

impl WordList {
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        self.0.split_whitespace()
    }

    pub fn contains(self, word: &str) -> bool {
        let list = self.0.as_bytes();
        let is_gap = |at: Option<usize>| at.and_then(|at| list.get(at)).is_none_or(u8::is_ascii_whitespace);
        !word.is_empty()
            && !word.bytes().any(|byte| byte.is_ascii_whitespace())
            && memmem::find_iter(list, word)
                .any(|at| is_gap(at.checked_sub(1)) && is_gap(Some(at + word.len())))
    }
}
