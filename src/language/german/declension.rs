//! The singular of German determiners, by case and gender.

use crate::language::WordList;
use crate::language::grammar::Gender;

pub const GENDERS: [Gender; 3] = [Gender::Masculine, Gender::Feminine, Gender::Neuter];

/// The forms or the endings of the nominative, accusative, dative and genitive singular, in each of the [`GENDERS`].
pub type Declension = [[&'static str; 3]; 4];
const DEFINITE: Declension = [["er", "ie", "as"], ["en", "ie", "as"], ["em", "er", "em"], ["es", "er", "es"]];
const LIKE_EIN: Declension = [["", "e", ""], ["en", "e", ""], ["em", "er", "em"], ["es", "er", "es"]];
pub const LIKE_DIESER: Declension =
    [["er", "e", "es"], ["en", "e", "es"], ["em", "er", "em"], ["es", "er", "es"]];
const SAME: Declension = [
    ["erselbe", "ieselbe", "asselbe"],
    ["enselben", "ieselbe", "asselbe"],
    ["emselben", "erselben", "emselben"],
    ["esselben", "erselben", "esselben"],
];
/// Each with its stems.
pub const DETERMINERS: [(WordList, Declension); 4] = [
    (WordList("d"), DEFINITE),
    (WordList("ein kein mein dein sein ihr unser irgendein"), LIKE_EIN),
    (WordList("dies jed jen manch solch welch"), LIKE_DIESER),
    (WordList("d"), SAME),
];
/// Prepositions that merge with the article, each in its case.
pub const CONTRACTIONS: [(usize, [&str; 3]); 6] = [
    (1, ["in den", "in die", "ins"]),
    (2, ["im", "in der", "im"]),
    (2, ["am", "an der", "am"]),
    (2, ["beim", "bei der", "beim"]),
    (2, ["vom", "von der", "vom"]),
    (2, ["zum", "zur", "zum"]),
];

pub fn column(gender: Option<Gender>) -> Option<usize> {
    GENDERS.iter().position(|own| Some(*own) == gender)
}
