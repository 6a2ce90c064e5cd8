//! Holds the end of a sentence back until the source positions in `Task::must_cover` have been translated.

use super::editor::Editor;
use super::progress::Move;

/// In nats, for an end with none of them translated.
const PENALTY: f32 = 8.0;
/// The attention that a translated position has had in all, or more.
const ENOUGH: f32 = 0.4;

/// `attention` has a row for each token of the hypothesis whose moves these are.
pub fn penalise_early_ends<'a>(
    editor: Editor,
    attention: impl Iterator<Item = &'a [f32]> + Clone,
    moves: &mut [Move],
) {
    let (positions, vocabulary) = (&editor.task.must_cover, editor.vocabulary);
    if positions.is_empty() {
        return;
    }
    let lacking = |&at: &usize| (1.0 - attention.clone().map(|row| row[at]).sum::<f32>() / ENOUGH).max(0.0);
    let penalty = PENALTY * positions.iter().map(lacking).sum::<f32>() / positions.len() as f32;
    let ends = |step: &&mut Move| step.token == vocabulary.end() || vocabulary.is_final_mark(step.token);
    moves.iter_mut().filter(ends).for_each(|step| step.gain -= penalty);
}
