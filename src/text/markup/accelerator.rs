//! Menu accelerators: the `&` of `&File` and the `_` of `_Export`.

use std::ops::Range;

use crate::text::sentences::is_line_break;

/// A menu label or button is no longer than this.
const MAX_LABEL_BYTES: usize = 120;
/// An underscore in longer text belongs to an identifier, as in `set the target to _blank`.
const MAX_UNDERSCORE_WORDS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Accelerator {
    pub marker: char,
    key: char,
}

/// The one accelerator of a label, with the byte of its marker. `kept` holds its placeholders.
pub(super) fn find(label: &str, kept: &[Range<usize>]) -> Option<(usize, Accelerator)> {
    if label.len() > MAX_LABEL_BYTES || label.trim().contains(is_line_break) {
        return None;
    }
    ['&', '_'].into_iter().find_map(|marker| {
        let is_free = |at: &usize| !kept.iter().any(|range| range.contains(at) || range.start == at + 1);
        // A doubled or free-standing `&` is a plain one.
        let is_attached = |at: &usize| {
            marker == '_'
                || (label[at + 1..].starts_with(char::is_alphanumeric) && !label[..*at].ends_with('&'))
        };
        let mut markers = label.match_indices(marker).map(|(at, _)| at).filter(is_free).filter(is_attached);
        let at = markers.next().filter(|_| markers.next().is_none())?;
        let key = label[at + 1..].chars().next().filter(|key| key.is_alphanumeric())?;
        marks_key(label, at, marker, key).then_some((at, Accelerator { marker, key }))
    })
}

fn marks_key(label: &str, at: usize, marker: char, key: char) -> bool {
    let before = &label[label[..at].trim_end_matches(char::is_alphanumeric).len()..at];
    let after_word = label[at + 1..].trim_start_matches(char::is_alphanumeric);
    if marker == '&' {
        // Not `R&D`, `a=1&b=2` or `&nbsp;`.
        (before.is_empty() || key.is_lowercase()) && !after_word.starts_with([';', '='])
    } else {
        let is_label = label.split_whitespace().count() <= MAX_UNDERSCORE_WORDS;
        // `E_xit`, but not `user_id` or `Max_size`.
        let splits_word =
            key.is_lowercase() && before.starts_with(char::is_uppercase) && before.chars().count() <= 2;
        (before.is_empty() && (is_label || key.is_uppercase())) || (splits_word && is_label)
    }
}

impl Accelerator {
    /// Where the marker goes in a translation: before the same key if it is there, else before the first
    /// letter, and never inside one of the `terms`, which are sorted.
    pub fn position(self, translation: &str, terms: &[Range<usize>]) -> usize {
        let is_free = |&(at, _): &(usize, char)| {
            let term = terms.get(terms.partition_point(|term| term.end <= at));
            term.is_none_or(|term| at <= term.start)
        };
        let letters = translation.char_indices().filter(|(_, c)| c.is_alphanumeric()).filter(is_free);
        let misfit = |&(at, c): &(usize, char)| {
            let inside_word = translation[..at].ends_with(char::is_alphanumeric);
            (!c.to_lowercase().eq(self.key.to_lowercase()), !c.is_ascii(), inside_word)
        };
        letters.min_by_key(misfit).map_or(0, |(at, _)| at)
    }
}
