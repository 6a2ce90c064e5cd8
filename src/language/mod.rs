//! The rules of each language. No other code knows a language by its name.
//!
//! A language is a file that implements [`Language`], and a line in the table below. It overrides what it
//! knows, and a language that is not listed gets the trait's neutral defaults.

pub mod address;
pub mod analysis;
pub mod candidates;
pub mod clitics;
pub mod concord;
pub mod determiners;
pub mod dictionary;
mod endings;
mod exchange;
pub mod facts;
pub mod features;
mod form_names;
pub mod grammar;
pub mod hunspell;
pub mod letters;
pub mod lexicon;
pub mod links;
pub mod morphology;
pub mod number_marks;
pub(crate) mod pair;
pub mod plural_forms;
pub mod plurals;
mod romance;
mod rows;
mod rules;
mod slavic;
mod stems;
pub mod syntax;
pub mod tags;
mod word_list;

pub use self::rules::{Abbreviations, CaseEnding, Language, TableLabels};
pub use self::stems::SHORTEST_BASE;
pub use self::word_list::WordList;

macro_rules! languages {
    ($($code:literal => $file:ident::$rules:ident,)+) => {
        $(mod $file;)+

        const LANGUAGES: &[(&str, &dyn Language)] = &[$(($code, &$file::$rules)),+];
    };
}

languages! {
    "ar" => arabic::Arabic,
    "cs" => czech::Czech,
    "da" => danish::Danish,
    "de" => german::German,
    "el" => greek::Greek,
    "en" => english::English,
    "es" => spanish::Spanish,
    "et" => estonian::Estonian,
    "fi" => finnish::Finnish,
    "fr" => french::French,
    "hr" => croatian::Croatian,
    "hu" => hungarian::Hungarian,
    "it" => italian::Italian,
    "ja" => japanese::Japanese,
    "ko" => korean::Korean,
    "lv" => latvian::Latvian,
    "nl" => dutch::Dutch,
    "no" => norwegian::Norwegian,
    "pl" => polish::Polish,
    "pt" => portuguese::Portuguese,
    "ro" => romanian::Romanian,
    "ru" => russian::Russian,
    "sk" => slovak::Slovak,
    "sl" => slovenian::Slovenian,
    "sr" => serbian::Serbian,
    "sv" => swedish::Swedish,
    "tr" => turkish::Turkish,
    "zh" => chinese::Chinese,
}

/// Any language without a file.
pub struct Neutral;

impl Language for Neutral {}

/// The rules for a tag such as `de`, `de-AT` or `deu_Latn`.
pub fn of(tag: &str) -> &'static dyn Language {
    let code = tags::primary(tag);
    LANGUAGES.iter().find(|(listed, _)| *listed == code).map_or(&Neutral, |(_, rules)| *rules)
}

/// Every language that has rules of its own.
pub fn all() -> impl Iterator<Item = &'static dyn Language> {
    LANGUAGES.iter().map(|(_, rules)| *rules)
}

/// The names of all forms that a user can give, in any language.
pub fn form_names() -> impl Iterator<Item = &'static str> {
    all().filter_map(|language| language.morphology()).flat_map(|morphology| morphology.form_names()).copied()
}
