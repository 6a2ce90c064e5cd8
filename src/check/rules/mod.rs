//! A rule is a file with a [`Rule`], and a line in the table below. Findings come in the table's order.

use super::rule::Rule;

macro_rules! rules {
    ($($file:ident::$rule:ident,)+) => {
        $(pub mod $file;)+
        pub const RULES: &[&dyn Rule] = &[$(&$file::$rule),+];
    };
}

rules! {
    placeholders::Placeholders,
    tags::Tags,
    numbers::Numbers,
    measures::Measures,
    clock::Clock,
    negations::Negations,
    names::Names,
    too_long::TooLong,
    selectors::Selectors,
    length_limit::LengthLimit,
    unknown_character::UnknownCharacter,
    omitted::Omitted,
    untranslated::Untranslated,
    terms::Terms,
    evasions::Evasions,
    invented::Invented,
    asides::Asides,
    placement::Placement,
    address::Address,
    doubled::Doubled,
    spelling::Spelling,
    articles::Articles,
}
