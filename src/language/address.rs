//! The two forms in which a language addresses its reader, such as `Sie` and `du`.
//!
//! Models write the formal one nearly always, and far better. So the informal one is made from it, by rule.

mod changes;
mod cues;
mod form;
mod sentence;
mod tally;
#[cfg(test)]
mod tests;

pub use self::changes::Changes;
pub use self::cues::{Cue, Cues};
pub use self::form::Form;
pub use self::sentence::{Given, Sentence};
pub use self::tally::Tally;
use super::dictionary::Dictionary;

const MOST_BYTES: usize = 1 << 13;
/// The words that show a form beyond doubt can be found without one.
pub const NO_DICTIONARY: Dictionary = Dictionary { lexicon: None, rules: &[] };

/// How one language addresses its reader.
pub trait Address: Sync {
    /// The form that readers of this variety expect when another is `wanted`.
    fn form_in(&self, _tag: &str, wanted: Form) -> Form {
        wanted
    }

    /// The form's pronoun, as a message names it.
    fn pronoun(&self, form: Form) -> &'static str;

    /// The form that the `nth` word shows beyond doubt.
    fn form_of(&self, sentence: &Sentence, nth: usize) -> Option<Form>;

    /// The words that a search for the formal form avoids.
    fn informal_words(&self) -> Vec<&'static str>;

    fn make_informal(&self, sentence: &Sentence, changes: &mut Changes);

    /// Makes formal what needs no further search.
    fn make_formal(&self, _sentence: &Sentence, _changes: &mut Changes) {}

    /// What the informal form has for a verb or its phrase, if that is in the person of the formal one.
    fn informal_verbs(&self, phrase: &str, dictionary: Dictionary) -> Vec<String>;
}

/// Whether a source and its translation are short enough. The rules may read a whole clause for each of its words.
pub fn can_read(texts: [&str; 2]) -> bool {
    texts.iter().all(|text| text.len() <= MOST_BYTES)
}

/// The words of a sentence that show a form, each with its number.
pub fn marks<'s>(
    address: &'s dyn Address,
    sentence: &'s Sentence,
) -> impl Iterator<Item = (usize, Form)> + 's {
    sentence.free().filter_map(|nth| Some((nth, address.form_of(sentence, nth)?)))
}

/// The second word of the first pair whose first is `word`. Commas part the pairs of a table.
pub fn paired(table: &'static str, word: &str) -> Option<&'static str> {
    pairs(table).find(|(own, _)| *own == word).map(|(_, other)| other)
}

/// The word with the first ending of the table that it has replaced by its partner.
pub fn with_paired_ending(table: &'static str, word: &str) -> Option<String> {
    pairs(table).find_map(|(own, other)| Some(format!("{}{other}", word.strip_suffix(own)?)))
}

pub fn pairs(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    table.split(", ").filter_map(|pair| pair.split_once(' '))
}

/// A phrase with each of the `forms` of its first word.
pub fn with_first_word(phrase: &str, forms: impl FnOnce(&str) -> Vec<String>) -> Vec<String> {
    let (first, rest) = phrase.split_at(phrase.find(' ').unwrap_or(phrase.len()));
    forms(first).into_iter().map(|form| form + rest).collect()
}
