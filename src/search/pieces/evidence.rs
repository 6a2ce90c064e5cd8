//! What speaks for and against a piece as the next token of a hypothesis.

use std::ops::Range;

use super::example::{Example, Piece, by_word, rivals, roots};
use crate::model::profile::{Following, PIECE_FEATURES};
use crate::search::model::{Row, Written};
use crate::subwords::Token;

pub struct Evidence {
    pub features: [f32; PIECE_FEATURES],
    pub is_doubted: bool,
    /// By how many nats the model likes the token less than in the example.
    pub fall: f32,
    /// How far its word translates source words that have changed.
    pub change: f32,
    /// The same for the word with which it may have to agree.
    pub head_change: f32,
    /// For the first token of a long word, how regularly the memory has it for the words that the model is at.
    pub usage: f32,
    /// Whether it is the first of its example, where any word has a capital.
    pub is_first: bool,
    /// Whether the sentence has a word left to translate that its example lacks.
    pub has_new_word: bool,
}

/// A longer n-gram says no more.
const LONGEST_CONTEXT: usize = 16;
/// In letters. A shorter word is mostly an article or a preposition, which goes with many source words.
const SHORTEST_OWN_WORD: usize = 4;

/// One hypothesis in one step. Alignments are by word of the sentence.
pub struct Step<'a> {
    examples: &'a [Example],
    familiarity: f32,
    hypothesis: &'a [Written<'a>],
    row: Row<'a>,
    /// As those of a [`Piece`].
    rivals: Vec<(Token, f32)>,
    foreseen: Vec<f32>,
    attention: Vec<f32>,
    covered: Vec<f32>,
    /// For each piece of each example, how many tokens before it are the hypothesis's last. The start counts as one.
    contexts: Vec<Vec<usize>>,
    longest_context: usize,
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn log_count(count: usize) -> f32 {
    (count as f32).ln_1p() / 2.0
}

impl<'a> Step<'a> {
    pub fn new(
        words: &[Range<usize>],
        examples: &'a [Example],
        familiarity: f32,
        hypothesis: &'a [Written],
        row: Row<'a>,
    ) -> Self {
        let on_words = |weights| by_word(weights, words.iter().cloned());
        let covered =
            words.iter().map(|word| hypothesis.iter().flat_map(|token| &token.attention[word.clone()]).sum());
        let context = |before: &[Piece]| {
            let own = hypothesis.iter().rev().map(|written| Some(written.token)).chain([None]);
            let other = before.iter().rev().map(|piece| Some(piece.own.token)).chain([None]);
            own.zip(other).take(LONGEST_CONTEXT).take_while(|(own, other)| own == other).count()
        };
        let contexts = examples.iter().map(|Example { pieces, .. }| {
            Vec::from_iter((0..pieces.len()).map(|nth| context(&pieces[..nth])))
        });
        let contexts = Vec::from_iter(contexts);
        Self {
            examples,
            familiarity,
            hypothesis,
            row,
            rivals: rivals(row),
            foreseen: roots(&on_words(row.foreseen())),
            attention: roots(&on_words(row.attention())),
            covered: covered.collect(),
            longest_context: contexts.iter().flatten().copied().max().unwrap_or(0),
            contexts,
        }
    }

    /// No piece is a candidate that its example has after one of the `terms`, until the hypothesis has that too.
    pub fn for_each_candidate(
        &self,
        profile: &Following,
        number: usize,
        terms: &[usize],
        visit: &mut impl FnMut(Token, &Evidence),
    ) {
        let (example, contexts, count) = (&self.examples[number], &self.contexts[number], self.covered.len());
        let new_words = || (0..count).filter(|&at| example.is_new[at]);
        let on_new = |roots: &[f32]| new_words().map(|at| roots[at] * roots[at]).sum::<f32>();
        let (foreseen_new, attention_new) = (on_new(&self.foreseen), on_new(&self.attention));
        let untranslated = |at: usize| (1.0 - 1.5 * self.covered[at]).max(0.0);
        let all_untranslated = (0..count).map(untranslated).sum::<f32>();
        let has_new_word = new_words().any(|at| untranslated(at) > 0.0);
        let longest_context = contexts.iter().copied().max().unwrap_or(0);
        let known_share = 1.0 - new_words().count() as f32 / count.max(1) as f32;
        let end_score = example.pieces.last().map_or(0.0, |end| self.row.score(end.own.token));
        for (nth, (piece, &context)) in example.pieces.iter().zip(contexts).enumerate() {
            let is_end = nth + 1 == example.pieces.len();
            if !piece.own.is_offered || !is_end && !piece.is_licensed(profile, context, &example.is_new) {
                continue;
            }
            let overlap = dot(&self.foreseen[..count], &piece.foreseen);
            let arrival = dot(&self.foreseen[..count], &piece.attention);
            let previous = nth.checked_sub(1).map(|before| &example.pieces[before]);
            let departure =
                previous.map_or(0.0, |previous| dot(&self.attention[..count], &previous.attention));
            let token = piece.own.token;
            let skips_term =
                terms.iter().any(|&at| piece.covered[at].min(1.0) * untranslated(at) > profile.most_skipped);
            if skips_term
                || context == 0
                    && !is_end
                    && overlap.max(arrival).max(departure / 2.0) < profile.least_overlap
            {
                continue;
            }
            let score = self.row.score(token).max(-20.0);
            let is_rival = |(token, root): &(Token, f32)| {
                Some(root * piece.rivals.iter().find(|(own, _)| own == token)?.1)
            };
            let surplus = |at: usize| (self.covered[at] - piece.covered[at]).clamp(0.0, 1.0);
            let last = self.hypothesis.last().map(|written| written.token);
            let written = self
                .hypothesis
                .windows(2)
                .filter(|pair| Some(pair[0].token) == last && pair[1].token == token)
                .count();
            let earlier =
                || example.pieces[..nth].iter().filter(|earlier| earlier.own.token == token).count();
            let on_words = |weight: &dyn Fn(usize) -> f32, ties: &[f32]| {
                (0..count).map(|at| weight(at) * ties[at]).sum::<f32>()
            };
            let foreseen = |at: usize| self.foreseen[at] * self.foreseen[at];
            let ties = &piece.ties;
            let support = on_words(&foreseen, &ties.of_stem);
            let begins_long_word = !piece.own.continues_word && ties.letters >= SHORTEST_OWN_WORD;
            let features = [
                // The n-gram that it completes.
                f32::from(context >= 1),
                f32::from(context >= 2),
                log_count(context),
                f32::from(context > nth),
                log_count(longest_context),
                log_count(self.longest_context),
                // The kind of token.
                f32::from(piece.own.continues_word),
                f32::from(piece.own.is_punctuation),
                f32::from(piece.own.is_copied),
                f32::from(is_end),
                f32::from(nth == 0),
                f32::from(self.hypothesis.is_empty()),
                log_count(ties.letters),
                log_count(piece.own.bytes),
                f32::from(context < piece.depth),
                // Whether its source words are unchanged.
                piece.change,
                piece.foreseen_change,
                piece.word_changes[0],
                piece.word_changes[1],
                piece.word_changes[2],
                piece.same_neighbours,
                piece.attention[count],
                piece.likely_change,
                piece.strongest_ties[0],
                piece.strongest_ties[1],
                // Whether the rest of the memory has its word for those of the sentence.
                ties.support(),
                ties.of_form.iter().copied().fold(0.0, f32::max),
                support,
                on_words(&foreseen, &ties.of_form),
                (0..count).map(|at| untranslated(at) * ties.of_stem[at]).fold(0.0, f32::max),
                // Whether the model is translating them now.
                overlap,
                arrival,
                departure,
                self.foreseen[count],
                piece.foreseen[count],
                foreseen_new,
                attention_new,
                // Whether the model sees the two steps alike.
                score / 10.0,
                score.exp(),
                piece.score.max(-20.0) / 10.0,
                (score - piece.score).clamp(-8.0, 8.0) / 4.0,
                self.row.best_score().exp(),
                end_score.max(-10.0) / 5.0,
                self.rivals.iter().filter_map(is_rival).sum(),
                // Whether it would repeat or skip a part of the source.
                (0..count).map(|at| piece.attention[at] * piece.attention[at] * surplus(at)).sum(),
                (0..count).map(|at| piece.covered[at].min(1.0) * untranslated(at)).sum::<f32>().ln_1p(),
                new_words().filter(|&at| at < piece.place).map(untranslated).sum::<f32>().ln_1p(),
                all_untranslated.ln_1p() / 2.0,
                f32::from(written > 0),
                f32::from(
                    self.hypothesis.iter().filter(|written| written.token == token).count() > earlier(),
                ),
                // How like the sentence the example and the memory are.
                example.likeness.similarity,
                f32::from(example.likeness.similarity >= 0.99),
                example.likeness.novelty.ln_1p(),
                log_count(number),
                log_count(count),
                known_share,
                example.kept_share,
                self.examples[0].likeness.similarity,
                self.familiarity,
            ];
            visit(
                token,
                &Evidence {
                    features,
                    is_doubted: example.is_doubted,
                    fall: (piece.score - score).max(0.0),
                    change: piece.word_changes[1],
                    head_change: piece.head_change,
                    usage: if begins_long_word { support } else { 0.0 },
                    is_first: nth == 0,
                    has_new_word,
                },
            );
        }
    }
}
