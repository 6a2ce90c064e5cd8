//! The fuzzy matches of a sentence, as plain text.

use std::ops::Range;

use crate::language::Language;
use crate::memory;
use crate::text::{placeholders, sentences};

#[derive(Debug, Default)]
pub struct Examples {
    /// The best match first.
    pub pairs: Vec<Pair>,
    /// The share of the sentence's words and word pairs that the nearest units have.
    pub familiarity: f32,
}

/// How far an example is followed.
#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    Full,
    Doubted,
    None,
}

impl Trust {
    /// It falls each time that the example's number is among the `doubts`.
    pub fn after(doubts: &[usize], example: usize) -> Self {
        match doubts.iter().filter(|&&doubted| doubted == example).count() {
            0 => Self::Full,
            1 => Self::Doubted,
            _ => Self::None,
        }
    }
}

/// A unit, or one sentence of it, without markup and accelerators.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    pub source: String,
    pub target: String,
    /// The bytes of the source that a translation keeps as they are.
    pub kept: Vec<Range<usize>>,
}

impl Pair {
    /// Its sentences if both sides have the same number, and else itself.
    pub fn sentences(self, languages: [&dyn Language; 2]) -> Vec<Self> {
        let [sources, targets] = [(&self.source, languages[0]), (&self.target, languages[1])]
            .map(|(text, language)| sentences::split(text, language));
        if sources.len() != targets.len() {
            return vec![self];
        }
        let part = |(source, target): (Range<usize>, Range<usize>)| {
            let inside = self.kept.iter().filter(|kept| source.start <= kept.start && kept.end <= source.end);
            Self {
                kept: inside.map(|kept| kept.start - source.start..kept.end - source.start).collect(),
                source: self.source[source].to_owned(),
                target: self.target[target].to_owned(),
            }
        };
        sources.into_iter().zip(targets).map(part).collect()
    }

    /// Whether its target takes the arguments in another order, as `%2$s … %1$s` does.
    pub fn reorders_arguments(&self) -> bool {
        let found = placeholders::find(&self.target).unwrap_or_default();
        !found.into_iter().filter_map(|span| placeholders::without_number(&self.target[span]).0).is_sorted()
    }

    /// As `Search` does from `Search…`.
    pub fn differs_by_final_marks(&self, sentence: &str) -> bool {
        let words = |text| str::trim_end_matches(text, ['.', '…', ':', '!', ' ']);
        words(&self.source) == words(sentence)
    }

    /// From 0 to 1.
    pub fn similarity(&self, sentence: &str) -> f32 {
        f32::from(memory::score(&self.source, sentence)) / 100.0
    }
}
