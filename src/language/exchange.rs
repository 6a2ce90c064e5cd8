//! What a finished sentence needs when one of its nouns gives way to another that it does not agree with.

use super::WordList;
use super::dictionary::folded;
use super::letters::capitalised;
use super::morphology::{Exchange, Refit};

impl Exchange<'_> {
    /// The text before the noun as it is, in each of the cells.
    pub fn unchanged(&self) -> Vec<Refit> {
        self.with_before(self.before)
    }

    pub(super) fn with_before(&self, before: &str) -> Vec<Refit> {
        self.cells.iter().map(|&cell| Refit { before: before.to_owned(), cell }).collect()
    }

    /// The text before the noun with `new` in the place of `old`, if it ends in those words.
    pub(super) fn replacing(&self, old: &str, new: &str) -> Option<String> {
        let start = self.before.char_indices().rev().nth(old.chars().count().checked_sub(1)?)?.0;
        let (rest, own) = self.before.split_at(start);
        (own.to_lowercase().replace('’', "'") == old && !rest.ends_with(char::is_alphabetic)).then_some(())?;
        let has_curly_apostrophes = [self.before, self.after].iter().any(|text| text.contains('’'));
        let new = if has_curly_apostrophes { new.replace('\'', "’") } else { new.to_owned() };
        Some(rest.to_owned() + &if own.starts_with(char::is_uppercase) { capitalised(&new) } else { new })
    }

    /// Whether the noun begins a sentence or follows one of some words, which show nothing of it.
    pub(super) fn follows_only(&self, words: WordList) -> bool {
        let before = self.before.trim_end();
        !before.contains(char::is_alphanumeric) && !before.ends_with(['"', '\'', '>'])
            || before.ends_with(['.', ':', '!', '?'])
            || words.contains(&folded(before.rsplit(char::is_whitespace).next().unwrap_or_default()))
    }

    /// Whether each small word after the noun is a leading word or follows one, and so cannot agree with it.
    pub(super) fn has_only_complements(&self, is_leading: impl Fn(&str) -> bool) -> bool {
        let is_word = |word: &&str| {
            word.trim_matches(|c: char| !c.is_alphanumeric() && c != '%').chars().all(char::is_alphabetic)
        };
        let words = self.after.split(|c: char| c.is_whitespace() || "'’-<>".contains(c)).filter(is_word);
        let words =
            words.map(|word| word.trim_matches(|c: char| !c.is_alphabetic())).filter(|word| !word.is_empty());
        let mut is_led = false;
        words.into_iter().all(|word| {
            let leads = is_leading(&folded(word));
            std::mem::replace(&mut is_led, leads) || leads || word.chars().all(char::is_uppercase)
        })
    }
}
