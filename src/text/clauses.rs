//! Where a sentence that is too much for the model is cut in two.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::sentences::{plain_mark, trimmed};
use super::words::{is_boundary, joins};
use crate::language::Language;

/// The penalty of a cut between any two words.
const BETWEEN_WORDS: u64 = 45;
/// What a cut inside brackets or quotation marks costs more.
const INSIDE_BRACKETS: u64 = 20;

/// The best byte at which to cut: near the middle, between clauses if possible, else between words, else
/// between characters.
///
/// Both sides hold more than white space, and the cut is inside none of the `keep_whole` ranges.
/// `None` means that there is no such place.
pub fn best_cut(text: &str, keep_whole: &[Range<usize>], language: &dyn Language) -> Option<usize> {
    let content = trimmed(text, 0..text.len());
    let mut kept: Vec<&Range<usize>> = keep_whole.iter().collect();
    kept.sort_unstable_by_key(|range| range.start);
    let mut kept = kept.into_iter().peekable();
    let (mut kept_until, mut depth) = (0, 0_u64);
    let middle = content.start + content.len() / 2;
    let costs = text.grapheme_indices(true).filter_map(|(at, next)| {
        while let Some(range) = kept.next_if(|range| range.start < at) {
            kept_until = kept_until.max(range.end);
        }
        let penalty = cut_penalty(text, at, language) + depth.min(1) * INSIDE_BRACKETS;
        depth = (depth + u64::from("([“（「『".contains(next)))
            .saturating_sub(u64::from(")]”）」』".contains(next)));
        let is_free = at >= kept_until && content.start < at && at < content.end;
        is_free.then(|| (penalty * content.len() as u64 + 100 * at.abs_diff(middle) as u64, at))
    });
    costs.min().map(|(_, at)| at)
}

/// Whether a cut at this byte comes after punctuation or before a conjunction.
pub fn is_between_clauses(text: &str, at: usize, language: &dyn Language) -> bool {
    cut_penalty(text, at, language) < BETWEEN_WORDS
}

/// How bad a cut is, as the distance from the middle (in percent of the text) that is worth avoiding it.
fn cut_penalty(text: &str, at: usize, language: &dyn Language) -> u64 {
    let opens_clause =
        || language.clause_openers().contains(text[at..].split(|c| !joins(c)).next().unwrap_or(""));
    let follows_abbreviation = || {
        let word = text[..at].trim_end().trim_end_matches('.').rsplit(|c| !joins(c)).next().unwrap_or("");
        word.chars().count() == 1 || language.abbreviations().lists(&word.to_lowercase())
    };
    let mut before = text[..at].chars().rev();
    match (before.next(), before.next()) {
        (Some(space), Some(mark)) if space.is_whitespace() && !matches!(space, '\u{A0}' | '\u{202F}') => {
            match plain_mark(mark) {
                '.' if follows_abbreviation() => BETWEEN_WORDS + 10,
                '.' | '!' | '?' | ';' | '…' => 0,
                ':' | '–' | '—' | '-' => 5,
                ',' if opens_clause() => 8,
                ',' => 18,
                _ if opens_clause() => 28,
                ')' => 32,
                _ => BETWEEN_WORDS,
            }
        }
        (Some('。' | '！' | '？' | '；'), _) => 0,
        (Some('，' | '、' | '：'), _) => 12,
        _ if is_boundary(text, at) => 70,
        _ => 85,
    }
}

/// The remarks in round brackets that follow a word and a space, with the brackets. One may lack its end.
pub fn asides(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    text.match_indices(" (")
        .map(|(at, _)| at + 1..text[at..].find(')').map_or(text.len(), |end| at + end + 1))
}
