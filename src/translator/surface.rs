//! Gives a translation what the model does not carry over: the source's capitals, typography and final mark,
//! and the target language's standard letters.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::memories::house_style;
use super::plan::{Plan, Sentence};
use super::rendered::{Rendered, overlap};
use super::task::Prepared;
use super::word_alignment::WordAlignment;
use crate::align::links::bare_words;
use crate::text::offsets::OffsetMap;
use crate::text::sentences::is_terminator;
use crate::text::words::{NO_BREAK_SPACES, find_whole, is_unspaced, joins};

type Edits = Vec<(Range<usize>, String)>;

const FINAL_MARKS: [char; 9] = ['.', '!', '?', ':', ';', ',', '…', '‼', '⁉'];

/// `alignment` is that of the text as it comes in.
pub fn restore(
    plan: &Plan,
    sentence: &Sentence,
    prepared: &Prepared,
    alignment: &WordAlignment,
    rendered: &mut Rendered,
) {
    let source = plan.source(sentence);
    let apply = |rendered: &mut Rendered, mut edits: Edits, may_change: &dyn Fn(usize) -> bool| {
        let terms = rendered.written.iter().enumerate().filter(|(nth, _)| !may_change(*nth));
        let fixed = Vec::from_iter(terms.filter_map(|(_, written)| Some(written.as_ref()?.1.clone())));
        let given = sentence.prefix.trim_start().len();
        edits.retain(|(span, _)| span.start >= given && fixed.iter().all(|term| !overlap(term, span)));
        if !edits.is_empty() {
            let (text, map) = OffsetMap::replacing(&rendered.text, &edits);
            if plan.bans.allows(&text) {
                rendered.rewrite(text, &map);
            }
        }
    };
    // As at the start of a sentence, only a glossary's target takes capitals.
    let takes_capitals = |nth: usize| {
        let term = &sentence.terms[nth];
        term.occurrence
            .map(|nth| &plan.occurrences[nth])
            .is_some_and(|occurrence| occurrence.origin.is_some() && !occurrence.verbatim)
    };
    let examples = sentence.examples.as_ref().map_or(&[][..], |examples| &examples.pairs);
    if !prepared
        .capitals
        .stretches
        .iter()
        .any(|span| house_style::drops_capitals(examples, &source[span.clone()]))
    {
        apply(rendered, capitals(&rendered.text, prepared, alignment), &takes_capitals);
    }
    apply(rendered, small_first_letter(plan, sentence, &rendered.text), &|_| false);
    apply(rendered, capital_first_letter(plan, sentence, &rendered.text), &|_| false);
    for step in [standard_letters, no_break_spaces] {
        apply(rendered, step(plan, source, &rendered.text), &|_| false);
    }
    apply(rendered, final_mark(plan, source, rendered), &|_| false);
    apply(rendered, house_style::spaces(examples, &rendered.text), &|_| false);
    apply(rendered, house_style::ellipses(examples, source, &rendered.text), &|_| false);
    for sign in normalised_signs(source) {
        let plain = String::from_iter(sign.to_string().nfkc());
        let found = rendered.text.match_indices(&plain).filter(|_| !source.contains(&plain));
        apply(rendered, found.map(|(at, _)| (at..at + plain.len(), sign.to_string())).collect(), &|_| false);
    }
}

/// Whether case is part of a word's meaning, as in `iPhone`, `mW` and `x86`.
fn has_own_case(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
        || word.chars().zip(word.chars().skip(1)).any(|(a, b)| a.is_lowercase() && b.is_uppercase())
}

/// A letter at a time, so that a term's span can follow.
fn capitals(text: &str, prepared: &Prepared, alignment: &WordAlignment) -> Edits {
    let capitals = &prepared.capitals;
    let stands_for_capitals = |word: &&_| {
        alignment
            .source_of(word)
            .is_some_and(|source| capitals.stretches.iter().any(|stretch| stretch.contains(&source.start)))
    };
    let words = match capitals.is_whole {
        true => bare_words(text),
        false if capitals.stretches.is_empty() => Vec::new(),
        false => alignment.target.iter().filter(stands_for_capitals).map(|word| word.span.clone()).collect(),
    };
    let letters = words
        .into_iter()
        .filter(|word| !has_own_case(&text[word.clone()]))
        .flat_map(|word| text[word.clone()].char_indices().map(move |(at, c)| (word.start + at, c)));
    letters
        .filter(|(_, c)| c.is_lowercase())
        .map(|(at, c)| (at..at + c.len_utf8(), c.to_uppercase().collect()))
        .collect()
}

/// The model takes the second part of a cut sentence for a new one. A common word goes on in lower case.
fn small_first_letter(plan: &Plan, sentence: &Sentence, text: &str) -> Edits {
    let before = plan.lifted.plain()[..sentence.span.start].trim_end_matches(' ');
    let goes_on = before.ends_with(|c: char| !is_terminator(c) && !c.is_whitespace() && c != ':')
        && plan.source(sentence).starts_with(char::is_lowercase);
    let word =
        text.split(|c| !joins(c)).next().filter(|word| goes_on && word.starts_with(char::is_uppercase));
    let is_common = |word: &&str| {
        let rarity = |word: &str| plan.direction.writer.rarity(word);
        !plan.target_language.capitalised_pronouns().contains(word)
            && rarity(&word.to_lowercase()) < rarity(word)
    };
    Edits::from_iter(word.filter(is_common).map(|word| (0..word.len(), word.to_lowercase())))
}

/// After a lead-in the model may take itself to be in the middle of a sentence.
fn capital_first_letter(plan: &Plan, sentence: &Sentence, text: &str) -> Edits {
    let is_wanted = plan.lead_in_of(sentence).is_some()
        && plan.source(sentence).starts_with(char::is_uppercase)
        && !text.split(|c| !joins(c)).next().is_some_and(has_own_case);
    let first = text.chars().next().filter(|first| is_wanted && first.is_lowercase());
    Edits::from_iter(first.map(|first| (0..first.len_utf8(), first.to_uppercase().collect())))
}

/// A name that is copied from the source keeps its letters.
fn standard_letters(plan: &Plan, source: &str, text: &str) -> Edits {
    let standard =
        |word: &str| String::from_iter(word.chars().map(|c| plan.target_language.standard_letter(c)));
    let words = bare_words(text).into_iter().filter(|word| !text[word.clone()].is_ascii());
    let letters = words.filter(|word| {
        standard(&text[word.clone()]) != text[word.clone()]
            && find_whole(source, &text[word.clone()]).next().is_none()
    });
    let letters = letters.flat_map(|word| {
        text[word.clone()].char_indices().map(move |(at, c)| word.start + at..word.start + at + c.len_utf8())
    });
    letters.map(|letter| (letter.clone(), standard(&text[letter]))).collect()
}

/// The translation ends in the source's marks, or like the source in none.
fn final_mark(plan: &Plan, source: &str, Rendered { text, written, .. }: &Rendered) -> Edits {
    let last_term = written.iter().flatten().map(|(_, span)| span.end).max().unwrap_or(0);
    let [(source_words, wanted), (words, found)] = [(source, 0), (text, last_term)].map(|(text, fixed)| {
        let words = &text[..text
            .trim_end_matches(|c: char| FINAL_MARKS.contains(&c) || c.is_whitespace())
            .len()
            .max(fixed)];
        (words, text[words.len()..].trim_start())
    });
    let last_word =
        words.rsplit(|c: char| !c.is_alphabetic() && c != '.').next().unwrap_or_default().to_lowercase();
    let is_abbreviation = last_word.contains('.')
        || !last_word.is_empty() && source.to_lowercase().contains(&format!("{last_word}. "))
        || plan.target_language.abbreviations().lists(&last_word);
    let is_digit = |c: char| c.is_ascii_digit();
    let is_ordinal = plan.target_language.has_dotted_ordinals()
        && words.ends_with(is_digit)
        && !source.ends_with(is_digit);
    // A quotation may have the mark inside, and other scripts have marks of their own.
    let ends_otherwise = |words: &str, marks: &str| {
        let inside = words.trim_end_matches(|c: char| c.is_whitespace() || "\"')]”“’»«".contains(c));
        words.ends_with(is_unspaced)
            || marks.is_empty()
                && inside.ends_with(|c| is_terminator(c) && !(inside == words && FINAL_MARKS.contains(&c)))
    };
    if wanted == found
        || found.is_empty() && words.ends_with(wanted)
        || words.is_empty()
        || (wanted, found) == ("", ".") && (is_abbreviation || is_ordinal)
        || ends_otherwise(source_words, wanted)
        || ends_otherwise(words, found)
    {
        return Vec::new();
    }
    let space = wanted.chars().next().map_or("", |mark| plan.target_language.space_before(mark));
    vec![(words.len()..text.len(), format!("{space}{wanted}"))]
}

/// A space is made one that does not break if it has the same word on one side as such a space in the source.
fn no_break_spaces(_: &Plan, source: &str, text: &str) -> Edits {
    fn neighbours(text: &str, space: Range<usize>) -> [Option<&str>; 2] {
        let words =
            [text[..space.start].split_whitespace().next_back(), text[space.end..].split_whitespace().next()];
        words.map(|word| Some(word?.trim_matches(|c| FINAL_MARKS.contains(&c) || "()".contains(c))))
    }
    let mut edits = Edits::new();
    for (at, space) in source.match_indices(NO_BREAK_SPACES) {
        let wanted = neighbours(source, at..at + space.len());
        let likeness =
            |&at: &usize| neighbours(text, at..at + 1).iter().zip(&wanted).filter(|(a, b)| a == b).count();
        let free = text
            .rmatch_indices(' ')
            .map(|(at, _)| at)
            .filter(|&at| edits.iter().all(|(span, _)| span.start != at));
        edits.extend(
            free.max_by_key(likeness).filter(|at| likeness(at) > 0).map(|at| (at..at + 1, space.to_owned())),
        );
    }
    edits.sort_by_key(|(span, _)| span.start);
    edits
}

/// The signs of a text that a tokenizer turns into others, as it does `…` and `″`.
fn normalised_signs(text: &str) -> Vec<char> {
    let is_changed = |c: &char| {
        !c.is_ascii() && !c.is_alphanumeric() && !c.is_whitespace() && c.to_string().nfkc().count() > 1
    };
    let mut signs = Vec::from_iter(text.chars().filter(is_changed));
    signs.sort_unstable();
    signs.dedup();
    signs
}
