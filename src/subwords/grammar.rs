//! A language's rules, asked and answered in token ids, so that the search needs to know no language.

use super::vocabulary::{Edge, Token, Vocabulary};
use crate::language::Language;
use crate::language::clitics::Clitics;
use crate::text::words::joins_latin;

/// A token that gives a noun its case.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    pub token: Token,
    pub may_be_plural: bool,
}

/// What the target language says of the tokens of a vocabulary.
pub struct TokenGrammar<'a> {
    pub vocabulary: &'a Vocabulary,
    language: &'a dyn Language,
    case_endings: Vec<Ending>,
}

impl<'a> TokenGrammar<'a> {
    pub fn new(vocabulary: &'a Vocabulary, language: &'a dyn Language) -> Self {
        let endings = language.case_endings();
        let ending = |token| {
            let found = endings.iter().find(|ending| ending.text.as_bytes() == vocabulary.text(token))?;
            Some(Ending { token, may_be_plural: found.may_be_plural })
        };
        let case_endings =
            if endings.is_empty() { Vec::new() } else { vocabulary.tokens().filter_map(ending).collect() };
        Self { vocabulary, language, case_endings }
    }

    pub fn case_endings(&self) -> &[Ending] {
        &self.case_endings
    }

    pub fn has_spaces(&self) -> bool {
        self.language.has_spaces()
    }

    pub fn has_clitics(&self) -> bool {
        self.language.clitics().is_some()
    }

    /// Whether a token, with or without its space, is something that a word may be written on to.
    pub fn is_proclitic(&self, token: Token) -> bool {
        self.is_proclitic_of(token, "")
    }

    pub fn is_proclitic_of(&self, token: Token, host: &str) -> bool {
        let is_own =
            |clitics: &Clitics| self.letters(token).is_some_and(|own| clitics.is_proclitic(own, host));
        self.language.clitics().is_some_and(is_own)
    }

    /// Whether a token may be written on to a term. After a foreign word or a number, any of the language's own may.
    pub fn may_be_enclitic(&self, token: Token, is_term_foreign: bool) -> bool {
        self.language.clitics().is_some_and(|clitics| match self.letters(token) {
            Some(own) if is_term_foreign => !own.starts_with(joins_latin),
            Some(own) => clitics.begins_enclitic(own),
            None => is_term_foreign && !self.vocabulary.is_later_byte(token),
        })
    }

    /// There are none in a part of a character.
    fn letters(&self, token: Token) -> Option<&str> {
        Some(str::from_utf8(self.vocabulary.text(token)).ok()?.trim_start())
    }

    /// Whether a word that begins with this token is a noun.
    pub fn begins_noun(&self, token: Token) -> bool {
        self.language.looks_like_noun(String::from_utf8_lossy(self.vocabulary.text(token)).trim_start())
    }

    /// Whether a token is a whole word that shows the gender of a noun.
    pub fn is_determiner(&self, token: Token) -> bool {
        self.word(token).is_some_and(|word| self.language.is_determiner(&word))
    }

    pub fn is_preposition(&self, token: Token) -> bool {
        self.word(token).is_some_and(|word| self.language.is_preposition(&word))
    }

    /// Whether a token is the `other` with a capital.
    pub fn is_capitalised_form(&self, token: Token, other: Token) -> bool {
        let small = str::from_utf8(self.vocabulary.text(other)).ok().and_then(|text| text.strip_prefix(' '));
        small.is_some_and(|small| self.word(token).is_some_and(|word| word == small))
    }

    /// The token in lower case, if it begins a word.
    fn word(&self, token: Token) -> Option<String> {
        Some(str::from_utf8(self.vocabulary.text(token)).ok()?.strip_prefix(' ')?.to_lowercase())
    }

    /// Whether two tokens look like forms of one word, as ` der` and ` das` do, or are both mere endings.
    pub fn differ_by_ending(&self, a: Token, b: Token) -> bool {
        let vocabulary = self.vocabulary;
        if vocabulary.last(a) != Edge::Word || vocabulary.last(b) != Edge::Word {
            return false;
        }
        let texts = [a, b].map(|token| String::from_utf8_lossy(vocabulary.text(token)));
        let shared = texts[0].chars().zip(texts[1].chars()).take_while(|(a, b)| a == b).count();
        let has_stem = shared > 1 || vocabulary.joins(a) && vocabulary.joins(b);
        has_stem && texts.iter().all(|text| text.chars().count() <= shared + self.language.longest_ending())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{self, Neutral};

    #[test]
    fn forms_of_a_word_share_a_stem_or_are_both_endings() {
        let differ_by_ending =
            |a, b| TokenGrammar::new(&Vocabulary::new([a, b, ""], 2), &Neutral).differ_by_ending(0, 1);
        for (a, b) in [(" der", " das"), (" ein", " einen"), (" größer", " größte"), ("e", "en"), ("es", "m")]
        {
            assert!(differ_by_ending(a, b) && differ_by_ending(b, a), "{a} {b}");
        }
        for (a, b) in
            [(" in", " an"), (" ein", " einzig"), (" e", "e"), (" der", " de-"), (".", ","), (" ", "e")]
        {
            assert!(!differ_by_ending(a, b) && !differ_by_ending(b, a), "{a} {b}");
        }
    }

    #[test]
    fn only_a_language_with_case_endings_has_tokens_for_them() {
        let vocabulary = Vocabulary::new([" s", "s", "en", "x", ""], 4);
        let endings = |tag| {
            let grammar = TokenGrammar::new(&vocabulary, language::of(tag));
            Vec::from_iter(grammar.case_endings().iter().map(|ending| (ending.token, ending.may_be_plural)))
        };
        assert_eq!(endings("de"), [(1, false), (2, true)]);
        assert_eq!(endings("fr"), []);
    }
}
