//! What a target language says of a term: its paradigm, and the common words that can stand in for it.

mod paradigm;
mod stand_in;

use std::ops::Range;

pub use self::paradigm::{Cell, Paradigm, Shape};
pub use self::stand_in::StandIn;
use super::WordList;
use super::concord::{Concord, Replacement};
use super::dictionary::{Dictionary, Known, Rules};
use super::features::Features;
use super::grammar::{Gender, Grammar, PartOfSpeech};
use super::lexicon::{Lexicon, Tag};

/// The features that a noun can have after a determiner, each for some genders.
pub type Governed = &'static [(&'static [Gender], Features)];

/// Words that may take each other's place. A `_` is a space, and a `~` is any stem.
pub type Families = &'static [WordList];

/// A target, and all that is known of it.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub text: &'a str,
    pub grammar: &'a Grammar,
    /// Whether the term's source, as the user states it, is a plural.
    pub is_source_plural: bool,
    pub dictionary: Dictionary<'a>,
}

/// Asks for the last word of a given form.
pub(super) const LAST_WORD: usize = usize::MAX;

impl Target<'_> {
    /// The `nth` word of a form that the user has given, or its last one if it has fewer.
    pub(super) fn given_word(self, name: &str, nth: usize) -> Option<Known<String>> {
        Some(Known::sure(self.grammar.form(name)?.split(' ').take(nth.saturating_add(1)).last()?.to_owned()))
    }

    /// The verb of a form that the user has given, which may begin with one of the reflexive `pronouns`.
    pub(super) fn given_verb(self, name: &str, pronouns: &[&str]) -> Option<Known<String>> {
        let form = self.grammar.form(name)?;
        Some(Known::sure(without_pronoun(form, pronouns).unwrap_or(form).split(' ').next()?.to_owned()))
    }

    /// The first word, and the rest with the space before it.
    pub(super) fn split_first(&self) -> (&str, &str) {
        self.text.split_at(self.text.find(' ').unwrap_or(self.text.len()))
    }
}

/// A noun of a finished sentence, and another that is to take its place.
pub struct Exchange<'a> {
    /// The text on either side of the noun.
    pub before: &'a str,
    pub after: &'a str,
    pub old: &'a Paradigm,
    pub new: &'a Paradigm,
    /// The cells that the old noun may stand in, all of one number.
    pub cells: &'a [Features],
    pub is_plural: bool,
}

/// One way to put the new noun there.
pub struct Refit {
    /// The text before it.
    pub before: String,
    pub cell: Features,
}

/// Where a noun stands in a translation.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub before: &'a str,
    /// Whether its source is a plural.
    pub is_plural: bool,
    pub dictionary: Dictionary<'a>,
}

/// The inflection of one target language.
pub trait Morphology: Sync {
    /// What takes the place of a lexicon.
    fn rules(&self) -> Rules;

    /// The forms that a user can give.
    fn form_names(&self) -> &'static [&'static str];

    /// What a target may be, by its spelling and the lexicon.
    fn parts_of_speech(&self, target: Target) -> Vec<PartOfSpeech>;

    fn noun(&self, target: Target) -> Option<Paradigm>;

    fn adjective(&self, target: Target) -> Option<Paradigm>;

    fn verb(&self, target: Target) -> Option<Paradigm>;

    /// The noun that any verb can be made into, if the language has one: `das Einhängen`.
    fn verbal_noun(&self, _target: Target) -> Option<Paradigm> {
        None
    }

    /// The endings of a noun's other forms, each with that of the singular or plural that the lexicon lists.
    fn noun_endings(&self) -> &[(&'static str, &'static str)] {
        &[]
    }

    /// The same for an adjective, each with the ending of a singular that the lexicon lists.
    fn adjective_endings(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// If not, rules give the forms of any word, and no noun has a gender.
    fn needs_lexicon(&self) -> bool {
        true
    }

    /// The word of a noun phrase that mostly is its noun.
    fn head<'p>(&self, phrase: &'p str) -> &'p str {
        phrase.split(' ').next().unwrap_or(phrase)
    }

    /// Whether a sentence that agrees with one noun, after the text `before`, agrees with the other too.
    fn agree_alike(&self, one: &Paradigm, other: &Paradigm, is_plural: bool, before: &str) -> bool;

    /// The ways in which a finished sentence can take a noun that does not agree like its own. There is none if
    /// more than its determiner may have to change.
    fn refit(&self, _exchange: &Exchange) -> Vec<Refit> {
        Vec::new()
    }

    /// What can follow a word in lower case, if it is a determiner.
    fn governed(&self, word: &str) -> Option<Governed>;

    /// The same for an adjective that stands before its noun.
    fn governed_by_adjective(&self, _word: &str) -> Option<Governed> {
        None
    }

    /// Whether a noun may have another number than its source, as after a count or in `list of files` for `file list`.
    fn sentence_chooses_number(&self) -> bool {
        false
    }

    /// Of the cells that share a noun's form, keeps those that the words before it allow, and at least one.
    fn narrow(&self, _readings: &mut Vec<Features>, _noun: &Paradigm, _site: Site) {}

    /// What a sentence needs when one of its nouns gives way to another, if the language can tell.
    fn concord(&self, _noun: &Replacement) -> Option<Concord> {
        None
    }

    /// What a determiner or an adjective in lower case may become after another preposition.
    fn other_cases(&self, _word: &str) -> Vec<String> {
        Vec::new()
    }

    /// The preposition that lets a bare noun describe the one before it, in a language that makes no compounds of them.
    fn attribute_link(&self) -> Option<&'static str> {
        None
    }

    /// Where the last part begins, if a noun is a compound of two.
    fn last_part(&self, _noun: &str, _dictionary: Dictionary) -> Option<usize> {
        None
    }

    /// The prepositions that may link a noun to its complement, alone or with one article. The first of each family
    /// suits any noun.
    fn links(&self) -> Families {
        &[]
    }

    /// Where a noun's determiner would stand in the text `before` the noun.
    fn place_of_determiner(&self, before: &str) -> Option<Range<usize>> {
        last_word(before)
    }

    /// The edits, in order, that let a noun stay in a `form` which contradicts its determiner.
    fn avoid_case(&self, _paradigm: &Paradigm, _form: &str, _before: &str) -> Vec<(Range<usize>, String)> {
        Vec::new()
    }

    /// The edit that the text `before` a term needs, if that depends on nothing but the term's first sound and its gender.
    fn fit_to_sound(
        &self,
        _before: &str,
        _term: &str,
        _gender: Option<Gender>,
    ) -> Option<(Range<usize>, String)> {
        None
    }

    /// A form without the ending that it may lose as the first part of a compound.
    fn stem_in_compounds<'f>(&self, _form: &'f str) -> Option<&'f str> {
        None
    }

    /// The most reliable come first.
    fn stand_ins(&self) -> &[StandIn];

    /// Another spelling of a stand-in's form, which models write too.
    fn variant_spelling(&self, _form: &str) -> Option<String> {
        None
    }

    /// The edits, in order, that a sentence needs because the term at `span` is not its stand-in. `may_change`
    /// says whether the word that begins at some byte is the model's own.
    fn fit(
        &self,
        _paradigm: &Paradigm,
        _sentence: &str,
        _span: Range<usize>,
        _may_change: &dyn Fn(usize) -> bool,
    ) -> Vec<(Range<usize>, String)> {
        Vec::new()
    }

    fn paradigm(
        &self,
        text: &str,
        part_of_speech: PartOfSpeech,
        grammar: &Grammar,
        is_source_plural: bool,
        lexicon: Option<&Lexicon>,
    ) -> Option<Paradigm> {
        let dictionary = Dictionary { lexicon, rules: self.rules() };
        let target = Target { text, grammar, is_source_plural, dictionary };
        match part_of_speech {
            PartOfSpeech::Noun | PartOfSpeech::ProperNoun => self.noun(target),
            PartOfSpeech::Adjective => self.adjective(target),
            PartOfSpeech::Verb => self.verb(target),
            PartOfSpeech::Other => None,
        }
    }
}

/// The classes that the lexicon has for a word, or `unknown` if it lacks the word.
pub(super) fn listed_classes(
    dictionary: Dictionary,
    word: &str,
    unknown: &[PartOfSpeech],
) -> Vec<PartOfSpeech> {
    let classes = Vec::from_iter(dictionary.tags(word).map(|tag| match tag {
        Tag::Verb => PartOfSpeech::Verb,
        Tag::Adjective | Tag::FeminineAdjective => PartOfSpeech::Adjective,
        _ => PartOfSpeech::Noun,
    }));
    if classes.is_empty() { unknown.to_vec() } else { classes }
}

/// A verb without the one of the reflexive `pronouns` that it begins with.
pub(super) fn without_pronoun<'v>(verb: &'v str, pronouns: &[&str]) -> Option<&'v str> {
    pronouns.iter().find_map(|pronoun| verb.strip_prefix(pronoun))
}

/// The masculine of an adjective that has been given in the feminine, or else the word itself.
pub(super) fn masculine(morphology: &dyn Morphology, dictionary: Dictionary, word: &str) -> String {
    const FEMININE_COLUMN: usize = 1;
    let has_word = |base: &String| {
        dictionary.form(base, Tag::Adjective, FEMININE_COLUMN) == Some(Known::sure(word.to_owned()))
    };
    let mut bases = bases(word, morphology.adjective_endings());
    bases.find(has_word).unwrap_or_else(|| word.to_owned())
}

/// The word itself, and then with each ending that it has replaced by its counterpart.
pub(super) fn bases(word: &str, endings: &[(&str, &str)]) -> impl Iterator<Item = String> {
    let endings = [("", "")].iter().chain(endings);
    endings.filter_map(move |(ending, base)| Some(format!("{}{base}", word.strip_suffix(ending)?)))
}

/// The letters before the space in which a text ends.
pub(super) fn last_word(text: &str) -> Option<Range<usize>> {
    let text = text.strip_suffix(' ')?;
    Some(text.trim_end_matches(char::is_alphabetic).len()..text.len()).filter(|word| !word.is_empty())
}

/// Whether a word takes endings: it is no acronym, number or code.
pub(super) fn is_ordinary(word: &str) -> bool {
    let last_part = word.rsplit('-').next().unwrap_or(word);
    last_part.chars().all(char::is_alphabetic)
        && last_part.chars().rev().take(2).filter(|c| c.is_lowercase()).count() == 2
}

/// The words with a space between them. The whole is a guess if one of them is.
pub(super) fn phrase(words: impl IntoIterator<Item = Known<String>>) -> Known<String> {
    let words = Vec::from_iter(words.into_iter().filter(|word| !word.value.is_empty()));
    let value = Vec::from_iter(words.iter().map(|word| word.value.as_str())).join(" ");
    Known { value, is_guessed: words.iter().any(|word| word.is_guessed) }
}
