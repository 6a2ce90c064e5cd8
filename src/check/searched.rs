//! What a rule reads of a sentence that the search has written. Its attention is rougher than the links of the EAM,
//! but needs no further pass of the model.

use std::ops::Range;

use super::forms::SHORTEST_PART;
use crate::language::Language;
use crate::language::analysis::Analyser;
use crate::language::hunspell::Speller;
use crate::model::profile::Review;
use crate::search::Bans;
use crate::subwords::Subwords;
use crate::text::span::{Source, Span, Target};
use crate::text::words::find_whole;

pub struct Searched<'a> {
    pub source: &'a str,
    pub target: &'a str,
    pub alignment: &'a WordAlignment,
    /// The model's own.
    pub thresholds: &'a Review,
    pub source_language: &'a dyn Language,
    pub target_language: &'a dyn Language,
    /// It knows which words of the source language are common.
    pub reader: &'a Subwords,
    /// That of the target language. It loads a dictionary.
    pub speller: &'a dyn Fn() -> Option<&'a Speller>,
    /// The translations of the fuzzy matches that the search has followed.
    pub examples: Vec<&'a str>,
    /// It loads a lexicon.
    pub analyser: &'a dyn Fn() -> Option<Analyser<'a>>,
    pub bans: &'a Bans,
    /// The start of the target that the request gives. What that says is the user's own business.
    pub prefix: &'a str,
    pub is_interface: bool,
    /// The interface strings that the model has read before it, in the target language.
    pub listed: &'a [String],
    /// Words of the source that it has read in another case.
    pub recased: &'a [(Range<usize>, String)],
    /// Whether the length limit has ended it.
    pub is_cut_off: bool,
    /// Where the terms and the kept text stand.
    pub terms: Vec<Span<Target>>,
    pub ties: Vec<Tie<'a>>,
    /// A mask or a stand-in that the model has written once more, where nothing takes its place.
    pub stray: Option<Span<Target>>,
}

impl Searched<'_> {
    pub fn is_teams_word(&self, word: &str) -> bool {
        self.examples
            .iter()
            .any(|example| find_whole(&example.to_lowercase(), &word.to_lowercase()).next().is_some())
    }

    /// Whether the target language has it, if there is a dictionary. None lists every compound.
    pub fn is_word(&self, word: &str) -> Option<bool> {
        let speller = (self.speller)()?;
        let is_part = |part: &str| part.len() > SHORTEST_PART && speller.is_word(part);
        let is_compound = || {
            let mut parts = word.char_indices().map(|(at, _)| word.split_at(at));
            // One letter may link the parts.
            parts.any(|(first, last)| {
                is_part(last)
                    && (is_part(first)
                        || is_part(&first[..first.floor_char_boundary(first.len().saturating_sub(1))]))
            })
        };
        Some(speller.is_word(word) || self.target_language.closes_compounds() && is_compound())
    }
}

/// A term that the search has imposed, and the most weight that an alignment of it gives its source.
pub struct Tie<'a> {
    pub text: &'a str,
    pub source: Span<Source>,
    pub target: Span<Target>,
    pub weight: f32,
}

pub struct SourceWord {
    pub span: Span<Source>,
    /// The attention that it has had from all target tokens.
    pub coverage: f32,
    /// Whether it is part of a term or of kept text.
    pub is_term: bool,
}

pub struct TargetWord {
    pub span: Span<Target>,
    /// The source word that it attends to most, and how much.
    pub source: Option<Span<Source>>,
    pub attention: f32,
    /// Only in a draft: for each source word, the most attention that one of its tokens gives it.
    pub shares: Vec<f32>,
    /// The sum of its tokens' scores.
    pub score: f32,
    pub is_term: bool,
}

/// Punctuation is left out on both sides.
pub struct WordAlignment {
    pub source: Vec<SourceWord>,
    pub target: Vec<TargetWord>,
}

impl WordAlignment {
    /// The words that are the model's own work, since no term or kept text has them.
    pub fn free_source(&self) -> impl Iterator<Item = &SourceWord> + Clone {
        self.source.iter().filter(|word| !word.is_term)
    }

    pub fn free_target(&self) -> impl Iterator<Item = &TargetWord> + Clone {
        self.target.iter().filter(|word| !word.is_term)
    }

    pub fn mark_term(&mut self, source: Span<Source>, target: Span<Target>) {
        self.source.iter_mut().for_each(|word| word.is_term |= word.span.overlaps(source));
        self.target.iter_mut().for_each(|word| word.is_term |= word.span.overlaps(target));
    }

    /// The word of a draft that attends most to some bytes of the source, and how much.
    pub fn translation_of(&self, source: Span<Source>) -> Option<(Span<Target>, f32)> {
        let shares =
            self.target.iter().map(|word| (word.span, self.share(word.span, |own| own.overlaps(source))));
        shares.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The most attention that a word at `span` of a draft gives to the `chosen` source words.
    pub fn share(&self, span: Span<Target>, chosen: impl Fn(Span<Source>) -> bool) -> f32 {
        let on_chosen = |word: &TargetWord| {
            let shares = word.shares.iter().zip(&self.source);
            shares.filter(|(_, source)| chosen(source.span)).map(|(share, _)| share).sum()
        };
        self.target.iter().filter(|word| word.span.overlaps(span)).map(on_chosen).fold(0.0, f32::max)
    }
}
