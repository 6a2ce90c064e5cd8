//! All that the search knows of a model.

use crate::Result;
use crate::subwords::Token;

/// A decoder whose states form a tree: any state can be extended, at any time, as often as needed.
pub trait Model {
    /// A source sentence and some target tokens. Cheap to clone; dropping it frees its memory.
    type State: Clone;

    /// The state of each sentence before any target token.
    fn encode(&mut self, sources: &[&[Token]]) -> Result<Vec<Self::State>>;

    /// Lets a sentence have any token, and not only those that a shortlist has for its source. It precedes all steps.
    fn lift_shortlist(&mut self, _root: &Self::State) {}

    /// The state after one more token. It must be a row of a step before its children are, or with them.
    fn extend(&mut self, state: &Self::State, token: Token) -> Self::State;

    /// Runs the decoder on at least one row.
    fn step(&mut self, rows: &Rows<Self::State>, scores: &mut Scores) -> Result<()>;
}

/// The input of a step.
pub struct Rows<S> {
    rows: Vec<(S, std::ops::Range<usize>, bool)>,
    asked: Vec<Token>,
    top: usize,
}

pub struct Query<'a, S> {
    pub state: &'a S,
    /// Tokens to score, whether or not they are among the best.
    pub asked: &'a [Token],
    /// Whether to leave tokens that would go on with the last word out of the best.
    pub word_end: bool,
}

impl<S> Rows<S> {
    /// Rows that get their `top` best next tokens.
    pub fn scored(top: usize) -> Self {
        Self { rows: Vec::new(), asked: Vec::new(), top }
    }

    /// Rows that get alignments only, for which the lower layers may do. Their states lead no further.
    pub fn aligned() -> Self {
        Self::scored(0)
    }

    pub fn push(&mut self, state: S, asked: impl IntoIterator<Item = Token>, word_end: bool) {
        let start = self.asked.len();
        self.asked.extend(asked);
        self.rows.push((state, start..self.asked.len(), word_end));
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.asked.clear();
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn top(&self) -> usize {
        self.top
    }

    pub fn get(&self, row: usize) -> Query<'_, S> {
        let (state, asked, word_end) = &self.rows[row];
        Query { state, asked: &self.asked[asked.clone()], word_end: *word_end }
    }

    pub fn iter(&self) -> impl Iterator<Item = Query<'_, S>> {
        (0..self.len()).map(|row| self.get(row))
    }
}

/// Adds a row for each of `tokens` that asks for its score after `state` and the tokens before it.
pub fn push_forced<M: Model>(
    model: &mut M,
    rows: &mut Rows<M::State>,
    mut state: M::State,
    tokens: &[Token],
) {
    for (nth, &token) in tokens.iter().enumerate() {
        if nth > 0 {
            state = model.extend(&state, tokens[nth - 1]);
        }
        rows.push(state.clone(), [token], false);
    }
}

/// The output of a step: tables with a row for each input row. Scores are log-probabilities.
#[derive(Default)]
pub struct Scores {
    rows: usize,
    aligners: usize,
    /// Best first.
    pub top_tokens: Vec<Token>,
    pub top_scores: Vec<f32>,
    /// Padded with `Token::MAX`.
    pub asked_tokens: Vec<Token>,
    pub asked_scores: Vec<f32>,
    /// `[rows, aligners, source positions]`, padded with zeros.
    pub alignments: Vec<f32>,
}

impl Scores {
    pub fn reset(&mut self, rows: usize, aligners: usize) {
        (self.rows, self.aligners) = (rows, aligners);
        self.top_tokens.clear();
        self.top_scores.clear();
        self.asked_tokens.clear();
        self.asked_scores.clear();
        self.alignments.clear();
    }

    /// Adds a row's `count` best tokens among those `allowed`, given the score of every token.
    pub fn push_best(&mut self, scores: &[f32], count: usize, allowed: impl Fn(Token) -> bool) {
        let mut ranked = Vec::from_iter(
            (0..)
                .zip(scores)
                .map(|(token, &score)| (token, if allowed(token) { score } else { f32::NEG_INFINITY })),
        );
        let best_first = |a: &(Token, f32), b: &(Token, f32)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        if count < ranked.len() {
            ranked.select_nth_unstable_by(count, best_first);
            ranked.truncate(count);
        }
        ranked.sort_unstable_by(best_first);
        self.top_tokens.extend(ranked.iter().map(|best| best.0));
        self.top_scores.extend(ranked.iter().map(|best| best.1));
    }

    /// Adds a row's asked tokens, padded to `width`, given the score of every token.
    pub fn push_asked(&mut self, scores: &[f32], asked: &[Token], width: usize) {
        for token in (0..width).map(|nth| asked.get(nth)) {
            self.asked_tokens.push(token.copied().unwrap_or(Token::MAX));
            self.asked_scores.push(token.map_or(0.0, |&token| scores[token as usize]));
        }
    }

    /// Replaces one aligner's weights in every row.
    pub fn set_alignments(&mut self, aligner: usize, weights: &[f32]) {
        let width = weights.len() / self.rows;
        let slots = self.alignments.chunks_mut(width).skip(aligner).step_by(self.aligners);
        slots.zip(weights.chunks(width)).for_each(|(slot, row)| slot.copy_from_slice(row));
    }

    /// Gives a row's tokens new scores, and ranks again. Those that `may_be_best` join the best if they were asked for.
    pub fn rescore(
        &mut self,
        row: usize,
        new: impl Fn(Token, f32) -> f32,
        may_be_best: impl Fn(Token) -> bool,
    ) {
        let old = self.row(row);
        let (top, asked) = (old.top_tokens.len(), old.asked_tokens.len());
        let risen = old
            .asked()
            .filter(|&(token, _)| may_be_best(token) && old.top().all(|(known, _)| known != token));
        let mut best =
            Vec::from_iter(old.top().chain(risen).map(|(token, score)| (token, new(token, score))));
        best.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        for (at, (token, score)) in (row * top..(row + 1) * top).zip(best) {
            (self.top_tokens[at], self.top_scores[at]) = (token, score);
        }
        for at in row * asked..(row + 1) * asked {
            self.asked_scores[at] = new(self.asked_tokens[at], self.asked_scores[at]);
        }
    }

    pub fn row(&self, row: usize) -> Row<'_> {
        fn part<T>(table: &[T], row: usize, rows: usize) -> &[T] {
            &table[row * (table.len() / rows)..][..table.len() / rows]
        }
        Row {
            top_tokens: part(&self.top_tokens, row, self.rows),
            top_scores: part(&self.top_scores, row, self.rows),
            asked_tokens: part(&self.asked_tokens, row, self.rows),
            asked_scores: part(&self.asked_scores, row, self.rows),
            alignments: part(&self.alignments, row, self.rows),
            aligners: self.aligners,
        }
    }
}

/// A token of a hypothesis, and its alignments by source position.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub token: Token,
    /// In the step that wrote it.
    pub foreseen: &'a [f32],
    /// Once the model had read it.
    pub attention: &'a [f32],
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    top_tokens: &'a [Token],
    top_scores: &'a [f32],
    asked_tokens: &'a [Token],
    asked_scores: &'a [f32],
    alignments: &'a [f32],
    aligners: usize,
}

impl<'a> Row<'a> {
    /// The best next tokens, best first.
    pub fn top(self) -> impl Iterator<Item = (Token, f32)> + 'a {
        // A model with too few tokens to offer pads its list with impossible scores.
        self.top_tokens
            .iter()
            .copied()
            .zip(self.top_scores.iter().copied())
            .take_while(|(_, score)| *score > -1e20)
    }

    /// The same with no more than so many best tokens.
    pub fn with_top(self, most: usize) -> Self {
        let count = most.min(self.top_tokens.len());
        Self { top_tokens: &self.top_tokens[..count], top_scores: &self.top_scores[..count], ..self }
    }

    pub fn best_score(self) -> f32 {
        self.top().next().map_or(0.0, |(_, score)| score)
    }

    pub fn asked(self) -> impl Iterator<Item = (Token, f32)> + 'a {
        self.asked_tokens
            .iter()
            .copied()
            .zip(self.asked_scores.iter().copied())
            .take_while(|(token, _)| *token != Token::MAX)
    }

    /// The score of a token that was asked for.
    pub fn score(self, token: Token) -> f32 {
        self.asked().find(|(asked, _)| *asked == token).map_or(f32::NEG_INFINITY, |(_, score)| score)
    }

    /// That of the last aligner, which is the model's attention for the token that it has read.
    pub fn attention(self) -> &'a [f32] {
        self.alignment(self.aligners - 1)
    }

    /// That of the aligner before the last. Under `Needs::foreseeing` it is the next token's.
    pub fn foreseen(self) -> &'a [f32] {
        self.alignment(self.aligners - 2)
    }

    /// An aligner's weight on each source position.
    pub fn alignment(self, aligner: usize) -> &'a [f32] {
        let width = self.alignments.len() / self.aligners;
        &self.alignments[aligner * width..][..width]
    }
}
