//! A unit of the memory as the model has read it, put in terms of the words of the sentence at hand.

use std::ops::Range;

use super::ties::Ties;
use crate::model::profile::Following;
use crate::search::model::Row;
use crate::subwords::Token;

/// How many of the model's best tokens show whether two steps are alike.
pub const RIVALS: usize = 5;
/// A longer token may be a part of a compound, which can follow other parts than its example's.
const LONGEST_ENDING: usize = 3;
/// So many words after a determiner may be its adjectives and its noun.
const LONGEST_PHRASE: usize = 3;

/// What has become of an example's source word in the sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// It is this word of the sentence.
    Kept(usize),
    /// This word stands in its place.
    Replaced(usize),
    Deleted,
}

/// A word of an example's source.
pub struct SourceWord {
    pub positions: Range<usize>,
    pub change: Change,
}

/// A token of an example's target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TargetToken {
    pub token: Token,
    /// A placeholder that the sentence lacks is not.
    pub is_offered: bool,
    pub continues_word: bool,
    pub bytes: usize,
    pub is_punctuation: bool,
    pub begins_noun: bool,
    pub is_forbidden: bool,
    /// Whether it has been copied from the sentence, in place of a word that the translator had copied.
    pub is_copied: bool,
}

/// A target token with all that the model made of it. Alignments are by word of the sentence.
#[derive(Debug, PartialEq)]
pub(super) struct Piece {
    pub own: TargetToken,
    pub ties: Ties,
    /// How many tokens of its word come before it.
    pub depth: usize,
    pub score: f32,
    /// The model's best tokens in its place, with the roots of their probabilities.
    pub rivals: Vec<(Token, f32)>,
    /// The roots of the weights, for Bhattacharyya's overlap. The last is for all that is no text.
    pub foreseen: Vec<f32>,
    pub attention: Vec<f32>,
    /// The attention of all tokens before it.
    pub covered: Vec<f32>,
    /// The shares of its two alignments that are on words which the sentence lacks.
    pub foreseen_change: f32,
    pub change: f32,
    /// The probability that it translates such a word, by its attention and its ties.
    pub likely_change: f32,
    /// Its strongest ties to a source word that the sentence has, and to one that it lacks.
    pub strongest_ties: [f32; 2],
    /// The mean of that probability over the tokens of the word before, its own word and the word after.
    pub word_changes: [f32; 3],
    /// The same for the word with which it would agree as a determiner: the next, or a noun soon after.
    pub head_change: f32,
    /// How far the neighbours of its source words are the same in the sentence.
    pub same_neighbours: f32,
    /// The word of the sentence that it translates most, or the number of words.
    pub place: usize,
}

impl Piece {
    /// Whether the sentence has a source for its word, and an ending has its own stem. `context` is how many tokens
    /// before it the hypothesis has too, and `is_new` which words of the sentence its example lacks.
    pub fn is_licensed(&self, profile: &Following, context: usize, is_new: &[bool]) -> bool {
        let is_usual_for = |at: usize| is_new[at] && self.ties.of_stem[at] >= profile.least_support;
        let has_source = self.word_changes[1] <= profile.most_change || (0..is_new.len()).any(is_usual_for);
        let is_stray_ending = self.depth > 0 && context == 0 && self.own.bytes <= LONGEST_ENDING;
        has_source && !is_stray_ending
    }
}

/// What an example is to a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Likeness {
    /// Its match score, from 0 to 1.
    pub similarity: f32,
    /// About how many content words of the sentence it is the first to have.
    pub novelty: f32,
}

impl Likeness {
    pub fn is_worth_reading(self, profile: &Following) -> bool {
        self.novelty + self.similarity >= profile.least_worth
    }
}

#[derive(Debug, PartialEq)]
pub struct Example {
    /// The last is the end.
    pub(super) pieces: Vec<Piece>,
    /// For each word of the sentence, whether the example lacks it.
    pub(super) is_new: Vec<bool>,
    /// The share of its words that the sentence has.
    pub(super) kept_share: f32,
    pub(super) likeness: Likeness,
    /// Whether a translation has followed it too far before, or a term has changed what its words agree with.
    pub is_doubted: bool,
}

/// The weight on each word, and last what is left.
pub(super) fn by_word(weights: &[f32], words: impl Iterator<Item = Range<usize>>) -> Vec<f32> {
    let mut sums = Vec::from_iter(words.map(|positions| weights[positions].iter().sum::<f32>()));
    sums.push((1.0 - sums.iter().sum::<f32>()).max(0.0));
    sums
}

pub(super) fn rivals(row: Row) -> Vec<(Token, f32)> {
    row.top().take(RIVALS).map(|(token, score)| (token, (score / 2.0).exp())).collect()
}

pub(super) fn roots(weights: &[f32]) -> Vec<f32> {
    weights.iter().map(|weight| weight.max(0.0).sqrt()).collect()
}

/// Gives each piece what holds for its word and for the words around that.
fn pool_by_word(pieces: &mut [Piece]) {
    let mut words = Vec::from_iter(pieces.chunk_by_mut(|_, next| next.own.continues_word));
    let mean = |word: &[Piece]| word.iter().map(|piece| piece.likely_change).sum::<f32>() / word.len() as f32;
    let changes = Vec::from_iter(words.iter().map(|word| mean(word)));
    let change = |nth: usize| changes.get(nth).copied().unwrap_or(0.0);
    for nth in 0..words.len() {
        let noun = (nth + 1..words.len()).take(LONGEST_PHRASE).find(|&at| words[at][0].own.begins_noun);
        for (depth, piece) in words[nth].iter_mut().enumerate() {
            piece.depth = depth;
            piece.word_changes = [nth.wrapping_sub(1), nth, nth + 1].map(change);
            piece.head_change = change(nth + 1).max(noun.map_or(0.0, change));
        }
    }
}

impl Example {
    /// `rows` has the forced row that writes each of the `tokens`. The sentence has `count` words.
    pub fn new(
        source: &[SourceWord],
        tokens: &[TargetToken],
        ties: Vec<Ties>,
        rows: &[Row],
        count: usize,
        likeness: Likeness,
    ) -> Self {
        let kept = |nth: usize| {
            source.get(nth).and_then(|word| if let Change::Kept(at) = word.change { Some(at) } else { None })
        };
        let mut is_new = vec![true; count];
        (0..source.len()).filter_map(kept).for_each(|at| is_new[at] = false);
        let same_neighbours = Vec::from_iter((0..source.len()).map(|nth| {
            let Some(at) = kept(nth) else { return 0.0 };
            let before = if nth == 0 { at == 0 } else { kept(nth - 1).map(|before| before + 1) == Some(at) };
            let after = if nth + 1 == source.len() { at + 1 == count } else { kept(nth + 1) == Some(at + 1) };
            f32::from(u8::from(before) + u8::from(after)) / 2.0
        }));
        let on_source = |weights: &[f32]| by_word(weights, source.iter().map(|word| word.positions.clone()));
        let on_sentence = |weights: &[f32]| {
            let mut moved = vec![0.0; count + 1];
            moved[count] = weights[source.len()];
            for (word, weight) in source.iter().zip(weights) {
                if let Change::Kept(at) | Change::Replaced(at) = word.change {
                    moved[at] += weight;
                }
            }
            moved
        };
        let mean = |weights: &[f32], value: &dyn Fn(usize) -> f32| {
            (0..source.len()).map(|nth| weights[nth] * value(nth)).sum::<f32>()
                / (1.1 - weights[source.len()])
        };
        let is_changed = |nth: usize| f32::from(kept(nth).is_none());
        let (mut pieces, mut covered) = (Vec::new(), vec![0.0; count]);
        for (nth, ((&own, row), ties)) in tokens.iter().zip(rows).zip(ties).enumerate() {
            let foreseen = on_source(row.foreseen());
            // No row reads the end.
            let attention = rows.get(nth + 1).map_or_else(
                || on_source(&vec![0.0; row.attention().len()]),
                |next| on_source(next.attention()),
            );
            let moved = on_sentence(&attention);
            let place =
                (0..count).filter(|&at| moved[at] > 0.0).max_by(|&a, &b| moved[a].total_cmp(&moved[b]));
            pieces.push(Piece {
                own,
                depth: 0,
                likely_change: ties.change(&attention, |nth| kept(nth).is_none()),
                strongest_ties: [true, false]
                    .map(|is_kept| ties.strongest(|nth| kept(nth).is_some() == is_kept)),
                ties,
                score: row.score(own.token),
                rivals: rivals(*row),
                foreseen: roots(&on_sentence(&foreseen)),
                attention: roots(&moved),
                covered: covered.clone(),
                foreseen_change: mean(&foreseen, &is_changed),
                change: mean(&attention, &is_changed),
                word_changes: [0.0; 3],
                head_change: 0.0,
                same_neighbours: mean(&attention, &|nth| same_neighbours[nth]),
                place: place.unwrap_or(count),
            });
            covered.iter_mut().zip(&moved).for_each(|(sum, weight)| *sum += weight);
        }
        pool_by_word(&mut pieces);
        let kept_share = (0..source.len()).filter_map(kept).count() as f32 / source.len().max(1) as f32;
        Self { pieces, is_new, kept_share, likeness, is_doubted: false }
    }

    /// Offers no forbidden word, and none for the words of the sentence that are terms. Returns the words of the
    /// sentence for which it has a forbidden one.
    pub fn give_way(&mut self, is_term: impl Fn(usize) -> bool) -> Vec<usize> {
        let forbidden = self.pieces.iter().filter(|piece| piece.own.is_forbidden).map(|piece| piece.place);
        let forbidden = forbidden.filter(|&place| place < self.is_new.len()).collect();
        for word in self.pieces.chunk_by_mut(|_, next| next.own.continues_word) {
            if word
                .iter()
                .any(|piece| piece.own.is_forbidden || is_term(piece.place) && !piece.own.is_punctuation)
            {
                word.iter_mut().for_each(|piece| piece.own.is_offered = false);
            }
        }
        forbidden
    }
}
