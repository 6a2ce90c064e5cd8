//! The first pass of `guided`: plain search that notices when the model writes a term by itself.
//!
//! Nothing is helped or penalised, so the result is the unconstrained translation. It stands if it has
//! every term in its place, and then no weight of [`super::guided`] has touched a sentence that was right.

use super::guided::{CREDITED_WEIGHT, share_behind, weight_on};
use super::{AHEAD, free_moves};
use crate::search::Row;
use crate::search::editor::{Editor, Move, Progress};

/// The share of its attention at which a word has clearly taken a term's place.
const SUPPLANTING_SHARE: f32 = 0.7;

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
