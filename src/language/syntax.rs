//! What a source language says of a term's words from the words around them.

use std::ops::Range;

use super::grammar::PartOfSpeech;

/// How a term is used at one place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    /// The words around it show it to be a verb.
    pub is_verb: bool,
    /// An article, a possessive or a number stands right before it, so it is no finite verb.
    pub follows_determiner: bool,
    /// The same, perhaps with adjectives between them.
    pub has_determiner: bool,
    /// It is the subject of the auxiliary after it.
    pub is_subject: bool,
    /// `more` or `most` stands before it.
    pub is_compared: bool,
    /// A word follows that may be its noun.
    pub may_modify: bool,
    /// That word does not look like its verb.
    pub is_modifier: bool,
}

/// A term's words in a source, in whose place the model is to read a stand-in.
pub struct Replaced<'a> {
    /// As the term states them, and as the sentence has them.
    pub source: &'a str,
    pub found: &'a str,
    pub before: &'a str,
    pub class: PartOfSpeech,
    /// Whether a noun is to be a plural.
    pub is_plural: bool,
}

/// The sentences of one source language.
pub trait Syntax: Sync {
    fn usage(&self, text: &str, span: Range<usize>) -> Usage;

    /// Whether a noun phrase is a plural.
    fn is_plural(&self, phrase: &str) -> bool;

    /// Whether the text `after` a noun has a pronoun that may stand for it.
    fn may_refer_back(&self, after: &str) -> bool;

    fn plural(&self, phrase: &str) -> String;

    /// The class that the spelling of a phrase suggests. [`PartOfSpeech::Other`] is one with an article or a verb.
    fn class_by_spelling(&self, phrase: &str) -> Option<PartOfSpeech>;

    /// The infinitive and the tenses of a verb.
    fn verb_forms(&self, verb: &str) -> Vec<String>;

    /// Whether a form of a verb is one that can be used as a noun.
    fn is_gerund(&self, _form: &str) -> bool {
        false
    }

    /// Its own word for a stand-in, in the form of the words that it replaces.
    fn in_place_of(&self, english: &str, replaced: &Replaced) -> Option<String>;

    /// The end of the text `before` a term and what replaces it, where it depends on the `word` in the term's place.
    fn article_for(&self, _before: &str, _word: &str) -> Option<(Range<usize>, String)> {
        None
    }
}
