//! Finds what must come through byte for byte in a text of any syntax: placeholders, addresses and identifiers.

use std::ops::Range;

use super::interrupt::Interrupt;
use super::syntax::{Order, guess_at, recognise};
use super::words::{joins, joins_latin};
use super::{addresses, identifiers};
use crate::Result;
use crate::error::error;
use crate::language::Language;

pub use super::syntax::printf::without_number;

/// No identifier is longer. Looking no further keeps the time linear.
const MAX_BYTES: usize = 256;

/// The placeholders, addresses and identifiers in `text`, in order and without overlap.
///
/// An ICU message with branches is an error: it must be taken apart first.
pub fn find(text: &str) -> Result<Vec<Range<usize>>> {
    find_until(text, &Interrupt::default())
}

pub fn find_until(text: &str, interrupt: &Interrupt) -> Result<Vec<Range<usize>>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let mut end = 0;
    let mut previous = None;
    for (at, c) in interrupt.cut(text.char_indices()) {
        let touched = previous.replace(c);
        let before = touched.filter(|_| at > end);
        let ahead = &text[at..text.floor_char_boundary(at + MAX_BYTES)];
        if c == '{' {
            refuse_icu_branches(ahead)?;
        }
        if at < end {
            continue;
        }
        let length = addresses::length(before, &text[at..])
            .or_else(|| guess_at(text, end, at).map(|code| code.span.len()))
            .or_else(|| appended_accelerator(ahead));
        // After a placeholder a name may begin, but a sign is punctuation.
        let before = if joins_latin(c) { before } else { touched };
        if let Some(length) = length.or_else(|| identifiers::length(before, ahead)) {
            end = at + length;
            found.push(at..end);
        }
    }
    Ok(found)
}

/// The placeholders that a program fills in, those inside addresses, identifiers and tags too.
pub fn variables(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (at, _) in text.match_indices(['{', '$', '#', '%']) {
        let end = found.last().map_or(0, |last| last.end);
        found.extend((at >= end).then(|| guess_at(text, end, at)).flatten().map(|code| code.span));
    }
    found
}

/// The placeholders among what [`find`] finds. A message that it refuses has none.
pub fn only_placeholders(text: &str) -> impl Iterator<Item = Range<usize>> {
    find(text).into_iter().flatten().filter(|span| is_placeholder(&text[span.clone()]))
}

fn refuse_icu_branches(ahead: &str) -> Result<()> {
    let mut parts = ahead[1..].splitn(3, ',').map(str::trim);
    match (parts.next(), parts.next(), parts.next()) {
        (Some(name), Some(kind @ ("plural" | "select" | "selectordinal" | "choice")), Some(_))
            if !name.contains(char::is_whitespace) && !name.contains(['{', '}']) =>
        {
            Err(error!(
                Unsupported,
                "{{{name}, {kind}, ...}} is an ICU {kind} message, which cannot stand here"
            ))
        }
        _ => Ok(()),
    }
}

/// Whether kept text is filled in or read by the program, and is not shown as it stands.
pub fn is_placeholder(kept: &str) -> bool {
    recognise(kept).is_some()
}

/// Whether it is one placeholder that takes the next argument, so that its place among the others says which that is.
pub fn is_unnumbered(kept: &str) -> bool {
    recognise(kept).is_some_and(|code| code.order == Order::Next && code.span.end == kept.len())
}

/// Whether there is such a placeholder anywhere in a text, as in `id=%d`.
pub fn holds_unnumbered(text: &str) -> bool {
    let mut codes = text.match_indices(['%', '{']).filter_map(|(at, _)| guess_at(text, at, at));
    codes.any(|code| code.order == Order::Next)
}

/// Whether a placeholder switches something on or off, as a template's tag, an HTML tag or a colour does.
pub fn is_switch(kept: &str) -> bool {
    recognise(kept).is_some_and(|code| code.order == Order::Fixed)
}

/// Whether what looks like a shell's variable is an amount, as in `$2 billion`.
pub fn is_money(text: &str, found: &Range<usize>, language: &dyn Language) -> bool {
    let next = text[found.end..].strip_prefix(' ').and_then(|rest| rest.split(|c| !joins(c)).next());
    text[found.start..].starts_with('$') && next.is_some_and(|word| language.large_numbers().contains(word))
}

/// The `(&F)` after a Chinese or Japanese menu label.
fn appended_accelerator(ahead: &str) -> Option<usize> {
    matches!(ahead.as_bytes(), [b'(', b'&' | b'_', key, b')', ..] if key.is_ascii_alphanumeric()).then_some(4)
}
