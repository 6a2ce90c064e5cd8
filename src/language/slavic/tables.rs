//! What a Slavic language states of itself.

use std::sync::OnceLock;

use crate::language::WordList;
use crate::language::dictionary::Rules;
use crate::language::features::values::*;
use crate::language::features::{Animacy, Case};
use crate::language::grammar::Gender;
use crate::language::morphology::{Governed, StandIn};

/// The order of the cases in every table, and in the lexicon.
pub const CASES: [Case; 6] = [Nominative, Genitive, Dative, Accusative, Instrumental, Locative];

pub const EVERY_GENDER: &[Gender] = &[Masculine, Feminine, Neuter];

/// What a preposition governs, such as `cases![Locative Accusative]`.
macro_rules! cases {
    ($($case:ident)+) => {
        &[$(($crate::language::slavic::EVERY_GENDER, $crate::features![$case])),+]
    };
}
pub(in crate::language) use cases;

/// Adjectives that share their endings.
pub struct AdjectiveClass {
    /// The letters in which their stems end. It is empty for any.
    pub after: &'static str,
    /// The masculine's nominative, genitive, dative, instrumental and locative; the feminine's nominative, genitive,
    /// accusative and instrumental; the neuter's nominative; and the plural's nominative, genitive, dative and
    /// instrumental. All other forms repeat one of these.
    pub endings: &'static str,
}

pub struct Tables {
    /// The columns are a noun's cases without the nominative singular: five of the singular and six of the plural.
    /// Read backwards, the rules also lead from a form to its dictionary form.
    pub rules: Rules,
    /// The first that fits a word is the usual one.
    pub adjectives: &'static [AdjectiveClass],
    /// The nouns whose accusative plural is their genitive.
    pub animate_plural: Animacy,
    /// An ending of a masculine adjective, and that of its nominative plural for men.
    pub personal_plurals: &'static [(&'static str, &'static str)],
    /// Whether an adjective may follow its noun in a term.
    pub has_adjectives_after: bool,
    /// Whether two, three and four take the genitive singular.
    pub has_paucal: bool,
    /// Prepositions, by the cases that they take. The commonest case comes first.
    pub prepositions: &'static [(WordList, Governed)],
    /// Pronouns that stand before a noun, and that the classes of adjectives do not cover.
    pub determiners: WordList,
    pub conjunctions: WordList,
    /// The words for two, three and four.
    pub few: WordList,
    /// The beginnings of words that take a dative.
    pub before_dative: WordList,
    pub infinitive_endings: WordList,
    /// English nouns, each with its translation. They should tell apart all forms that any noun of their class does.
    pub stand_ins: &'static [(&'static str, &'static str)],
    /// English adjectives, each with its translation. The first also goes before the nouns.
    pub adjective_stand_ins: &'static [(&'static str, &'static str)],
}

pub struct Slavic {
    pub(super) tables: &'static Tables,
    pub(super) stand_ins: OnceLock<Vec<StandIn>>,
    pub(super) noun_endings: OnceLock<Vec<(&'static str, &'static str)>>,
}

impl Slavic {
    pub const fn new(tables: &'static Tables) -> Self {
        Self { tables, stand_ins: OnceLock::new(), noun_endings: OnceLock::new() }
    }
}
