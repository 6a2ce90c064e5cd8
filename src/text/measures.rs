//! The currencies and units beside the numbers of a text.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::numbers;
use crate::language::Language;
use crate::language::facts::Measure;

/// A unit stands so near to its number, even in `3 millions de dollars`.
const MOST_BYTES_AFTER: usize = 64;
const CURRENCY_SIGNS: [char; 4] = ['$', '€', '£', '¥'];

pub struct Quantity {
    pub measure: Measure,
    pub number: Range<usize>,
    /// The symbol or the name.
    pub unit: Range<usize>,
    pub is_symbol: bool,
}

impl Quantity {
    pub fn bytes(&self) -> Range<usize> {
        self.number.start.min(self.unit.start)..self.number.end.max(self.unit.end)
    }
}

/// Each word and each sign of a currency.
fn pieces(text: &str, from: usize) -> impl Iterator<Item = Range<usize>> {
    let (is_letter, mut at) = (|c: char| c.is_alphabetic() || c == '°', from);
    std::iter::from_fn(move || {
        let start = at + text[at..].find(|c| is_letter(c) || CURRENCY_SIGNS.contains(&c))?;
        let word = text[start..].find(|c| !is_letter(c)).unwrap_or(text.len() - start);
        at = text.ceil_char_boundary(start + word.max(1));
        Some(start..at)
    })
}

fn measure(piece: &str, language: &dyn Language) -> Option<Measure> {
    Measure::of_symbol(piece).or_else(|| language.fact_words()?.measure_named(piece))
}

/// The measures that a text has anywhere, as symbols or by name.
pub fn mentioned(text: &str, language: &dyn Language) -> FxHashSet<Measure> {
    let named = FxHashSet::from_iter(pieces(text, 0).filter_map(|piece| measure(&text[piece], language)));
    named.into_iter().map(|own| narrowed(own, text, language)).collect()
}

/// A text may show which pound it means. One that speaks of both leaves that open.
pub fn narrowed(own: Measure, text: &str, language: &dyn Language) -> Measure {
    let Some(words) = language.fact_words().filter(|_| own == Measure::Pound) else { return own };
    let has_money = pieces(text, 0).any(|piece| measure(&text[piece], language) == Some(Measure::Sterling));
    match (has_money, words.weighing.is_in(text)) {
        (true, false) => Measure::Sterling,
        (false, true) => Measure::PoundOfWeight,
        _ => own,
    }
}

/// The numbers that have a measure.
pub fn quantities(text: &str, language: &dyn Language) -> Vec<Quantity> {
    let quantity = |number: Range<usize>| {
        let before = text[..number.start].trim_end();
        let sign = before.strip_suffix(CURRENCY_SIGNS).map(|rest| rest.len()..before.len());
        let unit = sign.or_else(|| unit_after(text, number.end, language))?;
        let (measure, is_symbol) =
            (measure(&text[unit.clone()], language)?, Measure::of_symbol(&text[unit.clone()]).is_some());
        Some(Quantity { measure, is_symbol, number, unit })
    };
    numbers::all(text).filter_map(quantity).collect()
}

/// The first word after a number that does not multiply it, if it may be its unit.
fn unit_after(text: &str, number_end: usize, language: &dyn Language) -> Option<Range<usize>> {
    let near = &text[..text.floor_char_boundary(number_end + MOST_BYTES_AFTER)];
    let is_multiplier = |word: &str| language.fact_words().is_some_and(|words| words.multipliers.is_in(word));
    let unit = pieces(near, number_end).find(|piece| !is_multiplier(&text[piece.clone()]))?;
    let is_joined = text[number_end..unit.start]
        .chars()
        .all(|c| c.is_alphabetic() || c.is_whitespace() || "-'’".contains(c));
    // The `l` of `l'eau` is an article, and the sign of `$10` is that number's.
    let belongs_to_next =
        text[unit.end..].starts_with(|c: char| c.is_ascii_digit() || unit.len() == 1 && "-'’".contains(c));
    (is_joined && !belongs_to_next).then_some(unit)
}
