//! The words with which a language states what no translation may change.

use std::ops::Range;
use std::sync::OnceLock;

use regex::Regex;

const LONGEST_ENDING: usize = 3;
/// In bytes.
const LONGEST_SYMBOL: usize = 3;

pub struct FactWords {
    /// They negate a clause by themselves.
    pub negators: Words,
    /// They do so where none of those stands, and else mostly repeat it, as `nor` does.
    pub lone_negators: Words,
    /// Adjectives that surely negate another, as `unavailable` does.
    pub opposites: Words,
    /// They may carry a negation, as `impossible` and `without` do, or only repeat one.
    pub negatives: Words,
    /// They may stand between a number and its unit, as `million` and `of` do.
    pub multipliers: Words,
    /// They put an hour after noon.
    pub afternoon: Words,
    /// Whether times are mostly given on a clock of 24 hours.
    pub has_24_hours: bool,
    /// They show that a pound is no money.
    pub weighing: Words,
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
    Sterling,
    PoundOfWeight,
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
    const SYMBOLS: [(Self, &str); 18] = [
        (Self::Dollar, "$ USD AUD CAD"),
        (Self::Euro, "€ EUR"),
        (Self::Sterling, "£ GBP"),
        (Self::PoundOfWeight, "lb lbs"),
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
        let all = if symbol.len() <= LONGEST_SYMBOL { &Self::SYMBOLS[..] } else { &[] };
        all.iter().find(has).map(|(measure, _)| *measure)
    }

    pub fn may_be(self, other: Self) -> bool {
        let is_kind_of_pound = |own| matches!(own, Self::Sterling | Self::PoundOfWeight);
        self == other
            || self == Self::Pound && is_kind_of_pound(other)
            || other == Self::Pound && is_kind_of_pound(self)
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
        // No stem is shorter, and few words begin as one does.
        let beginning = word.as_bytes().first_chunk::<3>()?;
        let may_be_named =
            |(_, stems): &&(Measure, &str)| stems.as_bytes().array_windows().any(|own| own == beginning);
        self.measures.iter().filter(may_be_named).find(is_named).map(|(measure, _)| *measure)
    }
}

/// A pattern for whole words in lower case, in which `*` stands for any letters.
pub struct Words(&'static str, OnceLock<Regex>);

impl Words {
    pub const fn new(pattern: &'static str) -> Self {
        Self(pattern, OnceLock::new())
    }

    pub fn is_in(&self, text: &str) -> bool {
        !self.find(text).is_empty()
    }

    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        let compile =
            || Regex::new(&format!("^(?:{})$", self.0.replace('*', "[a-zß-ɏ]*"))).expect("it is valid");
        let is_letter = |c: char| c.is_alphabetic() || matches!(c, '\'' | '’');
        let (pattern, mut found, mut start) = (self.1.get_or_init(compile), Vec::new(), 0);
        for piece in text.split_inclusive(|c| !is_letter(c)) {
            let unquoted = piece.trim_start_matches(['\'', '’']);
            let word = unquoted.trim_end_matches(|c: char| !c.is_alphabetic());
            let at = start + piece.len() - unquoted.len();
            let is_match = match word.bytes().all(|byte| byte.is_ascii_lowercase()) {
                true => !word.is_empty() && pattern.is_match(word),
                false => pattern.is_match(&word.to_lowercase().replace('’', "'")),
            };
            if is_match {
                found.push(at..at + word.len());
            }
            start += piece.len();
        }
        found
    }
}
