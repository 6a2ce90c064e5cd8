//! A translation as words, by their numbers. A number past either end gives an empty word.

use std::ops::Range;

use super::cues::{Cue, Cues};
use crate::language::dictionary::{Dictionary, folded};
use crate::language::grammar::Gender;
use crate::language::word_list::WordList;

/// Inside a word, these do not end it.
const ACCELERATORS: [char; 2] = ['_', '&'];
const CLAUSE_MARKS: [char; 8] = [',', ';', '(', ')', '–', '—', '[', ']'];
const SENTENCE_MARKS: [char; 6] = ['.', '!', '?', ':', '…', '\n'];
const OPENING_QUOTES: [&str; 6] = [" \"", " '", "„", "«", "»", " “"];

/// What some bytes of a translation are known to be. No form of address is looked for in them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Given {
    /// Text such as a placeholder, which counts as one word.
    Kept,
    /// A term.
    Noun(Option<Gender>),
}

struct Word {
    span: Range<usize>,
    folded: String,
    given: Option<Given>,
    cue: Option<Cue>,
}

pub struct Sentence<'a> {
    pub text: &'a str,
    pub source: &'a Cues,
    pub dictionary: Dictionary<'a>,
    words: Vec<Word>,
}

impl<'a> Sentence<'a> {
    /// Hyphens and apostrophes part its words.
    pub fn new(
        text: &'a str,
        given: &[(Range<usize>, Given)],
        source: &'a Cues,
        dictionary: Dictionary<'a>,
    ) -> Self {
        let mut given = given.to_vec();
        given.sort_by_key(|(span, _)| span.start);
        let (mut given, mut words, mut at) = (given.into_iter().peekable(), Vec::new(), 0);
        while let Some(first) = text[at..].chars().next() {
            while given.next_if(|(span, _)| span.end <= at).is_some() {}
            let here = given.peek().filter(|(span, _)| span.start <= at);
            let (end, folded) = match here {
                Some((span, Given::Kept)) => (span.end, "_".to_owned()),
                _ if first.is_alphanumeric() => {
                    let length = text[at..]
                        .find(|c: char| !c.is_alphanumeric() && !ACCELERATORS.contains(&c))
                        .unwrap_or(text.len() - at);
                    (at + length, folded(&text[at..at + length]))
                }
                _ => {
                    at += first.len_utf8();
                    continue;
                }
            };
            words.push(Word { span: at..end, folded, given: here.map(|(_, given)| *given), cue: None });
            at = end;
        }
        Self { text, source, dictionary, words }
    }

    /// Gives words the cues of the source words that they translate. `links` has some of them, in their order.
    pub fn link(&mut self, links: &[(String, Option<Cue>)]) {
        /// So many links may stand for words that have been replaced since.
        const MOST_SKIPPED: usize = 4;
        let parts = links.iter().flat_map(|(word, cue)| {
            word.split(|c: char| !c.is_alphanumeric()).map(|part| (folded(part), *cue))
        });
        let parts = Vec::from_iter(parts.filter(|(part, _)| !part.is_empty()));
        let mut next = 0;
        for word in &mut self.words {
            let mut near = parts[next..].iter().take(MOST_SKIPPED + 1);
            if let Some(skipped) = near.position(|(part, _)| *part == word.folded) {
                word.cue = parts[next + skipped].1;
                next += skipped + 1;
            }
        }
    }

    pub fn count(&self) -> usize {
        self.words.len()
    }

    /// The words that may show a form of address.
    pub fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.count()).filter(|&nth| self.is_free(nth))
    }

    pub fn is_free(&self, nth: usize) -> bool {
        self.words.get(nth).is_some_and(|word| word.given.is_none())
    }

    pub fn given(&self, nth: usize) -> Option<Given> {
        self.words.get(nth)?.given
    }

    pub fn cue(&self, nth: usize) -> Option<Cue> {
        self.words.get(nth)?.cue
    }

    pub fn span(&self, nth: usize) -> Range<usize> {
        self.words.get(nth).map_or(self.text.len()..self.text.len(), |word| word.span.clone())
    }

    /// In lower case.
    pub fn word(&self, nth: usize) -> &str {
        self.words.get(nth).map_or("", |word| &word.folded)
    }

    pub fn written(&self, nth: usize) -> &'a str {
        &self.text[self.span(nth)]
    }

    pub fn is(&self, nth: usize, list: WordList) -> bool {
        list.contains(self.word(nth))
    }

    pub fn has_capital(&self, nth: usize) -> bool {
        self.written(nth).starts_with(char::is_uppercase)
    }

    /// Whether it has a capital that its place does not explain.
    pub fn looks_like_name(&self, nth: usize) -> bool {
        self.has_capital(nth) && !self.begins_sentence(nth) && self.text.contains(char::is_lowercase)
    }

    /// The bytes between a word and the one before it.
    pub fn gap_span(&self, nth: usize) -> Range<usize> {
        nth.checked_sub(1).map_or(0, |before| self.span(before).end)..self.span(nth).start
    }

    pub fn gap(&self, nth: usize) -> &'a str {
        &self.text[self.gap_span(nth)]
    }

    pub fn follows_hyphen(&self, nth: usize) -> bool {
        nth > 0 && nth < self.count() && self.gap(nth) == "-"
    }

    /// A quotation counts as one, and so does what follows a colon or a bullet.
    pub fn begins_sentence(&self, nth: usize) -> bool {
        let gap = self.gap(nth);
        let is_stop = gap.contains(SENTENCE_MARKS) && gap.contains(char::is_whitespace);
        let is_opened = OPENING_QUOTES.iter().any(|quote| gap.trim_end().ends_with(quote));
        let follows_mark = nth == 1 && !self.word(0).contains(char::is_alphabetic);
        nth == 0 || gap.contains(':') || self.has_capital(nth) && (is_stop || is_opened || follows_mark)
    }

    /// The end of the text counts too.
    pub fn begins_clause(&self, nth: usize) -> bool {
        let gap = self.gap(nth);
        nth >= self.count()
            || self.begins_sentence(nth)
            || gap.contains(CLAUSE_MARKS)
            || [" - ", " -- ", " / "].contains(&gap)
    }

    /// The word before, unless punctuation parts the two.
    pub fn before(&self, nth: usize) -> &str {
        if self.begins_clause(nth) { "" } else { self.word(nth - 1) }
    }

    pub fn after(&self, nth: usize) -> &str {
        if self.begins_clause(nth + 1) { "" } else { self.word(nth + 1) }
    }

    /// The words between the punctuation on either side. It goes on through a quotation, which is mostly a name.
    pub fn clause(&self, nth: usize) -> Range<usize> {
        let is_end = |&own: &usize| {
            let is_quoted = self.gap(own).chars().all(|c| c.is_whitespace() || "\"'„“«»".contains(c));
            own >= self.count() || self.begins_clause(own) && !is_quoted
        };
        let start = (0..=nth).rfind(|&own| self.begins_clause(own)).unwrap_or(0);
        start..(nth + 1..=self.count()).find(is_end).unwrap_or(nth + 1)
    }

    /// The first word from the `nth` on that is not listed, or else the first of the next clause.
    pub fn skipping(&self, list: WordList, nth: usize) -> usize {
        (nth..).find(|&own| self.begins_clause(own) || !self.is(own, list)).unwrap_or(nth)
    }

    /// The first of the listed words that stand right before the `nth`, or else that one.
    pub fn back_over(&self, list: WordList, nth: usize) -> usize {
        (0..=nth).rfind(|&own| !list.contains(self.before(own))).unwrap_or(0)
    }

    /// The word that a copula at or soon after a `verb` says of its subject, as in `vous êtes prêts`.
    pub fn predicative(&self, verb: usize, copulas: WordList, adverbs: WordList) -> Option<usize> {
        const MOST_WORDS: usize = 4;
        let copula = (verb..self.clause(verb).end).take(MOST_WORDS).find(|&own| self.is(own, copulas))?;
        Some(self.skipping(adverbs, copula + 1)).filter(|&own| self.is_free(own) && !self.begins_clause(own))
    }

    pub fn is_in_question(&self, nth: usize) -> bool {
        let rest = &self.text[self.span(nth).end..];
        let mut ends = rest.match_indices(['.', '!', '?']);
        ends.find(|(at, _)| !rest[at + 1..].starts_with(char::is_alphanumeric))
            .is_some_and(|end| end.1 == "?")
    }
}
