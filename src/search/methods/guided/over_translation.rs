//! Keeps the model from translating a term's source in its own words too.

use super::alignment::{last_share, next_on};
use super::weights::Weights;
use crate::search::editor::{Context, Editor};
use crate::search::progress::{Move, Progress};
use crate::subwords::Edge;

/// The log-probability that something with this chance does not happen, kept finite.
fn log_complement(chance: f32) -> f32 {
    (1.0 - chance.min(0.99)).ln()
}

/// Before a word is written: it loses the chance that went to the terms.
pub fn discount_own_words(editor: Editor, chance_of_term: f32, weights: &Weights, own: &mut [Move]) {
    let discount = weights.own_word_discount * log_complement(chance_of_term);
    for word in own.iter_mut().filter(|step| editor.vocabulary.has_letters(step.token)) {
        word.gain += discount;
    }
}

/// Where the model still looks at the term that has just been written, its own word for it is coming.
pub fn discount_after_term(Context { editor, progress, row }: Context, weights: &Weights, own: &mut [Move]) {
    let Some(open) = progress.open else { return };
    let discount =
        weights.discount_after_term * log_complement(next_on(row, &editor.constraint(open).source));
    for word in own.iter_mut().filter(|step| step.progress.after_term.is_some()) {
        word.gain += discount;
    }
}

/// A term beside a word that starts the same way is that word twice: `Preis Preisdumping`.
pub fn penalise_repetition(editor: Editor, closed: &Progress, weights: &Weights, beside_term: &mut [Move]) {
    let repeats = |step: &&mut Move| {
        closed.word_start == Some(step.token) && editor.vocabulary.first(step.token) == Edge::Space
    };
    beside_term.iter_mut().filter(repeats).for_each(|step| step.gain -= weights.repetition_penalty);
}

/// After a word of the model's own is written: what it pays for having translated the source of a term.
pub fn penalty(context: Context, weights: &Weights) -> f32 {
    let Context { editor, progress, .. } = context;
    let threshold = weights.over_translation_threshold;
    // The model may decline a preferred term, until it has written it.
    let terms = editor.task.constraints.iter().enumerate();
    let binding = terms.filter(|(nth, term)| term.required || progress.met >> nth & 1 == 1);
    let excess: f32 =
        binding.map(|(_, term)| (last_share(context, term, weights) - threshold).max(0.0)).sum();
    let penalty = match progress.after_term {
        Some(_) => weights.over_translation_penalty_after_term,
        None => weights.over_translation_penalty,
    };
    penalty * (excess / (1.0 - threshold))
}
