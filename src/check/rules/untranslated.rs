//! Finds text that has stayed in the source language.

use crate::WarningCode;
use crate::align::links::bare_words;
use crate::check::pair::{Pair, blanked};
use crate::check::rule::Rule;
use crate::check::{Finding, Searched, SourceWord};
use crate::text::identifiers::is_shortcut;
use crate::text::markup::Lifted;
use crate::text::placeholders::is_placeholder;
use crate::text::span::{Plain, Span, overlap};
use crate::text::words::joins;

const LONGEST_UNIT: usize = 3;

pub struct Untranslated;

impl Rule for Untranslated {
    fn check(&self, pair: &Pair) -> Vec<Finding> {
        let finding = || Finding::new(WarningCode::Untranslated, "the translation is the same as the source");
        Vec::from_iter((pair.terms.is_some() && is_copy(pair)).then(finding))
    }

    /// A copy that is so unlikely to be right that it is worth another search.
    fn review(&self, sentence: &Searched) -> Vec<Finding> {
        let is_copied =
            sentence.prefix.is_empty() && (has_copied_words(sentence) || has_copied_label(sentence));
        let finding = || Finding::new(WarningCode::Untranslated, "the model has copied the source");
        Vec::from_iter(is_copied.then(|| finding().harming(sentence.source.len())))
    }
}

/// Whether the translation is its source. A single word, or words with capitals, may be a name or serve in both languages.
pub fn is_copy(Pair { source, target, .. }: &Pair) -> bool {
    let prose = blanked(source.plain(), source.kept().iter().cloned());
    let tokens = prose.split_whitespace().map(|token| token.trim_matches(|c| ".,:;!?…\"'".contains(c)));
    let words = tokens
        .filter(|token| token.chars().count() > 1 && token.chars().all(|c| joins(c) && c.is_alphabetic()));
    source.plain().trim() == target.plain().trim()
        && words.skip(1).any(|word| word.chars().all(char::is_lowercase))
}

fn written<'a>(sentence: &Searched<'a>) -> impl Iterator<Item = &'a str> {
    sentence.alignment.free_target().map(|word| &sentence.target[word.span])
}

/// Whether the translation has the source's words in their order, and they are no name.
pub fn has_copied_words(sentence: &Searched) -> bool {
    let as_read = |word: &SourceWord| {
        let recased = sentence.recased.iter().find(|(span, _)| *span == word.span.range());
        recased.map_or(&sentence.source[word.span], |(_, read)| read)
    };
    let read = Vec::from_iter(sentence.alignment.free_source().map(as_read));
    let written = Vec::from_iter(written(sentence));
    let common = read.iter().filter(|word| word.len() > 1 && word.chars().all(char::is_lowercase));
    let copied = common.clone().filter(|word| written.contains(word)).count();
    let has_only_units = common.clone().all(|word| may_be_unit(sentence, word));
    copied > 0 && read == written && !has_only_units || copied >= 3 && 4 * copied >= 3 * common.count()
}

/// A short word beside a value mostly is, as in `%d min`.
fn may_be_unit(sentence: &Searched, word: &str) -> bool {
    let has_value = || {
        sentence.alignment.source.iter().any(|own| own.is_term) || sentence.source.contains(char::is_numeric)
    };
    word.len() <= LONGEST_UNIT && word.starts_with(char::is_lowercase) && has_value()
}

/// Whether an interface string has come out as it went in, with an ordinary word that the target language does not
/// have too. A capital says nothing here, so a name counts.
fn has_copied_label(sentence: &Searched) -> bool {
    let read = sentence.alignment.free_source().map(|word| &sentence.source[word.span]);
    if !sentence.is_interface
        || read.clone().map(str::to_lowercase).ne(written(sentence).map(str::to_lowercase))
    {
        return false;
    }
    let is_ordinary = |word: &&str| word.chars().count() > 1 && word.chars().skip(1).all(char::is_lowercase);
    read.filter(is_ordinary).any(|word| {
        let is_listed = || (sentence.analyser)().is_some_and(|analyser| analyser.knows(word));
        !(sentence.is_teams_word(word)
            || may_be_unit(sentence, word)
            || sentence.is_word(word) == Some(true)
            || is_listed())
    })
}

/// For an interface string that has stayed as it is because it looks like a path or an identifier.
pub fn unchanged_label(
    text: &Lifted,
    label: Span<Plain>,
    terms: &[Span<Plain>],
    target: &str,
) -> Option<Finding> {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let source = &text.plain()[label];
    let words = bare_words(source).into_iter().map(|word| Span::<Plain>::from(word).placed_at(label.start));
    let mut free = words.filter(|&word| terms.iter().all(|term| !term.overlaps(word)));
    let message =
        "the translation is the same as the source, which is right only for a name or a shared word";
    (letters(source) == letters(target) && free.any(|word| is_translatable(text, word)))
        .then(|| Finding::new(WarningCode::Untranslated, message))
}

/// In what was kept, such as `/File/Open`, a capital shows a word that people read. `GitHub` is one name.
fn is_translatable(text: &Lifted, word: Span<Plain>) -> bool {
    let own = &text.plain()[word];
    let is_read = text.kept().iter().find(|kept| overlap(kept, &word.range())).is_some_and(|kept| {
        let whole = &text.plain()[kept.clone()];
        own.contains(char::is_uppercase)
            && own.chars().skip(1).all(char::is_lowercase)
            && !(text.is_protected(kept) || is_placeholder(whole) || is_shortcut(whole))
    });
    is_read && own.chars().filter(|c| c.is_lowercase()).count() > 1
}
