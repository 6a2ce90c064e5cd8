//! Which ranges of a plain text come through byte for byte, and what each is.

use std::ops::Range;

use regex::Regex;

use super::options::Lifting;
use crate::Result;
use crate::text::interrupt::Interrupt;
use crate::text::placeholders;
use crate::text::sentences::trimmed;

/// What is known of a kept range.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Facts<'t> {
    /// Its bytes in the source, if they and not its plain text are to be written.
    pub raw: Option<&'t str>,
    pub is_value: bool,
    pub is_number: bool,
    pub is_ordered: bool,
    /// Whether no word may touch its start, and its end.
    pub stands_apart: [bool; 2],
    pub ends_at_space: bool,
}

/// Protected elements come first, then the host's patterns, and what looks like code gets what is left. A value of the
/// message's own syntax becomes one with whatever it overlaps, as `%s` does with `id=%s`.
pub(super) fn find(
    text: &str,
    protected: Vec<Range<usize>>,
    values: impl Iterator<Item = Range<usize>>,
    how: &Lifting,
) -> Result<Vec<Range<usize>>> {
    let with_matches = |kept: Vec<_>, pattern: &Regex| {
        let matches =
            |gap: &str| Ok(pattern.find_iter(gap).map(|found| trimmed(gap, found.range())).collect());
        with_found_between(text, &kept, matches)
    };
    let kept = how.patterns.iter().try_fold(protected, with_matches)?;
    let mut kept = with_found_between(text, &kept, |gap| {
        let mut found = placeholders::find_until(gap, how.interrupt.unwrap_or(&Interrupt::default()))?;
        found.retain(|range| !placeholders::is_money(gap, range, how.language));
        Ok(found)
    })?;
    kept.extend(values);
    kept.sort_by_key(|range| range.start);
    kept.dedup_by(|next, last| {
        let overlaps = next.start < last.end;
        last.end = if overlaps { last.end.max(next.end) } else { last.end };
        overlaps
    });
    Ok(kept)
}

/// `taken`, and what `find` finds in the text between those ranges, in order.
fn with_found_between(
    text: &str,
    taken: &[Range<usize>],
    find: impl Fn(&str) -> Result<Vec<Range<usize>>>,
) -> Result<Vec<Range<usize>>> {
    let (mut all, mut start) = (Vec::new(), 0);
    for next in taken.iter().map(Some).chain([None]) {
        let found = find(&text[start..next.map_or(text.len(), |range| range.start)])?;
        let found = found.into_iter().filter(|range| !range.is_empty());
        all.extend(found.map(|range| start + range.start..start + range.end));
        all.extend(next.cloned());
        start = next.map_or(start, |range| range.end);
    }
    Ok(all)
}
