//! The hypotheses of one sentence.

mod debts;

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::iter::successors;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::editor::{Editor, Move, Progress};
use super::policy::draft::{self, Draft};
use super::policy::{BestFits, is_near_term, is_overdue};
use super::selection::{Offer, Stage, select};
use super::{Method, Model, Output, Rows, Scores, Settings, Task, Token, Vocabulary};
use crate::Result;
use crate::error::ensure;

/// A hypothesis is given up when it would lose even if so many more tokens cost nothing.
const HORIZON: f32 = 3.0;

pub struct Hypothesis<S> {
    pub state: S,
    pub progress: Progress,
    token: Token,
    /// Of all its tokens.
    hash: u64,
    score: f32,
    /// The part of the score that `guided` spent on terms, the tokens after them and its penalties.
    toll: f32,
    parent: Option<Rc<Self>>,
    /// The terms that could have begun after it, in case the search has to come back.
    chances: OnceCell<Vec<Offer>>,
}

impl<S> Hypothesis<S> {
    /// This hypothesis and its ancestors, latest first.
    fn lineage(self: &Rc<Self>) -> impl Iterator<Item = &Rc<Self>> {
        successors(Some(self), |hypothesis| hypothesis.parent.as_ref())
    }
}

pub struct Beam<'a, S> {
    pub task: Task,
    pub vocabulary: &'a Vocabulary,
    settings: &'a Settings,
    /// Best first.
    pub live: Vec<Rc<Hypothesis<S>>>,
    /// The row of each in the step. A draft reads the same tokens as a term and as the model's own word, and
    /// such twins share their state and their row.
    rows: Vec<usize>,
    pub offers: Vec<Offer>,
    finished: Vec<(Vec<u8>, Output)>,
    /// Tokens before this are final, so that each return to a missed term gets further than the last.
    settled: u32,
    fits: BestFits,
    stage: Stage,
    /// Only during the draft of `guided`.
    draft: Option<Draft<Rc<Hypothesis<S>>>>,
}

impl<'a, S: Clone> Beam<'a, S> {
    /// `state` has read the start token.
    pub fn new(task: Task, vocabulary: &'a Vocabulary, settings: &'a Settings, state: S) -> Self {
        let root = Hypothesis {
            state,
            progress: Editor { task: &task, vocabulary }.start(),
            token: settings.start,
            hash: 0,
            score: 0.0,
            toll: 0.0,
            parent: None,
            chances: OnceCell::new(),
        };
        let root = Rc::new(root);
        // A draft gives one result, and follows no prefix.
        let drafts = settings.method == Method::Guided
            && settings.n_best == 1
            && !task.constraints.is_empty()
            && task.prefix.tokens.is_empty()
            && task.prefix.rest.is_empty();
        Self {
            draft: drafts.then(|| Draft::new(root.clone())),
            task,
            vocabulary,
            settings,
            live: vec![root],
            rows: Vec::new(),
            offers: Vec::new(),
            finished: Vec::new(),
            settled: 0,
            fits: BestFits::default(),
            stage: Stage::Plain,
        }
    }

    /// What finished hypotheses are ranked by. The score is spread over their tokens, but its toll over
    /// the source's, or padding would pay by diluting it.
    fn mean(&self, score: f32, toll: f32, length: f32) -> f32 {
        (score - toll) / length + toll / (self.task.text.len() as f32 + 1.0)
    }

    /// Adds a row for each live hypothesis, or for each set of twins.
    pub fn ask(&mut self, rows: &mut Rows<S>, asked: &mut Vec<Token>) {
        let editor = Editor { task: &self.task, vocabulary: self.vocabulary };
        self.rows.clear();
        for (nth, hypothesis) in self.live.iter().enumerate() {
            let is_twin = |other: &Rc<Hypothesis<S>>| self.draft.is_some() && other.hash == hypothesis.hash;
            if let Some(twin) = self.live[..nth].iter().position(is_twin) {
                self.rows.push(self.rows[twin]);
                continue;
            }
            let mut word_end = editor.ask(&hypothesis.progress, asked);
            for twin in self.live[nth + 1..].iter().filter(|other| is_twin(other)) {
                word_end &= editor.ask(&twin.progress, asked);
            }
            self.rows.push(rows.len());
            rows.push(hypothesis.state.clone(), asked.drain(..), word_end);
        }
    }

    /// Gathers the method's offers from the rows that were asked for.
    pub fn propose(&mut self, scores: &Scores, moves: &mut Vec<Move>) {
        let editor = Editor { task: &self.task, vocabulary: self.vocabulary };
        let is_draft = self.draft.is_some();
        let forces = self.task.constraints.iter().any(|term| term.required);
        let is_guided = self.settings.method == Method::Guided && !is_draft && forces;
        self.stage = match is_guided {
            true if is_near_term(editor, &self.live[0].progress, scores.row(self.rows[0])) => Stage::NearTerm,
            true => Stage::Guided,
            false => Stage::Plain,
        };
        for (nth, hypothesis) in self.live.iter().enumerate().filter(|_| is_guided) {
            self.fits.note(editor, &hypothesis.progress, scores.row(self.rows[nth]));
        }
        let mut overdue = Vec::new();
        self.offers.clear();
        for (parent, hypothesis) in self.live.iter().enumerate() {
            let (row, progress) = (scores.row(self.rows[parent]), &hypothesis.progress);
            let mut score = hypothesis.score;
            if is_draft {
                draft::moves(editor, progress, row, moves);
            } else {
                score += self.settings.method.moves(editor, progress, row, &self.fits, moves);
            }
            let start = self.offers.len();
            self.offers.extend(moves.drain(..).map(|step| Offer { parent, score: score + step.gain, step }));
            if is_guided && editor.owed(progress) != 0 {
                let owed = editor.owed(progress);
                let paying = self.offers[start..].iter().filter(|offer| offer.step.progress.met & owed != 0);
                hypothesis.chances.get_or_init(|| paying.copied().collect());
                overdue.extend(is_overdue(editor, progress, row).then_some(parent));
            }
        }

        if let Some(draft) = self.draft.as_mut().filter(|_| self.finished.is_empty()) {
            draft.follow(&self.task, &self.live, self.rows.iter().map(|&row| scores.row(row)));
            let met = self.live.iter().fold(0, |met, hypothesis| met | hypothesis.progress.met);
            if self.settings.prune
                && draft.has_failed(editor, &self.live[0].progress, scores.row(self.rows[0]), met)
            {
                self.offers.clear();
            }
        }
        if !overdue.is_empty() {
            self.settle_debts(&overdue);
        }
    }

    /// Makes the chosen offers the new hypotheses.
    pub fn advance(&mut self, model: &mut impl Model<State = S>) {
        let editor = Editor { task: &self.task, vocabulary: self.vocabulary };
        select(editor, self.settings, self.stage, |parent| self.live[parent].hash, &mut self.offers);
        let parents = std::mem::take(&mut self.live);
        for nth in 0..self.offers.len() {
            let Offer { parent, score, step: Move { token, progress, gain } } = self.offers[nth];
            let parent = &parents[parent];
            let is_free = parent.progress.open.is_none() && progress.tie.is_none();
            let spent = score - parent.score - if is_free { gain } else { 0.0 };
            let toll = parent.toll + if self.stage == Stage::Plain { 0.0 } else { spent };
            if token == self.vocabulary.end() {
                self.finish(parent, &progress, self.mean(score, toll, progress.length as f32));
            } else {
                let hash = FxBuildHasher.hash_one((parent.hash, token));
                let twin = self.live.iter().find(|other| self.draft.is_some() && other.hash == hash);
                let state =
                    twin.map_or_else(|| model.extend(&parent.state, token), |twin| twin.state.clone());
                let parent = Some(parent.clone());
                self.live.push(Rc::new(Hypothesis {
                    state,
                    progress,
                    token,
                    hash,
                    score,
                    toll,
                    parent,
                    chances: OnceCell::new(),
                }));
            }
        }
        if self.is_done()
            && let Some(draft) = self.draft.take()
        {
            self.finished.truncate(1);
            self.finished
                .retain(|(_, best)| best.placements.len() == self.task.constraints.len() && !best.cut_off);
            self.live = if self.finished.is_empty() { draft.into_restart() } else { Vec::new() };
        }
    }

    fn finish(&mut self, last: &Rc<Hypothesis<S>>, ended: &Progress, score: f32) {
        let editor = Editor { task: &self.task, vocabulary: self.vocabulary };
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
        };
        let parts = output.parts().flat_map(|(position, placement)| match placement {
            Some(placement) => placement.text.as_bytes(),
            None => self.vocabulary.text(output.tokens[position]),
        });
        let letters = Vec::from_iter(parts.copied().filter(|&byte| byte != b' '));
        match self.finished.iter_mut().find(|(known, _)| *known == letters) {
            Some((_, twin)) if twin.score < output.score => *twin = output,
            Some(_) => {}
            None => self.finished.push((letters, output)),
        }
        self.finished.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
    }

    pub fn is_done(&self) -> bool {
        let Settings { beam, n_best, prune, .. } = *self.settings;
        let to_beat = self
            .finished
            .get(n_best - 1)
            .filter(|_| prune)
            .map_or(f32::NEG_INFINITY, |(_, output)| output.score);
        let has_hope = |hypothesis: &Rc<Hypothesis<S>>| {
            let length = hypothesis.progress.length as usize;
            // Only forbidden words that block every way to end can take a hypothesis this far.
            let is_lost = length > 2 * self.task.length_limit + 1024;
            !is_lost && self.mean(hypothesis.score, hypothesis.toll, length as f32 + HORIZON) > to_beat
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
