//! The search through a lattice, in which the model only chooses the words that agree with a term.

use super::notes::TermNotes;
use crate::model::profile::Weights;
use crate::search::beam::Beam;
use crate::search::editor::Context;
use crate::search::progress::{Move, Progress};
use crate::search::selection::{Cutoff, Entry, sort, within};

/// An article is proved right or wrong only by its noun, which may come some words later. So even a search with a beam
/// of one keeps so many.
const PLACES: usize = 4;

pub fn add_moves(Context { editor, progress, row }: Context, moves: &mut Vec<Move>) {
    let steps = editor.task.lattice.iter().flat_map(|lattice| lattice.steps(progress.node));
    moves.extend(steps.map(|step| Move {
        token: step.token,
        // A lattice may end before its sentence does.
        gain: if step.token == editor.vocabulary.end() { 0.0 } else { row.score(step.token) } - step.cost,
        progress: Progress { node: step.to, length: progress.length + 1, ..*progress },
    }));
}

pub fn select<S: Clone>(beam: &mut Beam<S, TermNotes>, weights: &Weights) {
    sort(&mut beam.extensions);
    let cutoff = Cutoff { places: PLACES, margin: weights.wide_margin, recombines: true };
    beam.extensions = within(beam, cutoff, |_, _| Some(Entry { takes_place: true, is_reserved: false }));
}
