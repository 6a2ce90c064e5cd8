//! Which terms are nouns that the model would inflect, or join to a word beside them.

use std::ops::Range;

use super::{Inflect, Request};
use crate::search::Candidate;
use crate::text::language::primary;
use crate::text::words::joins;

/// Languages that write a compound as one word.
const COMPOUNDING: [&str; 8] = ["da", "de", "et", "fi", "hu", "nl", "no", "sv"];

/// A shorter word is mostly an article or a preposition. In characters.
const SHORTEST_PART: usize = 3;

/// Longer English words that are no part of a noun's compound.
const FUNCTION_WORDS: &str = "about after against all and any are because been before being between but can could \
    did does during each every for from had has have her his into its may might must nor not our shall should \
    since some than that the their these they this those through until was were when where which while who whose \
    will with within without would you your";

/// Whether a request's terms may merge with other words, as in `Goldmedaille`.
pub fn may_merge(request: &Request) -> bool {
    request.inflect == Inflect::Always && COMPOUNDING.contains(&&*primary(&request.to))
}

/// Whether a target is a noun that must stay a word of its own. Only German shows its nouns, by a capital.
pub fn is_fixed_noun(request: &Request, target: &Candidate) -> bool {
    primary(&request.to) == "de"
        && target.plain.text.starts_with(char::is_uppercase)
        && target.in_compound.is_none()
}

/// Whether a noun still reads right without its ending. A name has no article to show its case instead
/// (`Obamas Rede`), and the ending of a plural governs the verb.
pub fn may_lose_ending(source: &str) -> bool {
    let last_word = source.rsplit([' ', '-']).next().unwrap_or(source);
    let looks_plural = source.ends_with('s') && !["ss", "us", "is"].iter().any(|end| source.ends_with(end));
    last_word.starts_with(char::is_lowercase) && !looks_plural
}

/// The words before and after the noun at `span` that a hyphen may tie it to, as in `Gold-Medaille`.
pub fn other_parts(request: &Request, source: &str, span: &Range<usize>) -> [Option<Range<usize>>; 2] {
    let is_english = primary(&request.from) == "en";
    let is_part = |word: &str| {
        let is_listed = || FUNCTION_WORDS.split(' ').any(|listed| listed.eq_ignore_ascii_case(word));
        word.chars().count() >= SHORTEST_PART && !(is_english && is_listed())
    };
    neighbours(source, span).map(|word| is_part(&source[word.clone()]).then_some(word))
}

/// The words on either side that only a space or a hyphen parts from `span`. Either may be empty.
fn neighbours(text: &str, span: &Range<usize>) -> [Range<usize>; 2] {
    let before = text[..span.start].strip_suffix([' ', '-']).unwrap_or_default();
    let after = text[span.end..].strip_prefix([' ', '-']).unwrap_or_default();
    let start_of = |rest: &str| text.len() - rest.len();
    [
        before.trim_end_matches(joins).len()..before.len(),
        start_of(after)..start_of(after.trim_start_matches(joins)),
    ]
}
