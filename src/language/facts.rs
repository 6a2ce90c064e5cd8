//! The words with which a language states what no translation may change.

use std::ops::Range;
use std::sync::OnceLock;

use regex::Regex;

const LONGEST_ENDING: usize = 3;

pub struct FactWords {
    /// They negate a clause by themselves.
    pub negators: Words,
    /// They may carry a negation, as `impossible` and `without` do, or only repeat one.
    pub negatives: Words,
    /// They may stand between a number and its unit, as `million` and `of` do.
    pub multipliers: Words,
    /// The names of those currencies and units that models take for one another: each without its ending, or with a
    /// full stop the whole word.
    pub measures: &'static [(Measure, &'static str)],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    Dollar,
    Euro,
    /// The currency or the weight.
    Pound,
    Yen,
    Mile,
    Kilometre,
    Foot,
    Metre,
    Inch,
    Centimetre,
    Millimetre,
    Kilogram,
    Gram,
    Milligram,
    Gallon,
    Litre,
    Millilitre,
    Celsius,
    Fahrenheit,
}

impl Measure {
    const SYMBOLS: [(Self, &str); 17] = [
        (Self::Dollar, "$ USD AUD CAD"),
        (Self::Euro, "€ EUR"),
        (Self::Pound, "£ GBP lb lbs"),
        (Self::Yen, "¥ JPY"),
        (Self::Mile, "mi mph"),
        (Self::Kilometre, "km kph"),
        (Self::Foot, "ft"),
        (Self::Metre, "m"),
        (Self::Centimetre, "cm"),
        (Self::Millimetre, "mm"),
        (Self::Kilogram, "kg"),
        (Self::Gram, "g"),
        (Self::Milligram, "mg"),
        (Self::Litre, "l"),
        (Self::Millilitre, "ml"),
        (Self::Celsius, "°C"),
        (Self::Fahrenheit, "°F"),
    ];

    pub fn of_symbol(symbol: &str) -> Option<Self> {
        let has = |(_, symbols): &&(Self, &str)| symbols.split(' ').any(|own| own == symbol);
        Self::SYMBOLS.iter().find(has).map(|(measure, _)| *measure)
    }
}

impl FactWords {
    /// The measure whose name a word begins with.
    pub fn measure_named(&self, word: &str) -> Option<Measure> {
        let word = word.to_lowercase();
        let has_stem =
            |stem: &str| word.strip_prefix(stem).is_some_and(|rest| rest.chars().count() <= LONGEST_ENDING);
        let is_named = |(_, stems): &&(Measure, &str)| {
            stems.split(' ').any(|stem| stem.strip_suffix('.').map_or(has_stem(stem), |whole| word == whole))
        };
        self.measures.iter().find(is_named).map(|(measure, _)| *measure)
    }
}

/// A pattern for whole words in lower case, in which `*` stands for any letters.
pub struct Words(&'static str, OnceLock<Regex>);

impl Words {
    pub const fn new(pattern: &'static str) -> Self {
        Self(pattern, OnceLock::new())
    }

    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        let compile =
            || Regex::new(&format!("^(?:{})$", self.0.replace('*', "[a-zß-ɏ]*"))).expect("it is valid");
        let is_letter = |c: char| c.is_alphabetic() || "'’".contains(c);
        let (pattern, mut found, mut start) = (self.1.get_or_init(compile), Vec::new(), 0);
        for piece in text.split_inclusive(|c| !is_letter(c)) {
            let word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
            let word = word.trim_start_matches(['\'', '’']);
            let at = start + piece.find(word).unwrap_or(0);
            if pattern.is_match(&word.to_lowercase().replace('’', "'")) {
                found.push(at..at + word.len());
            }
            start += piece.len();
        }
        found
    }
}
