//! Recognises inflected source words. A stem finds the candidates; a check of the endings then turns
//! away the words that only share a stem, such as `universal` and `university`.

use std::borrow::Cow;

use rust_stemmers::{Algorithm, Stemmer};

use crate::text::language;

/// Shorter words have too many look-alikes: `as` is no plural of `a`.
const MIN_BASE_CHARS: usize = 3;

/// Plural and singular.
const IRREGULAR_ENGLISH: &[(&str, &str)] = &[
    ("appendices", "appendix"),
    ("bacteria", "bacterium"),
    ("children", "child"),
    ("criteria", "criterion"),
    ("feet", "foot"),
    ("formulae", "formula"),
    ("fungi", "fungus"),
    ("geese", "goose"),
    ("indices", "index"),
    ("matrices", "matrix"),
    ("men", "man"),
    ("mice", "mouse"),
    ("nuclei", "nucleus"),
    ("phenomena", "phenomenon"),
    ("radii", "radius"),
    ("spectra", "spectrum"),
    ("teeth", "tooth"),
    ("vertices", "vertex"),
    ("women", "woman"),
];

/// English words that look like the plural of another word.
const FALSE_PLURALS: &[&str] = &[
    "besides",
    "customs",
    "does",
    "economics",
    "ethics",
    "goods",
    "hers",
    "means",
    "news",
    "odds",
    "ours",
    "physics",
    "politics",
    "premises",
    "sometimes",
    "species",
    "theirs",
    "yours",
];

/// After these, an English word in -s is a verb.
const VERB_CUES: &[&str] = &["he", "she", "it", "who", "nobody", "somebody", "someone", "everyone"];

/// The inflection rules of one source language. Words are passed in lower case.
pub(super) enum Morphology {
    /// Only plurals: a target cannot follow a source into a tense, so `filed` never matches `file`.
    English,
    Snowball {
        stemmer: Stemmer,
        /// The endings of nouns and adjectives. Where this is empty, any short ending passes.
        endings: &'static str,
    },
    Uninflected,
}

impl Morphology {
    pub fn of(tag: &str) -> Self {
        let (algorithm, endings) = match language::known(tag).unwrap_or_default() {
            "en" => return Self::English,
            "de" => (Algorithm::German, "e en em er ern es ens n s se sen ses nen"),
            "fr" => (Algorithm::French, "s x e es ux le les ne nes"),
            "es" => (Algorithm::Spanish, "s es a as os"),
            "it" => (Algorithm::Italian, "i e a hi he"),
            "pt" => (Algorithm::Portuguese, "s es a as os is ões ns"),
            "nl" => (Algorithm::Dutch, "s e en eren"),
            "ro" => {
                (Algorithm::Romanian, "a ă e i ul ului ii ei le ele ile lor elor ilor uri urile urilor ua")
            }
            "ru" => (
                Algorithm::Russian,
                "а я у ю е и ы о ой ей ом ем ём ов ев ам ям ах ях ами ями ью ого его ому ему ым им ая яя \
                 ую юю ое ее ые ие ых их ыми ими",
            ),
            "ar" => (Algorithm::Arabic, ""),
            "da" => (Algorithm::Danish, ""),
            "el" => (Algorithm::Greek, ""),
            "fi" => (Algorithm::Finnish, ""),
            "hu" => (Algorithm::Hungarian, ""),
            "no" => (Algorithm::Norwegian, ""),
            "sv" => (Algorithm::Swedish, ""),
            "tr" => (Algorithm::Turkish, ""),
            _ => return Self::Uninflected,
        };
        Self::Snowball { stemmer: Stemmer::create(algorithm), endings }
    }

    /// What a word has in common with its inflected forms.
    pub fn stem<'w>(&self, word: &'w str) -> Cow<'w, str> {
        match self {
            Self::English => {
                let irregular = IRREGULAR_ENGLISH.iter().find(|(plural, _)| *plural == word);
                let word = irregular.map_or(word, |(_, singular)| singular);
                word.trim_end_matches(['s', 'e', 'i', 'y', 'f', 'v']).into()
            }
            // No inflected word is this long, and the stemmers are slow on endless ones.
            Self::Snowball { stemmer, .. } if word.len() <= 128 => stemmer.stem(word),
            _ => word.into(),
        }
    }

    /// Whether `word` is an inflected form of the dictionary form `base`.
    pub fn inflects(&self, base: &str, word: &str) -> bool {
        if base.chars().count() < MIN_BASE_CHARS {
            return false;
        }
        match self {
            Self::English => is_english_plural(base, word),
            Self::Snowball { endings, .. } => {
                self.stem(base) == self.stem(word) && differs_by_ending(base, word, endings)
            }
            Self::Uninflected => false,
        }
    }

    /// Whether the word before an inflected match shows it to be a verb, as in `she files a claim`.
    pub fn announces_verb(&self, previous: &str) -> bool {
        matches!(self, Self::English)
            && VERB_CUES.iter().any(|cue| cue.eq_ignore_ascii_case(previous))
            && previous != "IT"
            && previous != "WHO"
    }
}

fn is_english_plural(base: &str, word: &str) -> bool {
    let swaps = |singular: &str, plural: &str| {
        base.strip_suffix(singular).is_some_and(|stem| word.strip_suffix(plural) == Some(stem))
    };
    let takes_es = ["s", "x", "z", "ch", "sh", "o"].iter().any(|ending| base.ends_with(ending));
    let regular = (swaps("", "s") && !base.ends_with('s'))
        || (swaps("", "es") && takes_es)
        || swaps("y", "ies")
        || swaps("sis", "ses")
        || swaps("lf", "lves")
        || swaps("ife", "ives");
    (regular && !FALSE_PLURALS.contains(&word)) || IRREGULAR_ENGLISH.contains(&(word, base))
}

fn differs_by_ending(base: &str, word: &str, endings: &str) -> bool {
    let (base, word) = (without_accents(base), without_accents(word));
    let shared = base.iter().zip(&word).take_while(|(a, b)| a == b).count();
    let (dropped, added) = (&base[shared..], &word[shared..]);
    if dropped.len() > 2 || shared < MIN_BASE_CHARS {
        return false;
    }
    if endings.is_empty() {
        return added.len() <= 4;
    }
    // The ending may begin with a letter that the dictionary form has too.
    endings
        .split(' ')
        .map(without_accents)
        .any(|ending| word.ends_with(&ending) && added.len() <= ending.len())
}

/// Inflection moves accents and adds umlauts: `Haus`, `Häuser`.
fn without_accents(word: &str) -> Vec<char> {
    use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
    word.nfd().filter(|&c| !is_combining_mark(c)).collect()
}
