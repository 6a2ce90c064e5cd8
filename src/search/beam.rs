//! The hypotheses of one sentence.

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::iter::successors;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::coverage::penalise_early_ends;
use super::editor::{Context, Editor};
use super::model::{Row, Rows, Scores, Written};
use super::progress::{Move, Progress};
use super::task::{Output, Task, Trace};
use crate::Result;
use crate::error::ensure;
use crate::model::profile::Profile;
use crate::subwords::{Token, TokenGrammar};

#[derive(Clone, Debug)]
pub struct Settings {
    pub profile: Arc<Profile>,
    pub beam: usize,
    pub n_best: usize,
    /// Whether to drop hopeless hypotheses and stop early.
    pub prune: bool,
    /// Whether to keep only the hypotheses that nearly tie with the best, wherever no term is being forced.
    pub is_narrow: bool,
    pub batch_size: usize,
    /// A batch takes no more sentences once it has so many source tokens, which bounds its memory.
    pub batch_tokens: usize,
    /// The token that the decoder reads first.
    pub start: Token,
}

impl Settings {
    /// The best tokens that a row needs: twice the beam, as any hypothesis may end, and some to spare for those that
    /// the Editor refuses.
    pub fn top(&self) -> usize {
        2 * self.beam + 6
    }
}

/// What a method remembers of each hypothesis.
pub trait Notes: Default {
    /// What a finished hypothesis is ranked by.
    fn normalised_score(&self, score: f32, length: f32, _task: &Task) -> f32 {
        score / length
    }
}

impl Notes for () {}

/// `S` is the model's state, and `N` the method's [`Notes`].
pub struct Hypothesis<S, N> {
    pub state: S,
    pub notes: N,
    pub progress: Progress,
    pub score: f32,
    /// Of all its tokens. Two hypotheses share it if one reads as a term what the other reads as a word.
    pub hash: u64,
    pub token: Token,
    /// The first and the last alignment of its row, once it has had one.
    alignments: OnceCell<[Vec<f32>; 2]>,
    parent: Option<Rc<Self>>,
}

impl<S, N> Hypothesis<S, N> {
    /// This hypothesis and its ancestors, latest first.
    pub fn lineage(self: &Rc<Self>) -> impl Iterator<Item = &Rc<Self>> + Clone {
        successors(Some(self), |hypothesis| hypothesis.parent.as_ref())
    }

    /// Its tokens with their alignments. `row` is its own.
    fn written<'s>(self: &'s Rc<Self>, row: Row<'s>) -> Vec<Written<'s>> {
        let rows = |of: &'s Self| {
            of.alignments
                .get()
                .map_or([row.alignment(0), row.attention()], |rows| rows.each_ref().map(Vec::as_slice))
        };
        let written = self.lineage().filter_map(|own| {
            Some(Written {
                token: own.token,
                foreseen: rows(own.parent.as_ref()?)[0],
                attention: rows(own)[1],
            })
        });
        let mut written = Vec::from_iter(written);
        written.reverse();
        written
    }

    fn trace(&self, parent: &Self) -> Trace {
        let row =
            |of: &Self, nth: usize| of.alignments.get().map(|rows| rows[nth].clone()).unwrap_or_default();
        Trace { score: self.score - parent.score, foreseen: row(parent, 0), attention: row(self, 1) }
    }
}

/// A move from the live hypothesis at index `parent`, and the score that it leads to.
#[derive(Clone, Copy)]
pub struct Extension {
    pub parent: usize,
    pub score: f32,
    pub step: Move,
}

pub struct Beam<'a, S, N> {
    pub task: Task,
    pub grammar: &'a TokenGrammar<'a>,
    pub settings: Settings,
    /// Best first.
    pub live: Vec<Rc<Hypothesis<S, N>>>,
    pub extensions: Vec<Extension>,
    /// Best first, each with its letters.
    pub finished: Vec<(Vec<u8>, Output)>,
    /// Whether hypotheses with the same tokens share the model's state, and one row of each step.
    pub shares_rows: bool,
    /// The row of each live hypothesis in the step.
    rows: Vec<usize>,
    /// For each of its own rows, the first hypothesis that reads it and whether its word must end.
    readers: Vec<(usize, bool)>,
}

impl<'a, S: Clone, N: Notes> Beam<'a, S, N> {
    /// `state` has read the start token.
    pub fn new(task: Task, grammar: &'a TokenGrammar<'a>, settings: &Settings, state: S) -> Self {
        let root = Hypothesis {
            state,
            notes: N::default(),
            progress: Editor::new(&task, grammar).start(),
            score: 0.0,
            hash: 0,
            token: settings.start,
            alignments: OnceCell::new(),
            parent: None,
        };
        Self {
            task,
            grammar,
            settings: settings.clone(),
            live: vec![Rc::new(root)],
            extensions: Vec::new(),
            finished: Vec::new(),
            shares_rows: false,
            rows: Vec::new(),
            readers: Vec::new(),
        }
    }

    pub fn editor(&self) -> Editor<'_> {
        Editor::new(&self.task, self.grammar)
    }

    /// Adds the rows of the live hypotheses to a step.
    pub fn ask(&mut self, rows: &mut Rows<S>) {
        let (editor, mut asked) = (Editor::new(&self.task, self.grammar), Vec::new());
        self.rows.clear();
        self.readers.clear();
        for (nth, hypothesis) in self.live.iter().enumerate() {
            let shares_row = |other: &Rc<Hypothesis<S, N>>| self.shares_rows && other.hash == hypothesis.hash;
            if let Some(earlier) = self.live[..nth].iter().position(shares_row) {
                self.rows.push(self.rows[earlier]);
                continue;
            }
            let mut word_end = editor.ask(&hypothesis.progress, &mut asked);
            for later in self.live[nth + 1..].iter().filter(|other| shares_row(other)) {
                word_end &= editor.ask(&later.progress, &mut asked);
            }
            if let Some(pieces) = &self.task.scorers.pieces {
                asked.extend(pieces.tokens());
                asked.sort_unstable();
                asked.dedup();
            }
            self.readers.push((nth, word_end));
            self.rows.push(rows.len());
            rows.push(hypothesis.state.clone(), asked.drain(..), word_end);
        }
    }

    /// Mixes the memory's pieces into its rows of a step, so that the method sees one model that knows them.
    pub fn add_pieces(&self, scores: &mut Scores) {
        let (Some(pieces), vocabulary) = (&self.task.scorers.pieces, self.grammar.vocabulary) else { return };
        for &(nth, word_end) in &self.readers {
            let row = scores.row(self.rows[nth]);
            let rewards = pieces.rewards(
                &self.settings.profile.memory,
                self.grammar,
                &self.live[nth].written(row),
                row,
            );
            scores.rescore(
                self.rows[nth],
                |token, score| rewards.mix(token, score),
                |token| !(word_end && vocabulary.joins(token)),
            );
        }
    }

    /// Has the only live hypothesis read this row of the step.
    pub fn use_row(&mut self, row: usize) {
        self.rows = vec![row];
    }

    /// Each live hypothesis with its row of the step.
    pub fn contexts<'s>(&'s self, scores: &'s Scores) -> impl Iterator<Item = Context<'s>> {
        let editor = self.editor();
        let rows = self.rows.iter().map(|&row| scores.row(row).with_top(self.settings.top()));
        self.live.iter().zip(rows).map(move |(hypothesis, row)| Context {
            editor,
            progress: &hypothesis.progress,
            row,
        })
    }

    /// Gathers the extensions of all live hypotheses, in their order. `method` appends the moves of one, and
    /// returns a correction to its score so far.
    ///
    /// This is the one place where the scorers' scores are added to a move.
    pub fn extend(&mut self, scores: &Scores, mut method: impl FnMut(Context, &mut Vec<Move>) -> f32) {
        let (mut extensions, mut moves) = (std::mem::take(&mut self.extensions), Vec::new());
        extensions.clear();
        for (parent, context) in self.contexts(scores).enumerate() {
            let hypothesis = &self.live[parent];
            let rows = [context.row.alignment(0), context.row.attention()];
            hypothesis.alignments.get_or_init(|| rows.map(|row| row[..self.task.source.len()].to_vec()));
            let mut score = hypothesis.score;
            match context.prefix_move() {
                Some(forced) => moves.push(forced),
                None => score += method(context, &mut moves),
            }
            let attention =
                hypothesis.lineage().filter_map(|ancestor| Some(&ancestor.alignments.get()?[1][..]));
            penalise_early_ends(context.editor, &self.settings.profile.search, attention, &mut moves);
            let (vocabulary, last) = (self.grammar.vocabulary, hypothesis.token);
            let word = self
                .task
                .scorers
                .of_words
                .as_ref()
                .map_or(0.0, |scorer| scorer.score(vocabulary, &hypothesis.written(context.row)));
            extensions.extend(moves.drain(..).map(|mut step| {
                step.gain += if vocabulary.are_one_word(last, step.token) { 0.0 } else { word };
                step.gain += step.progress.scored.total - context.progress.scored.total;
                Extension { parent, score: score + step.gain, step }
            }));
        }
        self.extensions = extensions;
    }

    /// Makes the extensions the new hypotheses, each with the model's state that `extend` gives and the `notes`
    /// that the method takes of it.
    pub fn advance(
        &mut self,
        mut extend: impl FnMut(&S, Token) -> S,
        notes: impl Fn(&Hypothesis<S, N>, &Extension) -> N,
    ) {
        let parents = std::mem::take(&mut self.live);
        for nth in 0..self.extensions.len() {
            let extension @ Extension { parent, score, step: Move { token, progress, .. } } =
                self.extensions[nth];
            let parent = &parents[parent];
            let notes = notes(parent, &extension);
            if token == self.grammar.vocabulary.end() {
                self.finish(
                    parent,
                    &progress,
                    notes.normalised_score(score, progress.length as f32, &self.task),
                );
                continue;
            }
            let hash = FxBuildHasher.hash_one((parent.hash, token));
            let same = self.live.iter().find(|other| self.shares_rows && other.hash == hash);
            let state = same.map_or_else(|| extend(&parent.state, token), |same| same.state.clone());
            let parent = Some(parent.clone());
            self.live.push(Rc::new(Hypothesis {
                state,
                notes,
                progress,
                score,
                hash,
                token,
                alignments: OnceCell::new(),
                parent,
            }));
        }
    }

    fn finish(&mut self, last: &Rc<Hypothesis<S, N>>, ended: &Progress, score: f32) {
        let editor = self.editor();
        let mut lineage = Vec::from_iter(last.lineage());
        lineage.reverse();
        let successors = lineage[1..].iter().map(|hypothesis| &hypothesis.progress).chain([ended]);
        let output = Output {
            tokens: lineage[1..].iter().map(|hypothesis| hypothesis.token).collect(),
            score,
            placements: lineage
                .iter()
                .zip(successors)
                .filter_map(|(before, after)| editor.placed(&before.progress, after))
                .collect(),
            cut_off: editor.is_at_limit(&last.progress),
            traces: lineage.windows(2).map(|pair| pair[1].trace(pair[0])).collect(),
        };
        let parts = output.parts().flat_map(|(position, placement)| match placement {
            Some(placement) => placement.text.as_bytes(),
            None => editor.vocabulary.text(output.tokens[position]),
        });
        let mut letters = Vec::from_iter(parts.copied().filter(|&byte| byte != b' '));
        // The first letter gets the source's case later.
        letters.iter_mut().take(1).for_each(u8::make_ascii_lowercase);
        match self.finished.iter_mut().find(|(known, _)| *known == letters) {
            Some((_, known)) if known.score < output.score => *known = output,
            Some(_) => {}
            None => self.finished.push((letters, output)),
        }
        self.finished.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
    }

    pub fn is_done(&self) -> bool {
        let Settings { beam, n_best, prune, .. } = self.settings;
        let horizon = self.settings.profile.search.horizon;
        let to_beat = self
            .finished
            .get(n_best - 1)
            .filter(|_| prune)
            .map_or(f32::NEG_INFINITY, |(_, output)| output.score);
        let has_hope = |hypothesis: &Rc<Hypothesis<S, N>>| {
            let length = hypothesis.progress.length as usize;
            // Only forbidden words that block every way to end can take a hypothesis this far.
            let is_lost = length > 2 * self.task.length_limit + 1024;
            !is_lost
                && hypothesis.notes.normalised_score(hypothesis.score, length as f32 + horizon, &self.task)
                    > to_beat
        };
        self.finished.len() >= beam || !self.live.iter().any(has_hope)
    }

    /// The best translations, best first.
    pub fn into_outputs(self) -> Result<Vec<Output>> {
        ensure!(
            !self.finished.is_empty(),
            InvalidArgument,
            "no translation has the prefix and the terms without a forbidden word"
        );
        Ok(self.finished.into_iter().take(self.settings.n_best).map(|(_, output)| output).collect())
    }
}
