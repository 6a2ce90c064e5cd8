//! Finds a word that the model has written twice in a row, as in `suchen und suchen` and `Gesamtgesamt`.

use crate::WarningCode::DoubtfulWord;
use crate::check::rule::Rule;
use crate::check::{Finding, Searched};
use crate::language::Language;

/// Shorter words are doubled rightly, as in `die die` and `nous nous`.
const SHORTEST: usize = 5;

pub struct Doubled;

impl Rule for Doubled {
    fn review(&self, sentence @ Searched { source, target, alignment, .. }: &Searched) -> Vec<Finding> {
        let words = Vec::from_iter(alignment.target.iter().map(|word| target[word.span].to_lowercase()));
        let Some(nth) = doubled(&words, sentence.target_language, SHORTEST) else { return Vec::new() };
        let read = alignment
            .source
            .iter()
            .map(|word| sentence.source_language.stem(&source[word.span].to_lowercase()).into_owned());
        let read = Vec::from_iter(read);
        let is_in_source = read
            .iter()
            .enumerate()
            .any(|(at, word)| sentence.source_language.is_content_word(word) && read[..at].contains(word));
        let word = &alignment.target[nth];
        let begins_clause = target[..word.span.start].trim_end().ends_with(['.', ':', ';', '?', '!']);
        if is_in_source || begins_clause || word.is_term || word.span.end <= sentence.prefix.len() {
            return Vec::new();
        }
        let message = format!("`{:.80}` is doubled", &target[word.span]);
        vec![Finding::new(DoubtfulWord, message).in_target(word.span).harming(word.span.len())]
    }
}

/// The first word that repeats itself or its neighbour. Only a short word such as `and` may stand between the two.
fn doubled(words: &[String], language: &dyn Language, shortest: usize) -> Option<usize> {
    let is_long = |word: &str| {
        word.chars().count() >= shortest
            && word.chars().all(char::is_alphabetic)
            && language.is_content_word(word)
    };
    (0..words.len()).find(|&nth| {
        let (word, before) = (&words[nth], |distance: usize| nth.checked_sub(distance).map(|at| &words[at]));
        let repeats_itself = word
            .split_at_checked(word.len() / 2)
            .is_some_and(|(first, second)| first == second && is_long(first));
        let repeats_neighbour = before(1) == Some(word)
            || before(2) == Some(word) && before(1).is_some_and(|own| own == language.and());
        repeats_itself || repeats_neighbour && is_long(word)
    })
}
