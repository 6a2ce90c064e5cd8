//! Plain beam search.

use crate::search::beam::Beam;
use crate::search::model::Scores;
use crate::search::policy::{Needs, Policy};

pub struct Plain;

impl<S: Clone> Policy<S> for Plain {
    type Notes = ();

    fn needs(&self) -> Needs {
        Needs { places_terms: false, ..Needs::aligners([]) }
    }

    fn propose(&mut self, beam: &mut Beam<S, ()>, scores: &Scores) {
        beam.extend(scores, |context, moves| {
            context.own_moves(context.progress, true, moves);
            0.0
        });
    }
}
