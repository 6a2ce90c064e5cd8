//! Finds an acronym or a name that the model has changed by guessing. One that it is sure of is a translation, as
//! `ONU` is of `UN`.

use std::ops::{Range, RangeInclusive};

use crate::WarningCode::NameMismatch;
use crate::check::rule::Rule;
use crate::check::{Finding, Searched, SourceWord};
use crate::language::Language;

/// A misspelt name still has so many of its first letters.
const SHARED_LETTERS: usize = 3;
/// A shorter or longer word in capitals is mostly stressed, as `NEW` and `ENTIRE` are.
const LETTERS_OF_NAME: RangeInclusive<usize> = 4..=5;

pub struct Names;

impl Rule for Names {
    fn review(&self, sentence: &Searched) -> Vec<Finding> {
        let changed = sentence
            .alignment
            .free_source()
            .filter(|word| sentence.prefix.is_empty() && is_changed(sentence, word));
        let finding = |&SourceWord { span, .. }: &SourceWord| {
            let message = format!("the name `{:.80}` is missing", &sentence.source[span]);
            Finding::new(NameMismatch, message).in_source(span).harming(2 * span.len())
        };
        changed.map(finding).collect()
    }
}

/// Whether an ordinary word in capitals is rather a name than stressed: a short noun, as in `FUSE bindings`.
pub fn may_be_name(text: &str, word: &Range<usize>, language: &dyn Language) -> bool {
    let own = &text[word.clone()];
    let is_verb =
        language.syntax().is_none_or(|syntax| syntax.usage(&text.to_ascii_lowercase(), word.clone()).is_verb);
    let is_negation = language
        .fact_words()
        .is_some_and(|words| [&words.negators, &words.negatives].iter().any(|all| all.is_in(own)));
    LETTERS_OF_NAME.contains(&own.len()) && language.is_content_word(own) && !is_verb && !is_negation
}

fn is_changed(sentence: &Searched, word: &SourceWord) -> bool {
    let (source, name) = (sentence.source, &sentence.source[word.span]);
    if !name.starts_with(char::is_uppercase)
        || sentence.recased.iter().any(|(span, _)| *span == word.span.range())
    {
        return false;
    }
    // The `s` of `CPUs` is English.
    let stem = name.strip_suffix('s').unwrap_or(name);
    let is_acronym = stem.chars().filter(|c| c.is_uppercase()).count() > 1;
    let is_inside = source[..word.span.start].trim_end().ends_with(|c: char| c.is_lowercase() || c == ',');
    if !(is_acronym || is_inside && !sentence.source_language.looks_like_noun(name))
        || sentence.target.to_lowercase().contains(&stem.to_lowercase())
            && (!is_acronym || sentence.target.contains(stem))
    {
        return false;
    }
    let mut written = sentence.alignment.free_target().filter(|own| own.source == Some(word.span));
    let is_guess = |score: f32| score < -sentence.thresholds.least_guess_cost;
    if is_acronym {
        if sentence.reader.is_word(&name.to_lowercase())
            && !may_be_name(source, &word.span.range(), sentence.source_language)
        {
            return false;
        }
        return written
            .map(|own| own.score)
            .reduce(f32::max)
            .map_or(word.coverage < sentence.thresholds.least_coverage, is_guess);
    }
    written.any(|own| {
        let text = &sentence.target[own.span];
        let is_alike = text.chars().take(SHARED_LETTERS).eq(name.chars().take(SHARED_LETTERS));
        is_alike && is_guess(own.score) && sentence.is_word(text) == Some(false)
    })
}
