//! Where a term could start, and how that compares with its other chances.

use super::AHEAD;
use super::guided::weight_on;
use crate::search::Row;
use crate::search::editor::{Editor, Progress};

/// The least alignment at which a start is one that others are measured against.
const LIKELY_PLACE: f32 = 0.2;

pub struct Start {
    pub constraint: usize,
    /// The state with the term open.
    pub opened: Progress,
    /// The chance that any word starts here.
    pub word_chance: f32,
    /// The chance that the model is about to translate the term's source.
    pub aligned: f32,
    /// The model's score for the term's likeliest first token.
    pub score: f32,
    /// That score less the score of the model's first choice.
    pub fit: f32,
}

/// Each missing term that may start after `closed`.
pub fn starts(editor: Editor, closed: Progress, row: Row) -> impl Iterator<Item = Start> {
    editor.unmet(&closed).filter_map(move |constraint| {
        let opening = editor.opening(&closed, constraint, row);
        let opened = editor.open(&closed, constraint, opening.spaced)?;
        let score = best_continuation(editor, &opened, row);
        Some(Start {
            constraint,
            opened,
            word_chance: opening.probability,
            aligned: weight_on(&editor.task.constraints[constraint], row.alignment(AHEAD)),
            score,
            fit: score - row.best_score(),
        })
    })
}

pub fn best_continuation(editor: Editor, progress: &Progress, row: Row) -> f32 {
    editor.continuations(progress).map(|(token, _)| row.score(token)).fold(f32::NEG_INFINITY, f32::max)
}

/// The best fit that each term has had in any hypothesis so far.
///
/// A poor fit says little by itself, since the model has another word in mind. A poorer fit than in a
/// rival says that the words before are wrong for the term, as an article of the wrong gender is.
#[derive(Default)]
pub struct BestFits(Vec<f32>);

impl BestFits {
    pub fn note(&mut self, editor: Editor, progress: &Progress, row: Row) {
        let Some(closed) = editor.closed(progress) else { return };
        self.0.resize(editor.task.constraints.len(), f32::NEG_INFINITY);
        for start in starts(editor, closed, row).filter(|start| start.aligned >= LIKELY_PLACE) {
            self.0[start.constraint] = self.0[start.constraint].max(start.fit);
        }
    }

    /// How far a start falls short of the best, in nats.
    pub fn shortfall(&self, start: &Start) -> f32 {
        self.0.get(start.constraint).map_or(0.0, |best| (best - start.fit).max(0.0))
    }
}
