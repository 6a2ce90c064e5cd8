//! Where a term could start, and how well it fits there.

use super::AHEAD;
use super::guided::weight_on;
use crate::search::Row;
use crate::search::editor::{Editor, Progress};

pub struct Start {
    pub constraint: usize,
    /// The state with the term open.
    pub opened: Progress,
    /// The chance that any word starts here.
    pub word_chance: f32,
    /// The chance that the model is about to translate the term's source.
    pub aligned: f32,
    /// See [`continuation_fit`].
    pub fit: f32,
}

/// Each missing term that may start after `closed`.
pub fn starts(editor: Editor, closed: Progress, row: Row) -> impl Iterator<Item = Start> {
    editor.unmet(&closed).filter_map(move |constraint| {
        let opening = editor.opening(&closed, constraint, row);
        let opened = editor.open(&closed, constraint, opening.spaced)?;
        Some(Start {
            constraint,
            opened,
            word_chance: opening.probability,
            aligned: weight_on(&editor.task.constraints[constraint], row.alignment(AHEAD)),
            fit: continuation_fit(editor, &opened, row),
        })
    })
}

/// The model's score for the open term's likeliest next token, less that of its own first choice.
pub fn continuation_fit(editor: Editor, progress: &Progress, row: Row) -> f32 {
    let scores = editor.continuations(progress).map(|(token, _)| row.score(token));
    scores.fold(f32::NEG_INFINITY, f32::max) - row.best_score()
}
