//! The endings of German adjectives.

use crate::features;
use crate::language::WordList;
use crate::language::dictionary::Known;
use crate::language::features::Features;
use crate::language::features::values::{Accusative, Dative, Genitive, Nominative, Plural};
use crate::language::grammar::{Gender, PartOfSpeech};
use crate::language::morphology::{Paradigm, Shape, is_ordinary};

const ENDINGS: [&str; 5] = ["e", "en", "er", "es", "em"];

/// How a word with a capital shows that it is an adjective: `Europäische Union`, but `Adobe Reader`.
const STEMS_IN_NAMES: WordList = WordList(
    "isch lich ig al är ell int iert igt Deutsch Groß Klein Neu Alt Rot Weiß Schwarz Grün Blau Gelb Frei Hoh Nah \
     Erst Zweit Dritt Ober Oberst Mittler Offen Allgemein Gemeinsam",
);

const WITH_UMLAUT: WordList = WordList("alt arm hart jung kalt klug kurz lang scharf schwach stark warm");
const IRREGULAR_DEGREES: [(&str, [&str; 2]); 4] = [
    ("gut", ["besser", "best"]),
    ("groß", ["größer", "größt"]),
    ("hoch", ["höher", "höchst"]),
    ("nah", ["näher", "nächst"]),
];

/// The strong and then the weak ending in a cell of a noun's paradigm.
pub fn endings(gender: Gender, cell: Features) -> &'static [&'static str] {
    match (cell.case.unwrap_or(Nominative), gender) {
        (Nominative, _) if cell.has(Plural) => &["e", "en"],
        (Genitive, _) if cell.has(Plural) => &["er", "en"],
        (Dative, _) if cell.has(Plural) => &["en"],
        (Dative | Genitive, Gender::Feminine) => &["er", "en"],
        (Genitive, _) | (Accusative, Gender::Masculine) => &["en"],
        (Dative, _) => &["em", "en"],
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
    let last = text.rsplit(' ').next()?;
    // `außer Betrieb` ends in a noun.
    if !is_ordinary(last) || last.len() < text.len() && last.starts_with(char::is_uppercase) {
        return None;
    }
    let contractions =
        [("hoch", "hoh"), ("bel", "bl"), ("kel", "kl"), ("euer", "eur"), ("auer", "aur"), ("e", "")];
    let contracted =
        contractions.iter().find_map(|(end, short)| Some(format!("{}{short}", text.strip_suffix(end)?)));
    let stem = Known::sure(contracted.unwrap_or_else(|| text.to_owned()));
    let mut paradigm = Paradigm::new(PartOfSpeech::Adjective, Shape::Plain);
    paradigm.push(features![Predicative], Known::sure(text.to_owned()));
    // `rosa` and `lila` take no ending.
    paradigm.push_endings(
        &stem,
        &ENDINGS.map(|ending| (features![Attributive], if text.ends_with('a') { "" } else { ending })),
    );
    let [comparative, superlative] = degrees(text, &stem.value).map(Known::sure);
    paradigm.push(features![Comparative], comparative.clone());
    for (degree, stem) in [(features![Comparative], comparative), (features![Superlative], superlative)] {
        paradigm.push_endings(&stem, &ENDINGS.map(|ending| (degree, ending)));
    }
    Some(paradigm)
}

/// The comparative and the stem of the superlative. `stem` is that of the declined forms.
fn degrees(text: &str, stem: &str) -> [String; 2] {
    if let Some((_, degrees)) = IRREGULAR_DEGREES.iter().find(|(own, _)| *own == text) {
        return degrees.map(str::to_owned);
    }
    let changed = |word: &str| match WITH_UMLAUT.contains(text) {
        true => word.replace('a', "ä").replace('o', "ö").replace('u', "ü"),
        false => word.to_owned(),
    };
    let is_unstressed = ["end", "et", "isch"].iter().any(|ending| text.ends_with(ending));
    let link = if text.ends_with(['d', 't', 's', 'ß', 'z']) && !is_unstressed { "e" } else { "" };
    [format!("{}er", changed(stem)), format!("{}{link}st", changed(text))]
}
