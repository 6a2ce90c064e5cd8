//! Gives a translation what the model does not carry over: the source's capitals, typography and final mark,
//! and the target language's standard letters.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::numbers;
use crate::align::links::bare_words;
use crate::check::WordAlignment;
use crate::language::Language;
use crate::text::offsets::OffsetMap;
use crate::text::sentences::{is_terminator, plain_mark};
use crate::text::span::{Source, Span, overlap};
use crate::text::words::{NO_BREAK_SPACES, find_whole, is_direction_mark, is_unspaced, joins};
use crate::translator::attempt::Attempt;
use crate::translator::memories::house_style;
use crate::translator::outcome::Rendered;
use crate::translator::plan::Plan;
use crate::translator::searching::capitals::Capitals;
use crate::translator::terms::term::SentenceTerm;

type Edits = Vec<(Range<usize>, String)>;

const FINAL_MARKS: [char; 9] = ['.', '!', '?', ':', ';', ',', '…', '‼', '⁉'];

/// `alignment` is that of the text as it comes in.
pub fn restore(attempt: &Attempt, found: &Capitals, alignment: &WordAlignment, rendered: &mut Rendered) {
    let (plan, source) = (attempt.plan, attempt.source());
    let examples = attempt.sentence.examples.as_ref().map_or(&[][..], |examples| &examples.pairs);
    // Only a glossary's target takes capitals.
    let takes_capitals =
        |term: &SentenceTerm| plan.occurrence(term).is_some_and(|own| own.origin.is_some() && !own.verbatim);
    if !found.stretches.iter().any(|&span| house_style::drops_capitals(examples, &source[span])) {
        apply(attempt, capitals(&rendered.text, found, alignment), takes_capitals, rendered);
    }
    apply(attempt, capital_first_letter(attempt, &rendered.text), takes_capitals, rendered);
    let mut edit = |step: &dyn Fn(&Rendered) -> Edits| apply(attempt, step(rendered), |_| false, rendered);
    edit(&|own| article_before_name(attempt, &own.text));
    edit(&|own| small_first_letter(attempt, &own.text));
    edit(&|own| capitals_of_names(source, &own.text));
    edit(&|own| numbers::marks(attempt, &own.text));
    edit(&|own| standard_letters(plan, source, &own.text));
    edit(&|own| no_break_spaces(source, &own.text));
    edit(&|own| final_mark(plan, source, own));
    edit(&|own| full_width_marks(plan, &own.text));
    edit(&|own| house_style::spaces(examples, &own.text));
    edit(&|own| house_style::ellipses(examples, source, &own.text));
    for sign in normalised_signs(source) {
        edit(&|own| sign_as_in_source(sign, source, &own.text));
    }
}

/// Makes the edits outside the prefix and the terms that may not change, unless they make a forbidden word.
fn apply(
    attempt: &Attempt,
    mut edits: Edits,
    may_change: impl Fn(&SentenceTerm) -> bool,
    rendered: &mut Rendered,
) {
    let fixed = attempt.terms.iter().zip(&rendered.written).filter(|(term, _)| !may_change(term));
    let fixed = fixed.filter_map(|(_, place)| Some(place.as_ref()?.span.range()));
    edits.retain(|(span, _)| {
        span.start >= attempt.prefix().len() && fixed.clone().all(|term| !overlap(&term, span))
    });
    if !edits.is_empty() {
        let (text, map) = OffsetMap::replacing(&rendered.text, &edits);
        if attempt.plan.bans.allows(&text) {
            rendered.rewrite(text, &map);
        }
    }
}

/// Whether case is part of a word's meaning, as in `iPhone`, `mW` and `x86`.
fn has_own_case(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
        || word.chars().zip(word.chars().skip(1)).any(|(a, b)| a.is_lowercase() && b.is_uppercase())
}

/// A letter at a time, so that a term's span can follow.
fn capitals(text: &str, capitals: &Capitals, alignment: &WordAlignment) -> Edits {
    let is_in_capitals =
        |source: Span<Source>| capitals.stretches.iter().any(|own| own.range().contains(&source.start));
    let aligned = alignment.target.iter().filter(|word| word.source.is_some_and(is_in_capitals));
    let words =
        if capitals.is_whole { bare_words(text) } else { aligned.map(|word| word.span.range()).collect() };
    let letters = words
        .into_iter()
        .filter(|word| !has_own_case(&text[word.clone()]))
        .flat_map(|word| text[word.clone()].char_indices().map(move |(at, c)| (word.start + at, c)));
    letters
        .filter(|(_, c)| c.is_lowercase())
        .map(|(at, c)| (at..at + c.len_utf8(), c.to_uppercase().collect()))
        .collect()
}

/// The model takes a label in lower case, or the second part of a cut sentence, for a new sentence. A common word stays
/// in lower case.
fn small_first_letter(attempt: &Attempt, text: &str) -> Edits {
    let before = attempt.plan.lifted.plain()[..attempt.span.start].trim_end_matches(' ');
    let is_inside = before.ends_with(|c: char| !is_terminator(c) && !c.is_whitespace() && c != ':');
    let goes_on = (is_inside || attempt.plan.is_interface && before.is_empty())
        && attempt.source().starts_with(char::is_lowercase);
    let word =
        text.split(|c| !joins(c)).next().filter(|word| goes_on && word.starts_with(char::is_uppercase));
    let is_common = |word: &&str| {
        let rarity = |word: &str| attempt.plan.direction.writer.rarity(word);
        (is_inside || !attempt.plan.target_language.looks_like_noun(word))
            && !attempt.plan.target_language.capitalised_pronouns().contains(word)
            && rarity(&word.to_lowercase()) < rarity(word)
    };
    Edits::from_iter(word.filter(is_common).map(|word| (0..word.len(), word.to_lowercase())))
}

/// A model that knows only sentences makes `O GitHub` of the label `GitHub`.
fn article_before_name(attempt: &Attempt, text: &str) -> Edits {
    let before = text.strip_suffix(attempt.source()).filter(|_| attempt.plan.is_interface);
    let is_article = |before: &&str| {
        before
            .strip_suffix(' ')
            .is_some_and(|word| attempt.plan.target_language.is_determiner(&word.to_lowercase()))
    };
    Edits::from_iter(before.filter(is_article).map(|before| (0..before.len(), String::new())))
}

/// A name of two words that the model has copied keeps both capitals, and does not become `Google play`. At the start of
/// a text, the first word would have its capital anyway.
fn capitals_of_names(source: &str, text: &str) -> Edits {
    let words = bare_words(source);
    let names = words.get(1..).unwrap_or_default().array_windows().filter_map(|[first, second]| {
        let (name, last) = (&source[first.start..second.end], &source[second.clone()]);
        let is_name = first.end + 1 == second.start
            && [name, last].iter().all(|own| own.starts_with(char::is_uppercase));
        is_name.then(|| (name, format!("{}{}", &source[first.start..second.start], last.to_lowercase())))
    });
    let mut edits = Edits::new();
    for (name, lowered) in names.filter(|(_, lowered)| !source.contains(lowered)) {
        edits.extend(find_whole(text, &lowered).map(|span| (span, name.to_owned())));
    }
    edits.sort_by_key(|(span, _)| span.start);
    edits.dedup_by(|(next, _), (kept, _)| next.start < kept.end);
    edits
}

/// After a lead-in, an example or a term, the model may take itself to be in the middle of a sentence.
fn capital_first_letter(attempt: &Attempt, text: &str) -> Edits {
    let is_wanted = attempt.span.start == attempt.sentence.span.start
        && attempt.source().starts_with(char::is_uppercase)
        && !text.split(|c| !joins(c)).next().is_some_and(has_own_case);
    let first = text.chars().next().filter(|first| is_wanted && first.is_lowercase());
    Edits::from_iter(first.map(|first| (0..first.len_utf8(), first.to_uppercase().collect())))
}

/// A name that is copied from the source keeps its letters.
fn standard_letters(plan: &Plan, source: &str, text: &str) -> Edits {
    let standard = |c: char| plan.target_language.standard_letter(c);
    let has_other_letters = |text: &str| text.chars().any(|c| !c.is_ascii() && standard(c) != c);
    if !has_other_letters(text) {
        return Vec::new();
    }
    let mut words = bare_words(text);
    words.retain(|word| {
        has_other_letters(&text[word.clone()]) && find_whole(source, &text[word.clone()]).next().is_none()
    });
    let letters = words
        .into_iter()
        .flat_map(|word| text[word.clone()].char_indices().map(move |(at, c)| (word.start + at, c)));
    letters.map(|(at, c)| (at..at + c.len_utf8(), standard(c).to_string())).collect()
}

/// The translation ends in the source's marks, or like the source in none.
fn final_mark(plan: &Plan, source: &str, rendered @ Rendered { text, .. }: &Rendered) -> Edits {
    let is_blank = |c: char| c.is_whitespace() || is_direction_mark(c);
    let last_term = rendered.term_spans().map(|span| span.end).max().unwrap_or(0);
    let [(source_words, wanted), (words, found)] = [(source, 0), (text, last_term)].map(|(text, fixed)| {
        let words = &text[..text
            .trim_end_matches(|c: char| FINAL_MARKS.contains(&plain_mark(c)) || is_blank(c))
            .len()
            .max(fixed)];
        (words, text[words.len()..].trim_start_matches(is_blank).trim_end_matches(is_direction_mark))
    });
    let plain = |marks: &str| String::from_iter(marks.chars().map(plain_mark));
    if plain(wanted) == plain(found) {
        return Vec::new();
    }
    // There a particle makes a question, which needs no mark.
    let is_question = !plan.source_language.has_spaces() && plain(found) == "?";
    let last_word =
        words.rsplit(|c: char| !c.is_alphabetic() && c != '.').next().unwrap_or_default().to_lowercase();
    let is_abbreviation = last_word.contains('.')
        || !last_word.is_empty() && source.to_lowercase().contains(&format!("{last_word}. "))
        || plan.target_language.abbreviations().lists(&last_word);
    let is_digit = |c: char| c.is_ascii_digit();
    let is_ordinal = plan.target_language.has_dotted_ordinals()
        && words.ends_with(is_digit)
        && !source.ends_with(is_digit);
    // A quotation may have the mark inside, and Thai and its like end in none.
    let ends_otherwise = |words: &str, marks: &str, language: &dyn Language| {
        let inside = words.trim_end_matches(|c: char| c.is_whitespace() || "\"')]”“’»«」』）".contains(c));
        words.ends_with(is_unspaced) && language.has_spaces()
            || marks.is_empty()
                && inside.ends_with(|c| is_terminator(c) && !(inside == words && FINAL_MARKS.contains(&c)))
    };
    if is_question
        || found.is_empty() && words.ends_with(wanted)
        || words.is_empty()
        || (wanted, found) == ("", ".") && (is_abbreviation || is_ordinal)
        || ends_otherwise(source_words, wanted, plan.source_language)
        || ends_otherwise(words, found, plan.target_language)
    {
        return Vec::new();
    }
    // The dots of an ellipsis are the same everywhere.
    let own =
        |mark| if wanted.contains("..") { mark } else { plan.target_language.own_mark(plain_mark(mark)) };
    let wanted = String::from_iter(wanted.chars().map(own));
    let space = wanted.chars().next().map_or("", |mark| plan.target_language.space_before(mark));
    vec![(words.len()..text.len(), format!("{space}{wanted}"))]
}

/// A vocabulary in NFKC has `,` for `，`. Beside a letter of a script without spaces, such a mark is put back.
fn full_width_marks(plan: &Plan, text: &str) -> Edits {
    let edits = text.char_indices().filter(|(_, c)| c.is_ascii_punctuation()).filter_map(|(at, mark)| {
        let own = plan.target_language.own_mark(mark);
        (own != mark && own.to_string().nfkc().eq([mark]) && !plan.direction.writer.can_write(own))
            .then_some(())?;
        let after = text[at + 1..].trim_start_matches(' ');
        let is_beside_letter = text[..at].ends_with(is_unspaced) || after.starts_with(is_unspaced);
        is_beside_letter.then(|| (at..text.len() - after.len(), own.to_string()))
    });
    edits.collect()
}

/// A space is made one that does not break if it has the same word on one side as such a space in the source.
fn no_break_spaces(source: &str, text: &str) -> Edits {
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

fn sign_as_in_source(sign: char, source: &str, text: &str) -> Edits {
    let plain = String::from_iter(sign.to_string().nfkc());
    let found = text.match_indices(&plain).filter(|_| !source.contains(&plain));
    found.map(|(at, _)| (at..at + plain.len(), sign.to_string())).collect()
}
