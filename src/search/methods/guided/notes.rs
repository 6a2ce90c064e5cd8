//! What `guided` remembers of each hypothesis.

use std::cell::OnceCell;

use crate::search::beam::{Extension, Hypothesis, Notes};
use crate::search::task::Task;

#[derive(Default)]
pub struct TermNotes {
    /// The part of the score that comes from terms, the tokens after them and the penalties.
    term_score: f32,
    /// The starts of missing terms that were offered after it, in case the search has to come back.
    pub term_starts: OnceCell<Vec<Extension>>,
}

impl TermNotes {
    /// `imposes_terms` says whether this step's scores were the second pass's, or just the model's.
    pub fn after<S>(parent: &Hypothesis<S, Self>, extension: &Extension, imposes_terms: bool) -> Self {
        let is_own = parent.progress.open.is_none() && extension.step.progress.after_term.is_none();
        let for_terms = extension.score - parent.score - if is_own { extension.step.gain } else { 0.0 };
        let term_score = parent.notes.term_score + if imposes_terms { for_terms } else { 0.0 };
        Self { term_score, ..Self::default() }
    }
}

impl Notes for TermNotes {
    /// What the terms cost is spread over the source's tokens, or padding would pay by diluting it.
    fn normalised_score(&self, score: f32, length: f32, task: &Task) -> f32 {
        // The paths through a lattice say the same, so a longer one must not gain by its length.
        let length = if task.lattice.is_some() { task.text.len() as f32 + 1.0 } else { length };
        (score - self.term_score) / length + self.term_score / (task.text.len() as f32 + 1.0)
    }
}
