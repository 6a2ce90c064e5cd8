//! What `guided` does when the model would end a sentence that still misses a term.
//!
//! EOS waits for every required term, so left alone the search would append it. Instead it goes back to
//! where the term had its best chance.

use super::notes::TermNotes;
use crate::search::beam::{Beam, Extension};
use crate::search::editor::Context;
use crate::search::model::Scores;

/// Whether a hypothesis still misses a term although the model would end it, or it is as long as may be.
pub fn would_end_without_term(Context { editor, progress, row }: Context) -> bool {
    let would_end = row.top().next().is_some_and(|(token, _)| token == editor.vocabulary.end());
    editor.missing(progress) != 0
        && editor.prefix_token(progress).is_none()
        && editor.closed(progress).is_some_and(|closed| editor.pending(&closed).is_empty())
        && (would_end || editor.is_at_limit(progress))
}

#[derive(Default)]
pub struct Backtracking {
    /// Tokens before this are final, so that each return gets further than the last.
    final_tokens: u32,
}

impl Backtracking {
    /// Drops the hypotheses that are over but for a missing term.
    ///
    /// If the best is one of them, the sentence is over for all that miss the same terms. When that leaves
    /// none, the search goes back.
    pub fn keep_terms_from_the_end<S: Clone>(&mut self, beam: &mut Beam<S, TermNotes>, scores: &Scores) {
        remember_term_starts(beam);
        let is_over = Vec::from_iter(beam.contexts(scores).map(would_end_without_term));
        // The live hypotheses are sorted, so index 0 is the best.
        let Some(best_over) = is_over.iter().position(|&is_over| is_over) else { return };
        let missing = beam.editor().missing(&beam.live[best_over].progress);
        let survives = |extension: &Extension| {
            !is_over[extension.parent]
                && (best_over != 0 || beam.live[extension.parent].progress.met & missing != 0)
        };
        // With enough finished translations, all of which have every term, there is no need to go back.
        if beam.extensions.iter().any(survives) || beam.finished.len() >= beam.settings.n_best {
            beam.extensions.retain(survives);
        } else {
            self.go_back(beam, best_over, missing);
        }
    }

    /// Of the `missing` terms of a live hypothesis, starts the one whose best chance came first, there.
    fn go_back<S: Clone>(&mut self, beam: &mut Beam<S, TermNotes>, live: usize, missing: u128) {
        let over = beam.live[live].clone();
        let starts = || {
            let ancestors =
                over.lineage().take_while(|ancestor| ancestor.progress.length >= self.final_tokens);
            ancestors.flat_map(|ancestor| {
                ancestor.notes.term_starts.get().into_iter().flatten().map(move |start| (ancestor, start))
            })
        };
        let best_chance = |constraint: usize| {
            let own = starts().filter(|(_, start)| {
                start.step.progress.open.is_some_and(|open| usize::from(open.constraint) == constraint)
            });
            own.max_by(|a, b| a.1.step.gain.total_cmp(&b.1.step.gain))
        };
        let constraints =
            (0..beam.task.constraints.len()).filter(|constraint| missing >> constraint & 1 == 1);
        let first = constraints.filter_map(best_chance).min_by_key(|(ancestor, _)| ancestor.progress.length);
        let Some((ancestor, best)) = first else { return };
        // The term's candidates may begin with several tokens.
        let offered = ancestor.notes.term_starts.get().into_iter().flatten();
        let of_term = offered.filter(|start| start.step.progress.met == best.step.progress.met);
        beam.extensions = of_term.map(|start| Extension { parent: 0, ..*start }).collect();
        beam.live = vec![ancestor.clone()];
        self.final_tokens = ancestor.progress.length + 1;
    }
}

fn remember_term_starts<S: Clone>(beam: &Beam<S, TermNotes>) {
    let editor = beam.editor();
    for extensions in beam.extensions.chunk_by(|a, b| a.parent == b.parent) {
        let parent = &beam.live[extensions[0].parent];
        let missing = editor.missing(&parent.progress);
        let starts = extensions.iter().filter(|extension| extension.step.progress.met & missing != 0);
        parent.notes.term_starts.get_or_init(|| starts.copied().collect());
    }
}
