//! Text that comes through byte for byte: placeholders, addresses, and characters that the model cannot
//! write. Each is a term whose target is itself.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::Request;
use crate::glossary::Occurrence;
use crate::language::{self, Language};
use crate::subwords::Subwords;
use crate::text::formulas;
use crate::text::interrupt::Interrupt;
use crate::text::markup::Lifted;
use crate::text::placeholders::is_placeholder;
use crate::text::words::{SOFT_HYPHEN, is_direction_mark, is_superscript_digit, joins};

/// The ranges to keep. One that lies within a term is that term's business; other terms give way.
pub fn settle(
    request: &Request,
    reader: &Subwords,
    lifted: &Lifted,
    occurrences: &mut [Occurrence],
    interrupt: &Interrupt,
) -> Vec<Range<usize>> {
    let mut kept = Vec::from_iter(
        ranges(lifted.plain(), lifted.kept(), reader, interrupt).into_iter().map(|range| (range, true)),
    );
    for occurrence in occurrences.iter_mut().filter(|occurrence| !occurrence.overlapped) {
        let Some(span) = &occurrence.span else { continue };
        let touched = kept.partition_point(|(range, _)| range.end <= span.start)
            ..kept.partition_point(|(range, _)| range.start < span.end);
        occurrence.overlapped =
            !kept[touched.clone()].iter().all(|(range, _)| lifted.may_be_part_of(range, span));
        kept[touched].iter_mut().for_each(|(_, stays)| *stays &= occurrence.overlapped);
    }
    let has_editor = request.method.needs().places_terms;
    let kept = kept.into_iter().filter(|(_, stays)| *stays && has_editor).map(|(range, _)| range);
    let applying = occurrences.iter().filter(|occurrence| !occurrence.overlapped);
    let terms = Vec::from_iter(applying.filter_map(|occurrence| occurrence.span.clone()));
    let kept = with_formulas(lifted, kept.collect(), &terms, language::of(&request.from));
    let kept = if has_editor { with_labels(lifted.plain(), kept, &terms) } else { kept };
    merged(lifted, kept, &terms)
}

/// `marked` and the symbols and foreign words of `text` that the model cannot write, in order.
fn ranges(
    text: &str,
    marked: &[Range<usize>],
    subwords: &Subwords,
    interrupt: &Interrupt,
) -> Vec<Range<usize>> {
    let mut kept: Vec<Range<usize>> = Vec::new();
    let arrows = lone_guillemets(text).filter(|&(_, mark)| subwords.makes_plain(mark));
    let (arrows, mut from) = (Vec::from_iter(arrows.map(|(at, _)| at)), 0);
    for range in marked.iter().cloned().map(Some).chain([None]) {
        let gap = &text[from..range.as_ref().map_or(text.len(), |range| range.start)];
        let is_arrow = |at: usize| arrows.binary_search(&(from + at)).is_ok();
        let runs = lost_runs(gap, subwords, &is_arrow, interrupt);
        kept.extend(runs.into_iter().map(|run| from + run.start..from + run.end));
        from = range.as_ref().map_or(from, |range| range.end);
        kept.extend(range);
    }
    kept
}

/// The stretches of `text` that the model would lose.
fn lost_runs(
    text: &str,
    subwords: &Subwords,
    is_arrow: &dyn Fn(usize) -> bool,
    interrupt: &Interrupt,
) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    if interrupt.cut(text.char_indices()).all(|(at, c)| subwords.can_write(c) && !is_arrow(at)) {
        return runs;
    }
    let is_letter = |c: char| joins(c) && !formulas::is_figure(c);
    for (at, cluster) in interrupt
        .cut(text.grapheme_indices(true))
        .filter(|&(at, cluster)| is_arrow(at) || is_lost(cluster, subwords))
    {
        let mut lost = at..at + cluster.len();
        if runs.last().is_some_and(|run| run.end >= lost.end) {
            continue;
        }
        if cluster.starts_with(is_letter) {
            let from = runs.last().map_or(0, |run| run.end);
            let start = from + text[from..at].trim_end_matches(is_letter).len();
            let word = start..text.len() - text[at..].trim_start_matches(is_letter).len();
            // One odd letter does not make a common word untranslatable, and `Repair` restores it.
            let is_plain = |c: char| c.is_ascii_lowercase() || cluster.contains(c);
            if word != lost && text[word.clone()].chars().all(is_plain) {
                continue;
            }
            lost = word.start..word.end.max(lost.end);
        }
        match runs.last_mut().filter(|run| run.end == lost.start) {
            Some(run) => run.end = lost.end,
            None => runs.push(lost),
        }
    }
    runs
}

/// Those that close no quotation and open none are arrows, as in `Settings » Privacy`.
fn lone_guillemets(text: &str) -> impl Iterator<Item = (usize, char)> {
    let is_one_kind = text.contains('«') != text.contains('»');
    let marks = is_one_kind.then(|| text.char_indices().filter(|&(_, c)| matches!(c, '«' | '»')));
    marks.into_iter().flatten().filter(|&(at, mark)| {
        let neighbours = [text[..at].chars().next_back(), text[at + mark.len_utf8()..].chars().next()];
        neighbours.into_iter().flatten().all(char::is_whitespace)
    })
}

/// Adds the number that labels a term, as in `valve 2`. The model would drop it, or make it an ordinal.
fn with_labels(text: &str, mut kept: Vec<Range<usize>>, terms: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut taken = [&kept, terms].concat();
    taken.sort_by_key(|range| range.start);
    for term in terms {
        let Some(rest) = text[term.end..].strip_prefix([' ', '\u{A0}']) else { continue };
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let label = text.len() - rest.len()..text.len() - after.len();
        let is_whole = !after
            .strip_prefix(['.', ',', ':', '-', '/'])
            .unwrap_or(after)
            .starts_with(|c| joins(c) || c == '%');
        let next = taken.get(taken.partition_point(|range| range.end <= label.start));
        kept.extend(Some(label).filter(|label| {
            is_whole && !label.is_empty() && next.is_none_or(|next| next.start >= label.end)
        }));
    }
    kept.sort_by_key(|range| range.start);
    kept
}

/// Makes one of the kept ranges that belong together: `%s:%d`, `{n}0`, and symbols in a row.
fn merged(lifted: &Lifted, kept: Vec<Range<usize>>, terms: &[Range<usize>]) -> Vec<Range<usize>> {
    let text = lifted.plain();
    let is_free = |range: &Range<usize>| {
        let next = terms.get(terms.partition_point(|term| term.end <= range.start));
        next.is_none_or(|term| term.start >= range.end) && !lifted.has_tags_in(range)
    };
    let may_grow = |range: &Range<usize>| !lifted.is_protected(range) && !is_break(text, range);
    let is_symbol = |range: &Range<usize>| !text[range.clone()].contains(|c: char| c.is_ascii());
    let (mut merged, mut previous) = (Vec::<Range<usize>>::new(), None);
    for (nth, mut range) in kept.iter().cloned().enumerate() {
        let own = range.clone();
        if may_grow(&own) && is_placeholder(&text[own.clone()]) {
            let (from, until) = (
                merged.last().map_or(0, |last| last.end),
                kept.get(nth + 1).map_or(text.len(), |next| next.start),
            );
            let is_digit = |c: char| c.is_ascii_digit();
            let start = from + text[from..own.start].trim_end_matches(is_digit).len();
            let wider = start..until - text[own.end..until].trim_start_matches(is_digit).len();
            range = if is_free(&wider) { wider } else { range };
        }
        let joins_last = |last: &&mut Range<usize>| {
            let gap = &text[last.end..range.start];
            let is_tight =
                gap.len() <= 3 && gap.chars().all(|c| c.is_ascii_punctuation() && !"()[]\"'".contains(c));
            let is_row = |other: &Range<usize>| {
                is_symbol(other)
                    && is_symbol(&own)
                    && gap.len() <= 3
                    && gap.chars().all(|c| matches!(c, ' ' | ','))
            };
            previous.as_ref().is_some_and(|other| {
                may_grow(other) && (is_tight || is_row(other)) && is_free(&(other.start..range.end))
            }) && may_grow(&own)
        };
        match merged.last_mut().filter(joins_last) {
            Some(last) => last.end = range.end,
            None => merged.push(range),
        }
        previous = Some(own);
    }
    merged
}

/// Widens each kept figure to its formula, as far as the terms and the other kept ranges leave room.
fn with_formulas(
    lifted: &Lifted,
    kept: Vec<Range<usize>>,
    terms: &[Range<usize>],
    language: &dyn Language,
) -> Vec<Range<usize>> {
    let text = lifted.plain();
    let is_figure = |range: &Range<usize>| {
        let own = &text[range.clone()];
        !lifted.is_protected(range) && (own.chars().all(formulas::is_figure) || is_printed_number(own))
    };
    let (figures, mut kept): (Vec<_>, Vec<_>) = kept.into_iter().partition(is_figure);
    let mut walls = [&kept, terms].concat();
    walls.sort_by_key(|wall| wall.start);
    let mut formulas: Vec<Range<usize>> = Vec::new();
    for figure in figures {
        let read = formulas.last().map_or(0, |last| last.end);
        if figure.end <= read {
            continue;
        }
        let next = walls.partition_point(|wall| wall.start < figure.start);
        let from = walls[..next].last().map_or(0, |wall| wall.end).max(read).min(figure.start);
        let room = &text[from..walls.get(next).map_or(text.len(), |wall| wall.start)];
        let found = formulas::around(room, figure.start - from..figure.end - from, language);
        let found = Some(from + found.start..from + found.end).filter(|found| !lifted.has_tags_in(found));
        let found = found.unwrap_or(figure);
        match formulas.last_mut().filter(|last| last.end >= found.start) {
            Some(last) => last.end = found.end,
            None => formulas.push(found),
        }
    }
    kept.extend(formulas);
    kept.sort_by_key(|range| range.start);
    kept
}

/// Whether kept text stands outside the sentences: a literal `\n`, a footnote's mark after a full stop, or the arrow of
/// `Next ›`.
pub fn is_break(text: &str, kept: &Range<usize>) -> bool {
    let (before, own, after) = (&text[..kept.start], &text[kept.clone()], &text[kept.end..]);
    let is_at_edge =
        || before.is_empty() && after.starts_with(' ') || after.is_empty() && before.ends_with(' ');
    matches!(own, "\\n" | "\\r" | "\\t")
        || matches!(own, "«" | "»" | "‹" | "›") && is_at_edge()
        || own.chars().all(is_superscript_digit)
            && before.ends_with(['.', '!', '?'])
            && !after.starts_with(joins)
            && !after.trim_start_matches(' ').starts_with(char::is_lowercase)
}

fn is_printed_number(kept: &str) -> bool {
    kept.starts_with('%') && kept.ends_with(['d', 'i', 'u', 'f', 'x', 'X'])
}

/// Whether the model would lose a character. It may turn `…` into `...`, but not `™` into `TM`.
fn is_lost(cluster: &str, subwords: &Subwords) -> bool {
    let is_invisible = |c: char| {
        c.is_whitespace()
            || c.is_control()
            || is_direction_mark(c)
            || matches!(c, SOFT_HYPHEN | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
    };
    let is_letter = cluster.starts_with(|c: char| c.is_alphabetic() || ('０'..='９').contains(&c));
    let has_plain_form = || {
        !cluster.starts_with(formulas::is_index)
            && cluster
                .nfkc()
                .all(|c| is_invisible(c) || subwords.can_write(c) && (is_letter || !c.is_alphanumeric()))
    };
    !cluster.chars().all(|c| is_invisible(c) || subwords.can_write(c)) && !has_plain_form()
}
