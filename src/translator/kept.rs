//! Text that comes through byte for byte: placeholders, addresses, and characters that the model cannot
//! write. Each is a term whose target is itself.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::Result;
use crate::language::Language;
use crate::subwords::{Encoded, Subwords};
use crate::text::formulas;
use crate::text::markup::Lifted;
use crate::text::offsets::OffsetMap;
use crate::text::words::{SOFT_HYPHEN, is_boundary, is_superscript_digit, joins};

/// Text of more tokens than this is shown to the model as a stand-in.
const MOST_TOKENS_SHOWN: usize = 12;

/// `marked` and the symbols and foreign words of `text` that the model cannot write, in order.
pub fn ranges(text: &str, marked: &[Range<usize>], subwords: &Subwords) -> Vec<Range<usize>> {
    let mut kept: Vec<Range<usize>> = Vec::new();
    let mut from = 0;
    for range in marked.iter().cloned().map(Some).chain([None]) {
        let gap = &text[from..range.as_ref().map_or(text.len(), |range| range.start)];
        let runs = lost_runs(gap, subwords).into_iter().map(|run| from + run.start..from + run.end);
        // One odd letter does not make a word untranslatable; `Repair` restores it.
        let is_letter = |c: char| c.is_alphabetic() && !formulas::is_index(c);
        let is_whole = |run: &Range<usize>| {
            text[run.clone()].graphemes(true).any(|cluster| !cluster.starts_with(is_letter))
                || is_boundary(text, run.start) && is_boundary(text, run.end)
        };
        kept.extend(runs.filter(is_whole));
        from = range.as_ref().map_or(from, |range| range.end);
        kept.extend(range);
    }
    kept
}

/// The stretches of `text` that the model would lose.
fn lost_runs(text: &str, subwords: &Subwords) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    if text.chars().all(|c| subwords.can_write(c)) {
        return runs;
    }
    for (at, cluster) in text.grapheme_indices(true).filter(|(_, cluster)| is_lost(cluster, subwords)) {
        match runs.last_mut().filter(|run| run.end == at) {
            Some(run) => run.end += cluster.len(),
            None => runs.push(at..at + cluster.len()),
        }
    }
    runs
}

/// Widens each kept figure to its formula, as far as the terms and the other kept ranges leave room.
pub fn with_formulas(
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

/// Whether kept text stands between sentences: a literal `\n`, or a footnote's mark after a full stop.
pub fn is_break(text: &str, kept: &Range<usize>) -> bool {
    let (before, own, after) = (&text[..kept.start], &text[kept.clone()], &text[kept.end..]);
    matches!(own, "\\n" | "\\r" | "\\t")
        || own.chars().all(is_superscript_digit)
            && before.ends_with(['.', '!', '?'])
            && !after.starts_with(joins)
            && !after.trim_start_matches(' ').starts_with(char::is_lowercase)
}

fn is_printed_number(kept: &str) -> bool {
    kept.starts_with('%') && kept.ends_with(['d', 'i', 'u', 'f'])
}

/// Whether the model would lose a character. It may turn `…` into `...`, but not `™` into `TM`.
fn is_lost(cluster: &str, subwords: &Subwords) -> bool {
    let is_invisible = |c: char| {
        c.is_whitespace()
            || c.is_control()
            || matches!(c, SOFT_HYPHEN | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
    };
    let is_letter = cluster.starts_with(char::is_alphabetic);
    let has_plain_form = || {
        !cluster.starts_with(formulas::is_index)
            && cluster
                .nfkc()
                .all(|c| is_invisible(c) || subwords.can_write(c) && (is_letter || !c.is_alphanumeric()))
    };
    !cluster.chars().all(|c| is_invisible(c) || subwords.can_write(c)) && !has_plain_form()
}

/// What the model reads and writes for the `nth` kept text of a sentence: something that it copies well.
pub fn stand_in(text: &str, nth: usize, subwords: &Subwords) -> Result<String> {
    let is_variable = text.starts_with(['{', '%', '$', '\\']) && text.len() > 1;
    let is_number = is_variable
        && (is_printed_number(text)
            || ["count", "num", "{n}"].iter().any(|hint| text.to_lowercase().contains(hint)));
    if is_number {
        return Ok((12 + nth).to_string());
    }
    let is_legible = !is_variable && text.len() <= 8 * MOST_TOKENS_SHOWN && {
        let tokens = subwords.encode(text)?.tokens;
        tokens.len() <= MOST_TOKENS_SHOWN
            && (!text.chars().any(char::is_alphabetic)
                || subwords.spell_exactly(&tokens, &String::from_iter(text.nfkc())))
    };
    Ok(if is_legible { text.to_owned() } else { char::from(b"XYZQWVKJ"[nth % 8]).to_string() })
}

/// The tokens of `text` with some ranges replaced. Their spans are in `text` itself.
pub fn encode_with<'a>(
    text: &str,
    stand_ins: impl Iterator<Item = (Range<usize>, &'a str)>,
    subwords: &Subwords,
) -> Result<Encoded> {
    let mut stand_ins = Vec::from_iter(stand_ins.map(|(range, stand_in)| (range, stand_in.to_owned())));
    let encoded = encode_replaced(text, &stand_ins, subwords)?;
    // `A™` reads as the one token `ATM`, and the `A` would be lost with it. A space parts them.
    let mut is_final = true;
    for (range, stand_in) in &mut stand_ins {
        let tokens = &encoded.spans[encoded.covering(range)];
        if tokens.first().is_some_and(|token| text[token.start.min(range.start)..range.start].contains(joins))
        {
            stand_in.insert(0, ' ');
            is_final = false;
        }
        if tokens.last().is_some_and(|token| text[range.end..token.end.max(range.end)].contains(joins)) {
            stand_in.push(' ');
            is_final = false;
        }
    }
    if is_final { Ok(encoded) } else { encode_replaced(text, &stand_ins, subwords) }
}

fn encode_replaced(text: &str, stand_ins: &[(Range<usize>, String)], subwords: &Subwords) -> Result<Encoded> {
    let (mut shown, mut map, mut read) = (String::new(), OffsetMap::default(), 0);
    for (range, stand_in) in stand_ins.iter().chain([&(text.len()..text.len(), String::new())]) {
        for (own, piece, is_copy) in
            [(read..range.start, &text[read..range.start], true), (range.clone(), stand_in, false)]
        {
            map.push(shown.len()..shown.len() + piece.len(), own, is_copy);
            shown += piece;
        }
        read = range.end;
    }
    let mut encoded = subwords.encode(&shown)?;
    encoded.spans.iter_mut().for_each(|span| *span = map.to_marked(span.clone()));
    Ok(encoded)
}
