//! The changes that give a sentence another form of address. They see to its capitals.

use std::collections::BTreeMap;
use std::ops::Range;

use super::sentence::Sentence;
use crate::language::letters::capitalised;

#[derive(Default)]
pub struct Changes {
    /// In lower case. An empty one is removed.
    words: BTreeMap<usize, String>,
    /// By the word that follows.
    gaps: BTreeMap<usize, String>,
    /// Pronouns whose verb has not been found, so that it may not agree.
    pub doubts: Vec<usize>,
}

impl Changes {
    pub fn set(&mut self, nth: usize, word: impl Into<String>) {
        self.words.insert(nth, word.into());
    }

    /// Takes a word out, with one of the spaces beside it.
    pub fn remove(&mut self, nth: usize) {
        self.set(nth, "");
    }

    /// Replaces what stands between a word and the one before it.
    pub fn join(&mut self, nth: usize, gap: &str) {
        self.gaps.insert(nth, gap.to_owned());
    }

    pub fn has(&self, nth: usize) -> bool {
        self.words.contains_key(&nth)
    }

    /// As edits of the sentence's bytes, in their order.
    pub fn edits(&self, sentence: &Sentence) -> Vec<(Range<usize>, String)> {
        let is_in_capitals = sentence.text.chars().filter(|c| c.is_uppercase()).count() > 1
            && sentence.free().all(|nth| !sentence.written(nth).contains(char::is_lowercase));
        let gaps = self.gaps_with_removals(sentence);
        let (mut edits, mut passes_capital) = (Vec::new(), false);
        for nth in 0..=sentence.count() {
            edits.extend(gaps.get(&nth).map(|gap| (sentence.gap_span(nth), gap.clone())));
            let has_capital = passes_capital || sentence.has_capital(nth) && sentence.begins_sentence(nth);
            let own = sentence.written(nth);
            let word = match self.words.get(&nth) {
                Some(word) if is_in_capitals => word.to_uppercase(),
                Some(word) if has_capital => capitalised(word),
                Some(word) => word.clone(),
                None if passes_capital && sentence.is_free(nth) => capitalised(own),
                None => own.to_owned(),
            };
            passes_capital = has_capital && word.is_empty();
            edits.push((sentence.span(nth), word));
        }
        edits.retain(|(span, new)| sentence.text[span.clone()] != *new);
        edits
    }

    fn gaps_with_removals(&self, sentence: &Sentence) -> BTreeMap<usize, String> {
        let mut gaps = self.gaps.clone();
        for (&nth, _) in self.words.iter().filter(|(_, word)| word.is_empty()) {
            let is_spare = |own: &usize| {
                (1..sentence.count()).contains(own)
                    && [" ", "-", "'", "’"].contains(&sentence.gap(*own))
                    && !gaps.contains_key(own)
            };
            if let Some(spare) = [nth + 1, nth].into_iter().find(is_spare) {
                gaps.insert(spare, String::new());
            }
        }
        gaps
    }
}
