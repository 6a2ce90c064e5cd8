//! A memory's ETM inside the search. It scores each word when it is complete, with the search's own alignment.

use std::ops::Range;
use std::sync::Arc;

use crate::Result;
use crate::etm::WordByWord;
use crate::search::{WordScorer, Written};
use crate::subwords::Vocabulary;
use crate::text::span::{Source, Span};
use crate::translator::attempt::Attempt;

#[derive(Debug)]
struct EtmScorer {
    sentence: WordByWord,
    /// The pieces of a near match know more than the ETM, so it counts for less beside them.
    scale: f32,
    least_link: f32,
    /// The source positions of each source word, and whether it is part of a term or of kept text.
    words: Vec<(Range<usize>, bool)>,
}

/// The scorer of the first memory that has an ETM. `positions` gives the source tokens of some bytes.
pub fn of(
    attempt: &Attempt,
    positions: impl Fn(Span<Source>) -> Range<usize>,
) -> Result<Option<Arc<dyn WordScorer>>> {
    let Some(etm) = attempt.plan.request.memories.iter().find_map(|memory| memory.etm.as_ref()) else {
        return Ok(None);
    };
    let (scored, spans) = WordByWord::new(etm, attempt.source())?;
    let best = attempt.examples().and_then(|examples| examples.pairs.first());
    let is_given = |span| attempt.terms.iter().any(|term| term.span.overlaps(span));
    Ok(Some(Arc::new(EtmScorer {
        sentence: scored,
        least_link: attempt.profile().memory.least_link,
        scale: (1.0 - best.map_or(0.0, |best| best.similarity(attempt.source()))).powi(2),
        words: spans.into_iter().map(Span::from).map(|span| (positions(span), is_given(span))).collect(),
    })))
}

impl EtmScorer {
    /// The source word on which the EAM and the attention together put most of a word's tokens.
    fn link(&self, word: &[Written]) -> Option<usize> {
        let weight = |(positions, _): &(Range<usize>, _)| {
            let rows = word.iter().flat_map(|token| [token.foreseen, token.attention]);
            rows.flat_map(|row| &row[positions.clone()]).sum::<f32>() / (2 * word.len()) as f32
        };
        let weights = Vec::from_iter(self.words.iter().map(weight));
        (0..weights.len())
            .max_by(|&a, &b| weights[a].total_cmp(&weights[b]))
            .filter(|_| weights.iter().sum::<f32>() >= self.least_link)
    }
}

impl WordScorer for EtmScorer {
    fn score(&self, vocabulary: &Vocabulary, hypothesis: &[Written]) -> f32 {
        let mut words =
            hypothesis.chunk_by(|a, b| vocabulary.are_one_word(a.token, b.token)).rev().map(|word| {
                let bytes = vocabulary.spell(&Vec::from_iter(word.iter().map(|written| written.token)));
                (String::from_utf8_lossy(bytes.trim_ascii()).into_owned(), self.link(word))
            });
        // The Editor writes terms, and the model has only stand-ins for some.
        let Some((word, link)) =
            words.next().filter(|(word, link)| !word.is_empty() && link.is_none_or(|nth| !self.words[nth].1))
        else {
            return 0.0;
        };
        let previous = words.find(|(word, link)| !word.is_empty() && link.is_some());
        self.scale
            * self.sentence.score(previous.as_ref().map(|(word, link)| (&**word, *link)), (&word, link))
                as f32
    }
}
