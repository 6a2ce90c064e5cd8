//! The first pass of `guided`: plain search that notices when the model writes a term by itself.
//!
//! Nothing is helped or penalised, so the result is the unconstrained translation. It stands if it has
//! every term in its place, and then no weight of [`super::guided`] has touched a sentence that was right.

use super::guided::{CREDITED_WEIGHT, lead_in, share_behind, weight_on};
use super::{AHEAD, free_moves};
use crate::search::editor::{Editor, Move, Progress};
use crate::search::{Row, Task};

/// The share of its attention at which a word has clearly taken a term's place.
const SUPPLANTING_SHARE: f32 = 0.7;
/// The alignment on the first term's lead-in, or anything after it, at which the draft has reached the terms.
const REACHING_WEIGHT: f32 = 0.2;

/// What is known of a draft under way. `Hypothesis` is the beam's handle on one.
pub struct Draft<Hypothesis> {
    root: Hypothesis,
    /// The last beam before the terms. Up to there a second pass would find the same.
    before_terms: Vec<Hypothesis>,
    has_reached_terms: bool,
    /// A bit for each term in whose place a leader has written a word of its own.
    supplanted: u128,
}

impl<Hypothesis: Clone> Draft<Hypothesis> {
    pub fn new(root: Hypothesis) -> Self {
        Self { root, before_terms: Vec::new(), has_reached_terms: false, supplanted: 0 }
    }

    /// Follows the draft's beam, which has `rows`, until it reaches the terms.
    pub fn follow<'a>(&mut self, task: &Task, beam: &[Hypothesis], mut rows: impl Iterator<Item = Row<'a>>) {
        if self.has_reached_terms {
            return;
        }
        let first = task.constraints.iter().map(|term| lead_in(task, term)).min();
        let onwards = first.unwrap_or(task.text.start)..task.text.end;
        beam.clone_into(&mut self.before_terms);
        self.has_reached_terms =
            rows.any(|row| row.alignment(AHEAD)[onwards.clone()].iter().sum::<f32>() >= REACHING_WEIGHT);
    }

    /// Whether a leader has lost a term that no hypothesis has. `met` has a bit for each that any has.
    pub fn has_failed(&mut self, editor: Editor, leader: &Progress, row: Row, met: u128) -> bool {
        for nth in editor.unmet(leader).filter(|_| leader.wrote_freely) {
            let share = share_behind(editor, &editor.task.constraints[nth], row);
            self.supplanted |= u128::from(share >= SUPPLANTING_SHARE) << nth;
        }
        self.supplanted & !met != 0
    }

    /// Where the second pass begins.
    pub fn into_restart(self) -> Vec<Hypothesis> {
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
