//! Finds where the model has got round a ban by ending the word another way, as in `Streiz` for `Streik`. A real word
//! is no better a sign: `fromager` for `fromage`.
//!
//! The search learns of a ban only at the word's last token, when the synonyms have left the beam. A second search
//! that avoids the word's beginning still has them.

use super::plan::{Plan, Sentence};
use super::rendered::{Fault, Rendered};
use super::word_alignment::{TargetWord, WordAlignment};
use crate::WarningCode;
use crate::align::links::bare_words;

/// Fewer letters begin too many words.
const SHORTEST_BEGINNING: usize = 3;
/// In nats. A word that the model means to write, such as a compound, costs less.
const LEAST_COST: f32 = 3.0;

pub fn find(plan: &Plan, sentence: &Sentence, text: &str, alignment: &WordAlignment) -> Vec<Fault> {
    let is_evasion = |word: &&TargetWord| {
        let own = &text[word.span.clone()];
        !word.is_term
            && word.span.end > sentence.prefix.trim_start().len()
            && word.score < -LEAST_COST
            && plan.bans.has_word_that_begins_like(own, SHORTEST_BEGINNING)
    };
    let fault = |word: &TargetWord| {
        let message =
            format!("`{:.80}` seems to be a forbidden word with another ending", &text[word.span.clone()]);
        Fault::new(WarningCode::DoubtfulSynonym, message).in_target(word.span.clone())
    };
    alignment.target.iter().filter(is_evasion).map(fault).collect()
}

/// For each evasion, its shortest beginning that no other word of the translation has.
pub fn beginnings(found: &Rendered) -> Vec<String> {
    let evasions = found.faults.iter().filter(|fault| fault.code == WarningCode::DoubtfulSynonym);
    let evasions = Vec::from_iter(evasions.filter_map(|fault| fault.target.clone()));
    let others = bare_words(&found.text).into_iter().filter(|word| !evasions.contains(word));
    let others = Vec::from_iter(others.map(|word| found.text[word].to_lowercase()));
    let beginning = |word: String| {
        let mut ends = word.char_indices().skip(SHORTEST_BEGINNING).map(|(end, _)| end);
        let end = ends.find(|&end| !others.iter().any(|other| other.starts_with(&word[..end])));
        word[..end.unwrap_or(word.len())].to_owned()
    };
    evasions
        .iter()
        .filter_map(|span| found.text.get(span.clone()))
        .map(str::to_lowercase)
        .map(beginning)
        .collect()
}

/// A model that had to be driven from a word often takes one with another meaning, so the warning stays.
pub fn keep_in_doubt(first: &Rendered, second: &mut Rendered) {
    if first.has(WarningCode::DoubtfulSynonym) && !second.has(WarningCode::DoubtfulSynonym) {
        let message = "the model wanted a forbidden word, and what it wrote instead may mean something else";
        second.faults.push(Fault::new(WarningCode::DoubtfulSynonym, message));
    }
}
