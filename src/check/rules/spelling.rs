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
        // One finding says all of a sentence that was copied.
        if has_copied_words(sentence) {
            return Vec::new();
        }
        let own = sentence.alignment.free_target().filter(|word| word.span.start >= sentence.prefix.len());
        own.filter_map(|word| finding(sentence, word)).collect()
    }
}

fn finding(sentence: &Searched, word: &TargetWord) -> Option<Finding> {
    let (source, text) = (sentence.source, &sentence.target[word.span]);
    // The first part of a compound has a form of its own.
    let begins_compound = sentence.target[word.span.end..].starts_with('-');
    if begins_compound || text.chars().count() < SHORTEST || !text.chars().skip(1).all(char::is_lowercase) {
        return None;
    }
    let lower = text.to_lowercase();
    let copied = sentence.alignment.source.iter().find(|own| source[own.span].to_lowercase() == lower);
    // The dictionary takes long to load, so it is asked only about a copy or a word that has cost the model something.
    let (fault, may_be_mended) = match copied {
        // For a rare word the model has nothing better, and would only write one that means something else.
        Some(own) if is_left_over(sentence, own, text) => {
            ("has stayed in the source language", sentence.reader.is_word(&lower))
        }
        None if word.score < -sentence.thresholds.least_guess_cost => ("seems to be no word", true),
        _ => return None,
    };
    let finding = Finding::new(DoubtfulWord, format!("`{text:.80}` {fault}")).in_target(word.span);
    (!sentence.is_teams_word(text) && sentence.is_word(text) == Some(false))
        .then(|| finding.harming(if may_be_mended { word.span.len() } else { 0 }))
}

/// Whether a copy of a word is no name, no quotation, and no loan that the model has given a noun's capital.
fn is_left_over(
    Searched { source, reader, alignment, .. }: &Searched,
    word: &SourceWord,
    copy: &str,
) -> bool {
    let (own, lower) = (&source[word.span], copy.to_lowercase());
    let is_ordinary = own == lower || word.span.start == 0 && reader.rarity(&lower) < reader.rarity(own);
    let is_quoted = source[..word.span.start].ends_with(|c: char| !c.is_whitespace());
    own == copy && is_ordinary && !is_quoted && alignment.source.len() > 1
}
