//! Which extensions `guided` keeps. Near a term the order is not yet settled, so it keeps more.

use super::alignment::is_near_term;
use super::notes::TermNotes;
use crate::model::profile::Weights;
use crate::search::beam::{Beam, Extension, Settings};
use crate::search::model::Scores;
use crate::search::selection::{Cutoff, Entry, leader, sort, within};

/// Where a sentence's search stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// The free pass, or a sentence without a required term.
    Free,
    Imposing,
    /// The article that suits the coming term may be one that the model, with its own word in mind, finds unlikely.
    NearTerm,
}

impl Phase {
    /// The phase of a step of the second pass.
    pub fn of<S: Clone>(beam: &Beam<S, TermNotes>, scores: &Scores, weights: &Weights) -> Self {
        if !beam.task.constraints.iter().any(|term| term.required) {
            Self::Free
        } else if beam.contexts(scores).next().is_some_and(|leader| is_near_term(leader, weights)) {
            Self::NearTerm
        } else {
            Self::Imposing
        }
    }
}

pub fn select<S: Clone>(beam: &mut Beam<S, TermNotes>, phase: Phase, weights: &Weights) {
    sort(&mut beam.extensions);
    let editor = beam.editor();
    let Some(leader) = leader(editor, &beam.extensions) else { return };
    let cutoff = cutoff(&beam.settings, phase, &leader, weights);
    let missing = |extension: &Extension| editor.missing(&extension.step.progress).count_ones();
    let is_inside_term = |extension: &Extension| extension.step.progress.open.is_some();
    let met = |extension: &Extension| extension.step.progress.met.count_ones();
    let tokens = |extension: &Extension| (beam.live[extension.parent].hash, extension.step.token);

    let enter = |extension: &Extension, kept: &[Extension]| {
        // The same tokens can be read as a term or as the model's own word. The readings share one place,
        // or they would crowd out every other wording, and the worse goes once both have left the word.
        let readings =
            || kept.iter().filter(|other| weights.merges_readings && tokens(other) == tokens(extension));
        if !is_inside_term(extension)
            && readings().any(|other| !is_inside_term(other) && met(other) >= met(extension))
        {
            return None;
        }
        let has_most_terms =
            || kept.iter().chain([&leader]).all(|better| missing(extension) < missing(better));
        Some(Entry {
            // Shared places are bounded too, or many terms could grow the beam without end.
            takes_place: readings().next().is_none() || kept.len() >= 2 * cutoff.places,
            is_reserved: weights.reserves_place
                && phase != Phase::Free
                && extension.score >= leader.score - weights.wide_margin
                && has_most_terms(),
        })
    };
    beam.extensions = within(beam, cutoff, enter);
}

fn cutoff(settings: &Settings, phase: Phase, leader: &Extension, weights: &Weights) -> Cutoff {
    // The word after a term may pay a large penalty in the next step.
    let follows_term = leader.step.progress.after_term.is_some() && leader.step.progress.open.is_none();
    let (places, margin) = match phase {
        Phase::Free => return Cutoff::plain(settings),
        Phase::Imposing if follows_term => (settings.beam, weights.wide_margin),
        Phase::Imposing => (settings.beam, weights.margin),
        Phase::NearTerm => (weights.near_beam_factor * settings.beam, weights.wide_margin),
    };
    Cutoff { places, margin, recombines: false }
}
