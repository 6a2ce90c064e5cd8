//! `guided`: beam search in a model whose word for each term's source has been replaced by the term.
//!
//! It first makes a [`free_pass`], which stands if the model writes every term by itself. Otherwise a second
//! pass imposes the terms. [`moves`] lists the pieces that score its moves, [`selection`] chooses among
//! them, and [`backtracking`] returns to a term that was passed over. Its numbers are the profile's [`Weights`].
//! A task with a lattice has neither pass, but only the [`revising`] of a draft.

mod agreement;
mod alignment;
mod backtracking;
mod compounds;
mod free_pass;
mod moves;
mod notes;
mod over_translation;
mod revising;
mod selection;
mod substitution;
#[cfg(test)]
mod tests;

use self::agreement::BestFits;
use self::backtracking::Backtracking;
use self::free_pass::FreePass;
use self::notes::TermNotes;
use self::selection::Phase;
use crate::model::profile::Weights;
use crate::search::beam::{Beam, Extension, Hypothesis};
use crate::search::editor::Context;
use crate::search::model::Scores;
use crate::search::policy::{Needs, Policy};
use crate::search::progress::Move;

pub struct Guided<'a, S> {
    weights: &'a Weights,
    /// Only during the first pass.
    free_pass: Option<FreePass<S>>,
    phase: Phase,
    fits: BestFits,
    backtracking: Backtracking,
}

impl<'a, S> Guided<'a, S> {
    pub fn new(weights: &'a Weights) -> Self {
        let (fits, backtracking) = Default::default();
        Self { weights, free_pass: None, phase: Phase::Free, fits, backtracking }
    }
}

impl<S: Clone> Policy<S> for Guided<'_, S> {
    type Notes = TermNotes;

    fn needs(&self) -> Needs {
        Needs { is_plain_without_terms: true, ..Needs::aligners(alignment::ALIGNERS) }
    }

    fn begin(&mut self, beam: &mut Beam<S, TermNotes>) {
        self.free_pass = FreePass::begin(beam, self.weights);
    }

    fn propose(&mut self, beam: &mut Beam<S, TermNotes>, scores: &Scores) {
        let weights = self.weights;
        if beam.task.lattice.is_some() {
            return beam.extend(scores, |context, moves| {
                revising::add_moves(context, moves);
                0.0
            });
        }
        if let Some(free_pass) = &mut self.free_pass {
            return free_pass.propose(beam, scores, weights);
        }
        self.phase = Phase::of(beam, scores, weights);
        if self.phase != Phase::Free {
            beam.contexts(scores).for_each(|context| self.fits.note(context, weights));
        }
        beam.extend(scores, |context, moves| moves::add(context, weights, &self.fits, moves));
        if weights.backtracks {
            self.backtracking.keep_terms_from_the_end(beam, scores);
        }
    }

    fn select(&self, beam: &mut Beam<S, TermNotes>) {
        match beam.task.lattice {
            Some(_) => revising::select(beam, self.weights),
            None => selection::select(beam, self.phase, self.weights),
        }
    }

    fn take_notes(&self, parent: &Hypothesis<S, TermNotes>, extension: &Extension) -> TermNotes {
        TermNotes::after(parent, extension, self.phase != Phase::Free && self.weights.resists_padding)
    }

    fn end_step(&mut self, beam: &mut Beam<S, TermNotes>) {
        if let Some(free_pass) = self.free_pass.take_if(|_| beam.is_done()) {
            free_pass.accept_or_restart(beam);
        }
    }
}

/// For a host's own search: the moves of a hypothesis that has no rivals to be compared with, and the correction
/// to its score.
pub fn add_moves_alone(context: Context, moves: &mut Vec<Move>) -> f32 {
    moves::add(context, &Weights::NEUTRAL, &BestFits::default(), moves)
}
