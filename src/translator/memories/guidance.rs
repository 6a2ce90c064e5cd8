//! From the examples of sentences to their pieces: the model reads each example once, by force.

use std::sync::Arc;

use super::adaptation::{Adapted, adapt, words_of_sentence};
use super::contrast::NearMatch;
use super::edits::Respelling;
use super::examples::Trust;
use crate::Result;
use crate::align::forced::{self, Forced};
use crate::model::eam::Side;
use crate::search::Model;
use crate::search::pieces::{Change, Example, Pieces, RIVALS, SourceWord};
use crate::text::span::shifted;
use crate::translator::attempt::Attempt;
use crate::translator::plan::Plan;
use crate::translator::searching::reading::read;

/// An example may have so many times the sentence's tokens, and a few more. The rest of a longer one is of no use.
const LONGEST_EXAMPLE: (usize, usize) = (3, 24);

/// What a memory brings to the search of one sentence.
#[derive(Clone, Default)]
pub struct Guidance {
    pub pieces: Option<Arc<Pieces>>,
    pub spellings: Vec<Respelling>,
    pub near_matches: Vec<NearMatch>,
}

/// `decoder` gives the alignments of [`Needs::foreseeing`](crate::search::Needs::foreseeing).
pub fn guidance(decoder: &mut impl Model, attempt: &Attempt) -> Result<Guidance> {
    let Some(examples) = attempt.examples() else { return Ok(Guidance::default()) };
    let (reading, direction) = (read(attempt)?, attempt.plan.direction);
    let words = words_of_sentence(attempt, &reading);
    let most =
        (LONGEST_EXAMPLE.0 * reading.encoded.tokens.len() + LONGEST_EXAMPLE.1).min(direction.longest_source);
    let (mut adapted, mut pairs, mut near_matches) = (Vec::new(), Vec::new(), Vec::new());
    for (number, pair) in examples.pairs.iter().enumerate() {
        let trust = Trust::after(&attempt.doubts, number);
        let example = adapt(attempt, &words, pair)?;
        near_matches.extend(NearMatch::new(
            attempt.plan,
            (attempt.source(), &words, &reading.encoded),
            (number, pair),
            &example,
        ));
        if trust != Trust::None
            && (1..=most).contains(&example.source.tokens.len())
            && example.target.len() <= (2 * most).min(direction.positions - 1)
        {
            pairs.push(example.forced(attempt.plan));
            adapted.push((example, pair.similarity(attempt.source()), trust));
        }
    }
    let (mut read, offset) = (Vec::new(), direction.pair.source_prefix.len());
    let mut terms = Vec::from_iter((0..words.len()).filter(|&at| words[at].imposed.is_some()));
    forced::for_each(decoder, &Vec::from_iter(&pairs), RIVALS, |nth, decoded| {
        let (Adapted { source, words: own, target, .. }, similarity, trust) = &adapted[nth];
        let own = own.iter().map(|(span, change)| SourceWord {
            positions: shifted(&source.covering(span), offset),
            change: *change,
        });
        let rows = Vec::from_iter((0..target.len()).map(|position| decoded.row(position, Side::Output)));
        let example =
            read.push_mut(Example::new(&Vec::from_iter(own), target, &rows, words.len(), *similarity));
        example.is_doubted = *trust == Trust::Doubted;
        let is_kept = |at: usize| adapted[nth].0.words.iter().any(|(_, change)| *change == Change::Kept(at));
        terms.extend(
            example.give_way(|at| words.get(at).is_some_and(|word| word.imposed.is_some()) && !is_kept(at)),
        );
    })?;
    let offset = offset + attempt.lead_in().map_or(0, |lead_in| lead_in.source.len());
    let positions = words.iter().map(|word| shifted(&reading.encoded.covering(&word.span), offset)).collect();
    Ok(Guidance {
        pieces: (!read.is_empty())
            .then(|| Arc::new(Pieces::new(positions, read, examples.familiarity, terms))),
        near_matches,
        spellings: adapted.into_iter().flat_map(|(example, ..)| example.spellings).collect(),
    })
}

impl Adapted {
    pub fn forced(&self, plan: &Plan) -> Forced {
        let target = Vec::from_iter(self.target[..self.target.len() - 1].iter().map(|own| own.token));
        plan.direction.forced(&self.source.tokens, &target)
    }
}
