//! The number, unit or formula that a character such as `½`, `³` or `₂` is part of.
//!
//! A model reads `10³` as `103` and `m³/h` as `m3/h`, in tokens that join the character with its neighbours.
//! So they can only be kept together.

use std::ops::Range;

use super::words::{is_superscript_digit, is_unspaced};
use crate::language::Language;

/// Whether `c` is a superscript or a subscript.
pub fn is_index(c: char) -> bool {
    is_superscript_digit(c) || matches!(c, '\u{2070}'..='\u{209F}')
}

/// Whether `c` is a digit, a fraction or an index.
pub fn is_figure(c: char) -> bool {
    (c.is_numeric() && !is_unspaced(c)) || is_index(c)
}

/// Whether letters could be chemical symbols, as in `NaHCO`.
pub fn are_elements(letters: &str) -> bool {
    !letters.chars().zip(letters.chars().skip(1)).any(|(a, b)| a.is_lowercase() && b.is_lowercase())
}

/// The formula around the figures at `core`. Ordinary words are no part of one.
pub fn around(text: &str, core: Range<usize>, language: &dyn Language) -> Range<usize> {
    let (before, figures, after) = (&text[..core.start], &text[core.clone()], &text[core.end..]);
    let is_raised = figures.chars().all(is_superscript_digit);
    // `¹A note` begins a footnote.
    if is_raised && (before.is_empty() || before.ends_with('\n')) {
        return core;
    }
    let kind = match figures {
        _ if figures.contains(|c| matches!(c, '₀'..='₉')) => Kind::Chemical,
        "²" | "³" => Kind::Unit,
        _ if is_raised => Kind::PerhapsFootnote,
        _ => Kind::Unit,
    };
    let mut start = core.start - reach(before.chars().rev(), figures.chars().next(), kind, language);
    let mut end = core.end + reach(after.chars(), figures.chars().next_back(), kind, language);
    // The outer bracket of `(NH₄)₂` or `CO₂(g)`.
    let [opened, closed] = ['(', ')'].map(|bracket| text[start..end].matches(bracket).count());
    start -= usize::from(closed > opened && text[..start].ends_with('('));
    end += usize::from(opened > closed && text[end..].starts_with(')'));
    start..end
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Chemical,
    Unit,
    /// `it¹` is a word, and `x¹` is not.
    PerhapsFootnote,
}

/// How many bytes of `chars`, which lead away from the character `edge`, belong to its formula.
fn reach(
    chars: impl Iterator<Item = char>,
    mut edge: Option<char>,
    kind: Kind,
    language: &dyn Language,
) -> usize {
    let is_letter = |c: &char| c.is_alphabetic() && !is_figure(*c) && !is_unspaced(*c);
    let (mut chars, mut length) = (chars.peekable(), 0);
    loop {
        let sign = chars.next_if(|c| !is_letter(c) && !is_figure(*c));
        let part = match chars.next_if(|&c| is_figure(c)) {
            Some(figure) => figure.to_string(),
            None => std::iter::from_fn(|| chars.next_if(is_letter)).collect(),
        };
        let Some((last, next)) = edge.zip(part.chars().next()) else { return length };
        let are_figures = is_figure(last) && is_figure(next);
        let is_joined = match sign {
            None | Some('/' | '·' | '×') => true,
            // `9001.²` ends a sentence.
            Some('.' | ',') => are_figures && last.is_ascii() == next.is_ascii(),
            Some('-' | '–') => are_figures,
            Some('(' | ')') => kind == Kind::Chemical,
            Some(_) => false,
        };
        let is_symbol = match part.chars().count() {
            1 => true,
            2 => kind != Kind::PerhapsFootnote && !language.ordinal_endings().contains(&part),
            _ => kind == Kind::Chemical && are_elements(&part),
        };
        if !is_joined || !is_symbol {
            return length;
        }
        length += sign.map_or(0, char::len_utf8) + part.len();
        edge = part.chars().next_back();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_ends_where_words_begin() {
        for (text, core, formula) in [
            ("at 20 m³/h.", "³", "m³/h"),
            ("a 1-½-inch pipe", "½", "1-½"),
            ("use 1½–2½ cups", "½", "1½–2½"),
            ("of 1,000.5¹, or", "¹", "1,000.5¹"),
            ("add Ca(NO₃)₂ now", "₃", "Ca(NO₃)₂"),
            ("add (NH₄)₂SO₄.", "₄", "(NH₄)₂SO₄"),
            ("the gas (CO₂(g))", "₂", "CO₂(g)"),
            ("NaHCO₃-rich", "₃", "NaHCO₃"),
            ("PM₂.₅ levels", "₂", "PM₂.₅"),
            ("the ¹³C peak", "¹³", "¹³C"),
            ("wait %dms", "%d", "%dms"),
            ("the %dth time", "%d", "%d"),
            ("turn it¹ off", "¹", "¹"),
            ("WARNING² here", "²", "²"),
            ("¹A note", "¹", "¹"),
            ("see 9001.² Then", "²", "²"),
            ("面積は5m²です", "²", "5m²"),
        ] {
            let start = text.find(core).unwrap();
            assert_eq!(&text[around(text, start..start + core.len(), crate::language::of("en"))], formula);
        }
    }
}
