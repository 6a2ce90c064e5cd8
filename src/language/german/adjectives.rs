//! The endings of German adjectives.

use crate::language::WordList;
use crate::language::dictionary::Known;
use crate::language::grammar::{Gender, PartOfSpeech};
use crate::language::morphology::{ATTRIBUTIVE, Paradigm, Shape, is_ordinary};

const ENDINGS: [&str; 5] = ["e", "en", "er", "es", "em"];

/// How a word with a capital shows that it is an adjective: `Europäische Union`, but `Adobe Reader`.
const STEMS_IN_NAMES: WordList = WordList(
    "isch lich ig al är ell int iert igt Deutsch Groß Klein Neu Alt Rot Weiß Schwarz Grün Blau Gelb Frei Hoh Nah \
     Erst Zweit Dritt Ober Oberst Mittler Offen Allgemein Gemeinsam",
);

/// The strong and then the weak ending in a cell of a noun's paradigm.
pub fn endings(gender: Gender, cell: &str) -> &'static [&'static str] {
    match (cell, gender) {
        ("plural", _) => &["e", "en"],
        ("genitive plural", _) | ("dative" | "genitive", Gender::Feminine) => &["er", "en"],
        ("dative plural" | "genitive", _) | ("accusative", Gender::Masculine) => &["en"],
        ("dative", _) => &["em", "en"],
        (_, Gender::Masculine) => &["er", "e"],
        (_, Gender::Feminine) => &["e"],
        (_, Gender::Neuter) => &["es", "e"],
    }
}

/// A declined adjective without its ending.
pub fn stem(word: &str) -> Option<&str> {
    ENDINGS.iter().find_map(|ending| word.strip_suffix(ending)).filter(|stem| stem.len() >= 2)
}

/// The same for a word before a noun, which may also be part of a name.
pub fn stem_in_phrase(word: &str) -> Option<&str> {
    let is_adjective = |stem: &&str| {
        stem.starts_with(char::is_lowercase) || STEMS_IN_NAMES.words().any(|end| stem.ends_with(end))
    };
    stem(word).filter(is_adjective)
}

/// The gender that a nominative's ending shows. `-e` is also the weak ending of all three.
pub fn gender_shown(adjective: &str) -> Option<Gender> {
    [("er", Gender::Masculine), ("es", Gender::Neuter)]
        .into_iter()
        .find_map(|(ending, gender)| adjective.ends_with(ending).then_some(gender))
}

/// The paradigm of an adjective in its dictionary form.
pub fn paradigm(text: &str) -> Option<Paradigm> {
    if !is_ordinary(text.rsplit(' ').next()?) {
        return None;
    }
    let contractions =
        [("hoch", "hoh"), ("bel", "bl"), ("kel", "kl"), ("euer", "eur"), ("auer", "aur"), ("e", "")];
    let contracted =
        contractions.iter().find_map(|(end, short)| Some(format!("{}{short}", text.strip_suffix(end)?)));
    let stem = Known::sure(contracted.unwrap_or_else(|| text.to_owned()));
    let mut paradigm = Paradigm::new(PartOfSpeech::Adjective, Shape::Plain);
    paradigm.push("predicative", Known::sure(text.to_owned()));
    // `rosa` and `lila` take no ending.
    paradigm.push_endings(
        &stem,
        &ENDINGS.map(|ending| (ATTRIBUTIVE, if text.ends_with('a') { "" } else { ending })),
    );
    Some(paradigm)
}
