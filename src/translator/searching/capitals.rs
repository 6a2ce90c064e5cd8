//! Text in capitals or in Title Case. A model has seen little of it, so it reads each word in its usual case.

use std::ops::Range;

use crate::align::links::bare_words;
use crate::check::may_be_name;
use crate::language::Language;
use crate::language::letters::capitalised;
use crate::subwords::Subwords;
use crate::text::span::{Source, Span, overlap};

/// A shorter word in capitals, among others that are not, is taken for an acronym.
const SHORTEST_LONE_WORD: usize = 4;

#[derive(Default)]
pub struct Capitals {
    /// Words of the sentence, in order, with what the model reads for them.
    pub in_normal_case: Vec<(Range<usize>, String)>,
    /// The stretches whose translation is to be in capitals again.
    pub stretches: Vec<Span<Source>>,
    /// Whether that is the whole sentence.
    pub is_whole: bool,
}

fn is_in_capitals(word: &str) -> bool {
    word.chars().all(char::is_uppercase)
}

impl Capitals {
    pub fn find(text: &str, kept: &[Range<usize>], reader: &Subwords, language: &dyn Language) -> Self {
        let is_prose = |word: &Range<usize>| {
            text[word.clone()].chars().all(char::is_alphabetic)
                && kept.iter().all(|kept| !overlap(kept, word))
        };
        let words = Vec::from_iter(bare_words(text).into_iter().filter(is_prose));
        let Some(first) = words.first() else { return Self::default() };
        let usual = |span: &Range<usize>| {
            let usual = usual_case(text, span, reader);
            (span.clone(), if span == first { capitalised(&usual) } else { usual })
        };
        if language.has_title_case() && is_title(text, &words) {
            let later = words[1..].iter().filter(|word| !is_in_capitals(&text[(*word).clone()]));
            return Self { in_normal_case: later.map(usual).collect(), ..Self::default() };
        }
        // Among words without case, a word in capitals is a name or a keyword, which stays as it is.
        if !language.has_capitals() {
            return Self::default();
        }
        let mut found = Self::default();
        let is_capital = |word: &Range<usize>| is_in_capitals(&text[word.clone()]);
        for run in words.split(|word| !is_capital(word)).filter(|run| !run.is_empty()) {
            let is_whole = run.len() == words.len();
            let is_ordinary = |word: &&Range<usize>| {
                let own = &text[(*word).clone()];
                let (lower, upper) = (reader.rarity(&own.to_lowercase()), reader.rarity(own));
                let is_long = own.chars().count() >= SHORTEST_LONE_WORD;
                match is_whole || run.len() > 2 {
                    true => lower < upper && (is_long || lower.0 == 1 && run.len() > 1),
                    false => {
                        is_long
                            && lower.0 == 1
                            && upper.0 > 1
                            && (*word == first || !may_be_name(text, word, language))
                    }
                }
            };
            if 2 * run.iter().filter(is_ordinary).count() >= run.len() {
                found.in_normal_case.extend(run.iter().map(usual));
                found.stretches.push(Span::new(run[0].start, run[run.len() - 1].end));
                found.is_whole = is_whole;
            }
        }
        found
    }
}

/// The case in which the model knows a word best. For an acronym that is its own.
fn usual_case(text: &str, span: &Range<usize>, reader: &Subwords) -> String {
    let (word, before) = (&text[span.clone()], &text[..span.start]);
    let lower = word.to_lowercase();
    // The `T` of `DON'T`.
    if before.strip_suffix(['\'', '’']).is_some_and(|before| before.ends_with(char::is_alphabetic)) {
        return lower;
    }
    let is_mixed = !is_in_capitals(word) && word.chars().skip(1).any(char::is_uppercase);
    let cases = [capitalised(&lower), lower].into_iter().filter(|_| !is_mixed);
    cases.chain([word.to_owned()]).min_by_key(|case| reader.rarity(case)).unwrap_or_default()
}

/// Whether all words but the short ones begin with a capital.
fn is_title(text: &str, words: &[Range<usize>]) -> bool {
    let words = || words.iter().map(|word| &text[word.clone()]);
    let is_capitalised = |word: &&str| word.starts_with(char::is_uppercase) && !is_in_capitals(word);
    words().filter(is_capitalised).count() >= 2
        && words().all(|word| word.starts_with(char::is_uppercase) || word.chars().count() <= 3)
        && !text.ends_with('.')
}
