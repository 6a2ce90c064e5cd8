//! `dumneavoastră` never changes, but `tău` agrees with its noun, and `tu` has cases.

use crate::language::WordList;
use crate::language::address::{Changes, Given, Sentence, pairs};
use crate::language::grammar::Gender;
use crate::language::lexicon::Tag;

pub const POLITE: WordList = WordList("dumneavoastră dvs dv");
pub const SECOND_PLURAL: WordList = WordList("vostru voastră voștri voastre");
/// The first part of `d-voastră`.
const ABBREVIATIONS: WordList = WordList("d dv");
/// The articles that settle the possessive.
const BY_ENDING: &str = "ul tău, lui tău, numele tău, ei tale, a ta, ă ta";
const BEFORE_PRONOUN: WordList =
    WordList("ca către cu de decât despre din după fără în între la lângă pe pentru peste prin spre sub");

fn is_abbreviated(sentence: &Sentence, nth: usize) -> bool {
    sentence.follows_hyphen(nth) && ABBREVIATIONS.contains(sentence.before(nth))
}

/// Models write `vostru`, which speaks to several friends, for `your`.
pub fn is_second_plural(sentence: &Sentence, nth: usize) -> bool {
    sentence.is(nth, SECOND_PLURAL) && !is_abbreviated(sentence, nth)
}

pub fn make_informal(sentence: &Sentence, nth: usize, changes: &mut Changes) {
    if sentence.follows_hyphen(nth + 1) {
        return;
    }
    let is_abbreviated = is_abbreviated(sentence, nth);
    let first = nth - usize::from(is_abbreviated);
    let word = match sentence.before(first) {
        "" | "că" | "dacă" | "când" | "și" | "doar" | "numai" | "sunteți" => "tu",
        before if BEFORE_PRONOUN.contains(before) => "tine",
        _ => possessive(sentence, first - 1),
    };
    changes.set(nth, word);
    if is_abbreviated {
        changes.remove(first);
    } else if sentence.word(nth).len() <= "dvs".len() {
        drop_full_stop(sentence, nth + 1, changes);
    }
}

/// That of `dvs.`, unless it ends the sentence too.
fn drop_full_stop(sentence: &Sentence, next: usize, changes: &mut Changes) {
    let rest = sentence.gap(next).strip_prefix('.').unwrap_or_default();
    if !rest.is_empty() {
        changes.join(next, rest);
    }
}

/// The form of `tău` after a noun with its article.
pub fn possessive(sentence: &Sentence, noun: usize) -> &'static str {
    let word = sentence.word(noun);
    let has = |word: &str, wanted: fn(Tag) -> bool| sentence.dictionary.tags(word).any(wanted);
    let is_masculine = |plural: &str| match sentence.given(noun) {
        Some(Given::Noun(Some(gender))) => gender == Gender::Masculine,
        _ => has(plural, |tag| tag == Tag::Plural(Gender::Masculine)) || plural.ends_with("tori"),
    };
    if let Some((_, form)) = pairs(BY_ENDING).find(|(ending, _)| word.ends_with(ending)) {
        return form;
    }
    if let Some(stem) = word.strip_suffix("le") {
        let is_singular =
            has(stem, |tag| matches!(tag, Tag::Noun(_))) && !has(stem, |tag| matches!(tag, Tag::Plural(_)));
        return if is_singular && word != "ale" { "tău" } else { "tale" };
    }
    match word.strip_suffix("lor").or(word.strip_suffix('i')) {
        Some(plural) if word == "ai" || is_masculine(plural) => "tăi",
        Some(_) => "tale",
        None => "tău",
    }
}
