//! From the examples of sentences to their pieces: the model reads each example once, by force.

use std::sync::Arc;

use super::adaptation::{Adapted, Word, adapt, words_of_sentence};
use super::contrast::NearMatch;
use super::edits::Respelling;
use super::examples::Trust;
use super::ties::SentenceUsage;
use crate::Result;
use crate::align::forced::{self, Forced};
use crate::model::eam::Side;
use crate::search::Model;
use crate::search::pieces::{Example, Likeness, Pieces, RIVALS, SourceWord};
use crate::text::span::shifted;
use crate::translator::attempt::Attempt;
use crate::translator::plan::Plan;
use crate::translator::searching::reading::read;

/// An example may have so many times the sentence's tokens, and a few more. The rest of a longer one is of no use.
const LONGEST_EXAMPLE: (usize, usize) = (3, 24);

/// What a word is worth that is no content word, or that an example has already.
const DISCOUNT: f32 = 0.25;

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
    let mut novelty = Novelty::new(attempt, &words);
    for (number, pair) in examples.pairs.iter().enumerate() {
        let trust = Trust::after(&attempt.doubts, number);
        let example = adapt(attempt, &words, pair)?;
        near_matches.extend(NearMatch::new(
            attempt.plan,
            (attempt.source(), &words, &reading.encoded),
            (number, pair),
            &example,
        ));
        let likeness =
            Likeness { similarity: pair.similarity(attempt.source()), novelty: novelty.of(&example) };
        if trust != Trust::None
            && (number == 0 || likeness.is_worth_reading(&attempt.profile().memory))
            && (1..=most).contains(&example.source.tokens.len())
            && example.target.tokens.len() <= (2 * most).min(direction.positions - 1)
        {
            pairs.push(example.forced(attempt.plan));
            novelty.add(&example);
            adapted.push((example, pair, likeness, trust));
            // Beside one that has the very words of the sentence, others could only add words of their own.
            if trust == Trust::Full && pair.differs_by_final_marks(attempt.source()) {
                break;
            }
        }
    }
    let (mut read, offset) = (Vec::new(), direction.pair.source_prefix.len());
    let mut terms = Vec::from_iter((0..words.len()).filter(|&at| words[at].imposed.is_some()));
    let usage = SentenceUsage::new(&attempt.plan.recalled.snapshot, attempt.source(), &words);
    forced::for_each(decoder, &Vec::from_iter(&pairs), RIVALS, |nth, decoded| {
        let (own @ Adapted { source, target, .. }, pair, likeness, trust) = &adapted[nth];
        let sources = own.words.iter().map(|(span, change)| SourceWord {
            positions: shifted(&source.covering(span), offset),
            change: *change,
        });
        let rows =
            Vec::from_iter((0..target.tokens.len()).map(|position| decoded.row(position, Side::Output)));
        let (sources, ties) = (Vec::from_iter(sources), usage.ties(pair, own));
        let example =
            read.push_mut(Example::new(&sources, &target.tokens, ties, &rows, words.len(), *likeness));
        example.is_doubted = *trust == Trust::Doubted;
        terms.extend(
            example.give_way(|at| words.get(at).is_some_and(|word| word.imposed.is_some()) && !own.keeps(at)),
        );
    })?;
    let offset = offset + attempt.lead_in().map_or(0, |lead_in| lead_in.source.len());
    let positions = words.iter().map(|word| shifted(&reading.encoded.covering(&word.span), offset)).collect();
    Ok(Guidance {
        pieces: (!read.is_empty())
            .then(|| Arc::new(Pieces::new(positions, read, examples.familiarity, terms))),
        near_matches,
        spellings: adapted.into_iter().flat_map(|(example, ..)| example.target.spellings).collect(),
    })
}

/// What each word of a sentence is still worth, after the examples that have it.
struct Novelty(Vec<f32>);

impl Novelty {
    fn new(attempt: &Attempt, words: &[Word]) -> Self {
        let is_content = |word: &Word| {
            let text = attempt.source()[word.span.clone()].to_lowercase();
            text.starts_with(char::is_alphabetic) && attempt.plan.source_language.is_content_word(&text)
        };
        Self(words.iter().map(|word| if is_content(word) { 1.0 } else { DISCOUNT }).collect())
    }

    fn of(&self, example: &Adapted) -> f32 {
        self.0.iter().enumerate().filter(|&(at, _)| example.keeps(at)).map(|(_, worth)| worth).sum()
    }

    fn add(&mut self, example: &Adapted) {
        let kept = self.0.iter_mut().enumerate().filter(|&(at, _)| example.keeps(at));
        kept.for_each(|(_, worth)| *worth *= DISCOUNT);
    }
}

impl Adapted {
    pub fn forced(&self, plan: &Plan) -> Forced {
        let tokens = &self.target.tokens;
        let target = Vec::from_iter(tokens[..tokens.len() - 1].iter().map(|own| own.token));
        plan.direction.forced(&self.source.tokens, &target)
    }
}
