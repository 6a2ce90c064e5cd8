//! All that a Romance language says of itself.

use crate::language::dictionary::Rules;
use crate::language::grammar::{Gender, PartOfSpeech};
use crate::language::morphology::{Families, Paradigm, Shape, Target};
use crate::language::{WordList, concord};

/// A *row* has a word's masculine, its feminine and their plurals, as in `le/l' la/l' les les`. After a `/` comes the form
/// before a vowel, and then that before a cluster. A `_` is a space, and a `-` is a form that does not exist.
pub struct Tables {
    /// The genders of nouns by their endings, and the endings of plurals.
    pub rules: Rules,
    /// Nouns whose endings mislead, for where no lexicon has them.
    pub masculine: WordList,
    pub feminine: WordList,
    /// Of a masculine and of a feminine word.
    pub plurals: [Changes; 2],
    /// Of an adjective.
    pub feminines: Changes,
    /// The endings of an adjective's other forms, each with that of its masculine.
    pub adjective_endings: &'static [(&'static str, &'static str)],
    /// All letters that those endings have, without their accents.
    pub ending_letters: &'static str,
    /// Words that take no ending after a noun.
    pub invariable: WordList,
    /// The ends of singulars that look like plurals.
    pub false_plurals: WordList,

    /// Rows of prepositions with their articles.
    pub contractions: &'static [&'static str],
    /// Rows.
    pub determiners: &'static [&'static str],
    /// Rows of words that may stand before a determiner, and agree with its noun.
    pub predeterminers: &'static [&'static str],
    /// Rows of the adjectives that stand before their noun.
    pub adjectives_before: &'static [&'static str],
    /// Other words that change with the next sound, as `de/d'` does.
    pub elisions: WordList,
    /// What the determiner of a phrase depends on, beside the gender.
    pub shape: fn(&str, Gender) -> Shape,
    pub agreement: concord::Tables,
    /// The pronouns that may stand for a noun.
    pub pronouns: WordList,
    pub prepositions: WordList,
    /// As `Morphology::links` describes them.
    pub links: Families,
    /// Conjunctions, pronouns and auxiliaries.
    pub function_words: WordList,

    /// The endings of infinitives.
    pub infinitives: WordList,
    pub is_reflexive: fn(&str) -> bool,
    pub conjugate: fn(Target) -> Option<Paradigm>,

    /// English, this language and its plural. A mass noun has no plural.
    pub noun_stand_ins: &'static [(Gender, [&'static str; 3])],
    pub other_stand_ins: &'static [(PartOfSpeech, &'static str, &'static str)],
}

/// Endings, each with a colon and what it becomes. The first that fits a word is its own.
#[derive(Clone, Copy)]
pub struct Changes(pub &'static str);

impl Changes {
    /// The word with each change that fits it.
    pub fn all(self, word: &str) -> impl Iterator<Item = String> {
        let changes = self.0.split_whitespace().filter_map(|change| change.split_once(':'));
        changes.filter_map(move |(old, new)| Some(format!("{}{new}", word.strip_suffix(old)?)))
    }

    pub fn apply(self, word: &str) -> String {
        self.all(word).next().unwrap_or_else(|| word.to_owned())
    }
}
