//! The first pass of `guided`: plain search that notices when the model writes a term by itself.
//!
//! Nothing is helped or penalised, so the result is the unconstrained translation. It stands if it has
//! every term in its place, and then no weight of [`super::guided`] has touched a sentence that was right.

use super::guided::{CREDITED_WEIGHT, LEAD_IN, share_behind, weight_on};
use super::{AHEAD, free_moves};
use crate::search::editor::{Editor, Move, Progress};
use crate::search::{Row, Task};

/// The share of its attention at which a word has clearly taken a term's place.
const SUPPLANTING_SHARE: f32 = 0.7;
/// The alignment on the first term's lead-in, or anything after it, at which the draft has reached the terms.
const REACHING_WEIGHT: f32 = 0.2;

/// Where the second pass begins if the draft fails: before the terms, both would find the same.
pub struct Restart<Hypothesis> {
    root: Hypothesis,
    before_terms: Vec<Hypothesis>,
    has_reached_terms: bool,
}

impl<Hypothesis: Clone> Restart<Hypothesis> {
    pub fn new(root: Hypothesis) -> Self {
        Self { root, before_terms: Vec::new(), has_reached_terms: false }
    }

    /// Follows the draft's beam, which has `rows`, until it reaches the terms.
    pub fn follow<'a>(&mut self, task: &Task, beam: &[Hypothesis], mut rows: impl Iterator<Item = Row<'a>>) {
        if self.has_reached_terms {
            return;
        }
        let first = task.constraints.iter().map(|term| term.source.start).min().unwrap_or(0);
        let onwards = first.saturating_sub(LEAD_IN).max(task.text.start)..task.text.end;
        beam.clone_into(&mut self.before_terms);
        self.has_reached_terms =
            rows.any(|row| row.alignment(AHEAD)[onwards.clone()].iter().sum::<f32>() >= REACHING_WEIGHT);
    }

    pub fn into_beam(self) -> Vec<Hypothesis> {
        if self.has_reached_terms { self.before_terms } else { vec![self.root] }
    }
}

pub fn moves(editor: Editor, progress: &Progress, row: Row, moves: &mut Vec<Move>) {
    let mut go_on = |open: &Progress| {
        moves.extend(editor.continuations(open).map(|(token, progress)| Move {
            token,
            gain: row.score(token),
            progress,
        }));
    };
    go_on(progress);
    let Some(closed) = editor.closed(progress) else { return };
    let is_aligned =
        |&nth: &usize| weight_on(&editor.task.constraints[nth], row.alignment(AHEAD)) >= CREDITED_WEIGHT;
    for nth in editor.unmet(&closed).filter(is_aligned) {
        editor.open(&closed, nth, editor.opening(&closed, nth, row).spaced).iter().for_each(&mut go_on);
    }
    free_moves(editor, &closed, row, true, moves);
}

/// Whether the last word is the model's own for a term that is still missing.
pub fn has_supplanted(editor: Editor, progress: &Progress, row: Row) -> bool {
    progress.wrote_freely
        && editor
            .unmet(progress)
            .any(|nth| share_behind(editor, &editor.task.constraints[nth], row) >= SUPPLANTING_SHARE)
}
