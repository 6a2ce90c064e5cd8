//! The currencies and units beside the numbers of a text.

use std::ops::Range;

use super::numbers;
use crate::language::Language;
use crate::language::facts::Measure;

/// So many words after a number may still be its unit, as in `3 millions de dollars`.
const MOST_WORDS_AFTER: usize = 3;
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

/// Whether a text has a measure anywhere, as a symbol or by name.
pub fn mentions(text: &str, wanted: Measure, language: &dyn Language) -> bool {
    pieces(text, 0).any(|piece| measure(&text[piece], language) == Some(wanted))
}

/// The numbers that have a measure.
pub fn quantities(text: &str, language: &dyn Language) -> Vec<Quantity> {
    let quantity = |number: Range<usize>| {
        let before = text[..number.start].trim_end();
        let sign = before.strip_suffix(CURRENCY_SIGNS).map(|rest| rest.len()..before.len());
        let is_near = |piece: &Range<usize>| {
            text[number.end..piece.start]
                .chars()
                .all(|c| c.is_alphabetic() || c.is_whitespace() || "-'’".contains(c))
        };
        let after = pieces(text, number.end).take(MOST_WORDS_AFTER).take_while(is_near);
        // A letter further on is rather an article, as the `l` of `l'eau` is.
        let after = after.enumerate().filter(|(nth, piece)| {
            piece.len() > 1 && *nth > 0
                || text[piece.clone()].starts_with('$')
                || *nth == 0 && !text[piece.end..].starts_with(['\'', '’', '-'])
        });
        let mut units = sign.into_iter().chain(after.map(|(_, piece)| piece));
        let (unit, measure) = units.find_map(|unit| Some((unit.clone(), measure(&text[unit], language)?)))?;
        Some(Quantity { measure, is_symbol: Measure::of_symbol(&text[unit.clone()]).is_some(), number, unit })
    };
    numbers::all(text).filter_map(quantity).collect()
}
