//! Finds the stretches of the source that have had no attention, and are more than a translator would leave out.

use crate::WarningCode;
use crate::check::rule::Rule;
use crate::check::{Finding, Searched, SourceWord};
use crate::text::sentences::plain_mark;
use crate::text::span::{Source, Span};
use crate::text::words::is_unspaced;

/// A free translation may do without so many content words in a row.
const LONGEST_TOLERATED: usize = 2;
/// Without spaces nothing shows the content words, so only a whole clause of so many letters counts as lost.
const SHORTEST_UNSPACED_CLAUSE: usize = 4;
const CLAUSE_ENDS: [char; 8] = ['.', '!', '?', ',', ';', ':', '(', ')'];

pub struct Omitted;

impl Rule for Omitted {
    fn review(&self, sentence: &Searched) -> Vec<Finding> {
        let finding = |span: Span<Source>| {
            let message = format!("`{:.80}` seems to have no translation", &sentence.source[span]);
            Finding::new(WarningCode::Omitted, message).in_source(span).harming(span.len())
        };
        if sentence.prefix.is_empty() {
            omissions(sentence).into_iter().map(finding).collect()
        } else {
            Vec::new()
        }
    }
}

fn omissions(sentence: &Searched) -> Vec<Span<Source>> {
    let (source, words) = (sentence.source, &sentence.alignment.source);
    if words.iter().all(|word| is_covered(sentence, word)) {
        return Vec::new();
    }
    let (content, lost) = count_content(sentence, words);
    let has_lost_much = (lost * 4).saturating_sub(2) >= content;
    let clauses = words.chunk_by(|a, b| {
        !source[a.span.end..b.span.start].contains(|c| CLAUSE_ENDS.contains(&plain_mark(c)))
    });
    let mut omitted: Vec<Span<Source>> = Vec::new();
    for span in clauses.flat_map(|clause| omissions_in(sentence, clause, has_lost_much)) {
        let has_words_before =
            |end: usize| source[end.min(span.start)..span.start].contains(char::is_alphanumeric);
        match omitted.last_mut() {
            Some(last) if !has_words_before(last.end) => last.end = span.end,
            _ => omitted.push(span),
        }
    }
    omitted
}

fn omissions_in(sentence: &Searched, clause: &[SourceWord], has_lost_much: bool) -> Vec<Span<Source>> {
    if clause.iter().all(|word| is_covered(sentence, word)) {
        return Vec::new();
    }
    let unspaced = clause.iter().filter(|word| sentence.source[word.span].starts_with(is_unspaced));
    if unspaced.count() >= SHORTEST_UNSPACED_CLAUSE && !clause.iter().any(|word| is_covered(sentence, word)) {
        return vec![clause[0].span.through(clause[clause.len() - 1].span)];
    }
    let (content, lost) = count_content(sentence, clause);
    let is_mostly_lost = has_lost_much || clause.len() > 1 && 2 * lost > content;
    // Articles and auxiliaries draw some attention even in a clause that is lost.
    let is_wholly_lost = lost == content && lost > 0 && clause.iter().all(|word| !word.is_term);
    let is_too_much = |stretch: &&[SourceWord]| {
        let tolerated = if is_mostly_lost || is_cut_off(sentence, stretch) { 0 } else { LONGEST_TOLERATED };
        count_content(sentence, stretch).0 > tolerated
            || stretch.iter().any(|word| is_lost_name(sentence, word))
    };
    let stretches = clause.split(|word| is_covered(sentence, word)).filter(is_too_much);
    let widened = stretches.map(|stretch| if is_wholly_lost { clause } else { stretch });
    widened.map(|words| words[0].span.through(words[words.len() - 1].span)).collect()
}

fn is_covered(sentence: &Searched, word: &SourceWord) -> bool {
    word.is_term || word.coverage >= sentence.thresholds.least_coverage
}

/// How many are content words, and how many of those are not covered.
fn count_content(sentence: &Searched, words: &[SourceWord]) -> (usize, usize) {
    let is_content = |word: &&SourceWord| {
        let is_auxiliary =
            ["'t", "’t"].iter().any(|ending| sentence.source[word.span.end..].starts_with(ending));
        !word.is_term
            && !is_auxiliary
            && sentence.source_language.is_content_word(&sentence.source[word.span])
    };
    let content = words.iter().filter(is_content);
    content.fold((0, 0), |(all, lost), word| (all + 1, lost + usize::from(!is_covered(sentence, word))))
}

/// Whether the model seems to have stopped before these words.
fn is_cut_off(sentence: &Searched, stretch: &[SourceWord]) -> bool {
    let words = &sentence.alignment.source;
    let is_at_end = stretch.last().map(|word| word.span) == words.last().map(|word| word.span);
    is_at_end && (stretch.len() > 1 || words.len() >= sentence.thresholds.long_sentence)
}

fn is_lost_name(sentence: &Searched, word: &SourceWord) -> bool {
    let own = &sentence.source[word.span];
    let is_inside = sentence.source[..word.span.start].trim_end().ends_with(char::is_lowercase);
    let is_capitalised = own.starts_with(char::is_uppercase) && own.chars().count() > 2;
    is_inside
        && is_capitalised
        && word.coverage < sentence.thresholds.least_coverage / 2.0
        && !sentence.source_language.looks_like_noun(own)
        && !sentence.target.contains(own)
}
