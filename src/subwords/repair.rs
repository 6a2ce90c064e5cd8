//! What the model meant by an unknown token. T5 has no `Ö`, and writes `<unk>ffentlichkeit`.

use std::ops::Range;

use super::tokenizer::{Encoded, Subwords};
use crate::language::Language;
use crate::text::words::joins;

/// Guesses the unknown tokens of one translation, from left to right.
pub struct Repair<'a> {
    subwords: &'a Subwords,
    language: &'a dyn Language,
    /// The source's unknown characters that have not been copied yet, each with the text on either side.
    uncopied: Vec<[&'a str; 3]>,
}

fn word_end(text: &str) -> &str {
    &text[text.trim_end_matches(joins).len()..]
}

fn word_start(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(joins).len()]
}

impl<'a> Repair<'a> {
    /// `reader` has encoded the source, and `writer` writes `language`. What is in a term is the Editor's to copy.
    pub fn new(
        reader: &Subwords,
        writer: &'a Subwords,
        language: &'a dyn Language,
        source: &'a str,
        encoded: &Encoded,
        is_in_term: impl Fn(&Range<usize>) -> bool,
    ) -> Self {
        let unknown = encoded
            .tokens
            .iter()
            .zip(&encoded.spans)
            .filter(|(token, span)| **token == reader.unknown && !is_in_term(span));
        let uncopied =
            unknown.map(|(_, span)| [&source[..span.start], &source[span.clone()], &source[span.end..]]);
        Self { subwords: writer, language, uncopied: uncopied.collect() }
    }

    /// The likeliest text between `before` and `after`: what the source has in the same word, or a
    /// capital that makes a known word, or what the source has next, or the missing letter whose plain form
    /// `judge` finds likeliest. It is given translations that end with this word, and returns an index.
    pub fn guess(
        &mut self,
        before: &str,
        after: &str,
        judge: impl FnOnce(&[String]) -> Option<usize>,
    ) -> Option<String> {
        let (head, tail) = (word_end(before), word_start(after));
        let in_same_word = |[before, _, after]: &[&str; 3]| {
            word_end(before) == head && word_start(after).chars().take(2).eq(tail.chars().take(2))
        };
        let copied = self.uncopied.iter().position(in_same_word);
        if let Some(capital) = self.capital_before(tail).filter(|_| copied.is_none() && head.is_empty()) {
            return Some(capital.to_string());
        }
        let starts_word = head.is_empty() && (tail.starts_with(char::is_lowercase) || before.is_empty());
        let is_in_word = starts_word || head.ends_with(char::is_alphabetic);
        let rare = self
            .language
            .rare_letters()
            .iter()
            .filter(|(letter, _)| is_in_word && !self.subwords.can_write(*letter));
        let mut letters = Vec::from_iter(rare.map(|&(letter, plain)| (letter, plain.to_owned())));
        let is_letter = starts_word || !letters.is_empty() && tail.starts_with(char::is_alphabetic);
        if let Some(copied) = copied.or(Some(0).filter(|_| !self.uncopied.is_empty() && !is_letter)) {
            return Some(self.uncopied.remove(copied)[1].to_owned());
        }
        let is_latin = |c: char| c < 'Ͱ';
        let is_alike = |capital: &char| starts_word && is_latin(*capital) == tail.chars().all(is_latin);
        // Of these letters only a ligature begins a word.
        letters.retain(|(_, plain)| !starts_word || plain.len() > 1);
        let capitals = self.capitals().filter(is_alike);
        letters.extend(capitals.map(|capital| (capital, capital.to_lowercase().collect())));
        let translations = Vec::from_iter(letters.iter().map(|(_, plain)| format!("{before}{plain}{tail}")));
        judge(&translations).map(|nth| letters[nth].0.to_string())
    }

    /// The missing capital whose small letter begins a much more familiar word than any other does.
    fn capital_before(&self, tail: &str) -> Option<char> {
        let tail = tail.to_lowercase();
        let first_piece = |capital: char| {
            let tokens = self.subwords.encode(&format!("{}{tail}", capital.to_lowercase())).ok()?.tokens;
            let mut lengths = tokens.iter().map(|&token| {
                String::from_utf8_lossy(self.subwords.vocabulary().text(token)).trim().chars().count()
            });
            // A short piece of a word fits by chance, as the `öpfe` of `Köpfe` does for `Äpfel`.
            let length = lengths
                .find(|&length| length > 0)
                .filter(|&length| length > 4 || length > tail.chars().count())?;
            Some((length, std::cmp::Reverse(tokens.len())))
        };
        let ranked = self.capitals().filter_map(|capital| Some((first_piece(capital)?, capital)));
        ranked.max().map(|(_, capital)| capital)
    }

    /// The capitals that the model lacks and the language has.
    fn capitals(&self) -> impl Iterator<Item = char> {
        let own = self.language.accented_capitals();
        self.subwords
            .missing_capitals
            .iter()
            .copied()
            .filter(move |&capital| own.is_none_or(|own| own.contains(capital)))
    }
}
