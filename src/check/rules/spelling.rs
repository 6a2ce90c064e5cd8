//! Finds words that the target language does not have: those that the model has made up, and those that it has left
//! in the source language.

use super::untranslated::has_copied_words;
use crate::WarningCode::DoubtfulWord;
use crate::check::rule::Rule;
use crate::check::{Finding, Searched, SourceWord, TargetWord};

/// A shorter word is mostly an abbreviation, or a part of a contraction.
const SHORTEST: usize = 4;

pub struct Spelling;

impl Rule for Spelling {
    fn review(&self, sentence: &Searched) -> Vec<Finding> {
        let own = sentence.alignment.free_target().filter(|word| word.span.start >= sentence.prefix.len());
        let own = Vec::from_iter(own.filter_map(|word| Some((word, unlisted(sentence, word)?))));
        // One copy that the model is sure of is rather a loan word, such as `podcast`.
        let copies = own.iter().filter(|(_, kind)| *kind == Unlisted::Copy).count();
        let doubtful = own
            .into_iter()
            .filter(|&(word, kind)| kind == Unlisted::Own || copies > 1 || is_guess(sentence, word));
        let found = Vec::from_iter(doubtful.filter_map(|(word, kind)| finding(sentence, word, kind)));
        // One finding says all of a sentence that was copied.
        if found.is_empty() || has_copied_words(sentence) { Vec::new() } else { found }
    }
}

fn finding(sentence: &Searched, word: &TargetWord, kind: Unlisted) -> Option<Finding> {
    let text = &sentence.target[word.span];
    // Of a rare word the model knows no better translation, and the dictionary may lack the right one.
    let is_common = |source: &str| sentence.reader.is_word(&source.to_lowercase());
    let fault = match kind {
        Unlisted::Copy => is_common(text).then_some("has stayed in the source language"),
        Unlisted::Own => {
            let source = word.source.map_or("", |span| &sentence.source[span]);
            let may_be_loan = sentence.target_language.closes_compounds() && begins_alike(text, source);
            (!may_be_loan || is_common(source)).then_some("seems to be no word")
        }
    }?;
    Some(
        Finding::new(DoubtfulWord, format!("`{text:.80}` {fault}"))
            .in_target(word.span)
            .harming(word.span.len()),
    )
}

/// A word that neither the dictionary nor the team has, and that is no name.
#[derive(Clone, Copy, PartialEq)]
pub enum Unlisted {
    Copy,
    Own,
}

pub fn unlisted(sentence: &Searched, word: &TargetWord) -> Option<Unlisted> {
    let (source, text) = (sentence.source, &sentence.target[word.span]);
    // The first part of a compound has a form of its own.
    let begins_compound = sentence.target[word.span.end..].starts_with('-');
    if begins_compound || text.chars().count() < SHORTEST || !text.chars().skip(1).all(char::is_lowercase) {
        return None;
    }
    let copied = sentence.alignment.source.iter().find(|own| is_same_word(&source[own.span], text));
    // A word that the model is sure of is rather jargon than made up, unless an example has made it sure.
    let may_be_made_up = is_guess(sentence, word) || !sentence.examples.is_empty();
    let kind = match copied {
        Some(own) => is_left_over(sentence, own, text).then_some(Unlisted::Copy),
        None => may_be_made_up.then_some(Unlisted::Own),
    };
    kind.filter(|_| sentence.is_word(text) == Some(false) && !sentence.is_teams_word(text))
}

fn is_guess(sentence: &Searched, word: &TargetWord) -> bool {
    word.score < -sentence.thresholds.least_guess_cost
}

fn is_same_word(a: &str, b: &str) -> bool {
    a.len() == b.len() && (a.eq_ignore_ascii_case(b) || !a.is_ascii() && a.to_lowercase() == b.to_lowercase())
}

fn begins_alike(a: &str, b: &str) -> bool {
    let beginning = |word: &str| Vec::from_iter(word.chars().flat_map(char::to_lowercase).take(SHORTEST));
    beginning(a) == beginning(b)
}

/// Whether a copy of a word is no name, no quotation, and no loan that the model has given a noun's capital.
fn is_left_over(sentence: &Searched, word: &SourceWord, copy: &str) -> bool {
    let Searched { source, reader, alignment, .. } = sentence;
    let own = &source[word.span];
    // An interface string begins with a capital, whatever its first word is.
    let is_ordinary = || {
        own.starts_with(char::is_lowercase)
            || word.span.start == 0
                && (sentence.is_interface || reader.rarity(&own.to_lowercase()) < reader.rarity(own))
    };
    let is_quoted = source[..word.span.start].ends_with(|c: char| !c.is_whitespace());
    own == copy && !is_quoted && alignment.source.len() > 1 && is_ordinary()
}
