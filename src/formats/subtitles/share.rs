//! Shares the words of a sentence out among its cues, and those of a cue among its lines.

use super::cues::{Speech, ends_sentence};
use super::inline::{Word, begins_turn, closing};
use crate::Result;
use crate::error::ensure;
use crate::text::sentences::{is_terminator, plain_mark};

/// The usual limit of a subtitle's line, in characters.
const LINE: usize = 42;

// The cost of a cut, as the number of characters by which another may miss the even place and still be better.
const WITHOUT_PUNCTUATION: usize = 12;
/// Such a word is likely an article or a preposition.
const AFTER_SHORT_WORD: usize = 6;
/// Between two words with capitals.
const INSIDE_NAME: usize = 8;
const INSIDE_TAGS: usize = 40;
/// The file would be read as other sentences or speakers.
const MISLEADING: usize = 1000;

/// The text for each speech. Each gets the share that its source has, unless the words `have_cuts` that fit.
pub fn among(words: &[Word], speeches: &[Speech], have_cuts: bool) -> Result<Vec<String>> {
    ensure!(words.iter().any(|word| !word.plain.is_empty()), InvalidData, "a cue cannot be empty");
    let own = Vec::from_iter((1..words.len()).filter(|&nth| words[nth].begins_cue));
    let lengths = Vec::from_iter(speeches.iter().map(|speech| speech.plain.chars().count()));
    let cuts = if have_cuts && own.len() + 1 == speeches.len() {
        own
    } else {
        cuts(words, &lengths, cost_between_cues)
    };
    let bounds = Vec::from_iter([0].into_iter().chain(cuts).chain([words.len()]));
    let of_speech = |(nth, speech): (usize, &Speech)| {
        // With fewer words than cues, the last word stays on the screen.
        let nth = nth.min(bounds.len() - 2);
        let (own, next) = (&words[bounds[nth]..bounds[nth + 1]], words.get(bounds[nth + 1]));
        let closings = next.into_iter().flat_map(|word| word.open.iter().rev().map(|tag| closing(tag)));
        own[0].open.concat() + &wrapped(own, speech) + &String::from_iter(closings)
    };
    Ok(speeches.iter().enumerate().map(of_speech).collect())
}

fn width(word: &Word) -> usize {
    word.plain.chars().count() + usize::from(word.follows_space)
}

fn wrapped(words: &[Word], speech: &Speech) -> String {
    let most = if speech.is_shared { speech.lines } else { speech.lines.max(2) };
    let lines = words.iter().map(width).sum::<usize>().div_ceil(LINE).clamp(1, most);
    let cuts = cuts(words, &vec![1; lines], |before, after| cost_between_lines(before, after) / 2);
    let spelled = words.iter().enumerate().flat_map(|(nth, word)| {
        let space = if cuts.contains(&nth) {
            "\n"
        } else if nth > 0 && word.follows_space {
            " "
        } else {
            ""
        };
        [space, &word.spelled]
    });
    spelled.collect()
}

fn cost_between_lines(before: &Word, after: &Word) -> usize {
    let is_bare = !after.plain.contains(char::is_alphanumeric) && !after.plain.starts_with(['«', '(']);
    match !before.plain.ends_with(|c| is_terminator(c) || ",;:)–—".contains(plain_mark(c))) {
        _ if is_bare || before.plain == "«" || begins_turn(&after.spelled) => MISLEADING,
        true if before.plain.chars().count() <= 3 => WITHOUT_PUNCTUATION + AFTER_SHORT_WORD,
        true if [before, after].iter().all(|own| own.plain.starts_with(char::is_uppercase)) => {
            WITHOUT_PUNCTUATION + INSIDE_NAME
        }
        true => WITHOUT_PUNCTUATION,
        false => 0,
    }
}

fn cost_between_cues(before: &Word, after: &Word) -> usize {
    cost_between_lines(before, after)
        + if ends_sentence(&before.plain) { MISLEADING } else { 0 }
        + if after.open.is_empty() { 0 } else { INSIDE_TAGS }
}

/// The word that begins each part but the first, for parts of about these shares. No part is empty.
fn cuts(words: &[Word], shares: &[usize], cost: impl Fn(&Word, &Word) -> usize) -> Vec<usize> {
    let ends = Vec::from_iter(words.iter().scan(0, |sum, word| {
        *sum += width(word);
        Some(*sum)
    }));
    let (whole, all, parts) =
        (ends.last().copied().unwrap_or(0), shares.iter().sum::<usize>(), shares.len().min(words.len()));
    let mut cuts = Vec::<usize>::new();
    for part in 1..parts {
        let even = whole * shares[..part].iter().sum::<usize>() / all.max(1);
        let candidates = cuts.last().map_or(1, |last| last + 1)..=words.len() - (parts - part);
        cuts.extend(
            candidates.min_by_key(|&nth| ends[nth - 1].abs_diff(even) + cost(&words[nth - 1], &words[nth])),
        );
    }
    cuts
}
