//! How `guided` makes the words around a term agree with it.
//!
//! The model chose those before it with its own word in mind: `einen` for `Ordner`, where `Ablage` needs
//! `eine`. So the other forms of its choice are made cheaper, and the term's fit after each decides among them.

use rustc_hash::FxHashMap;

use super::start::{Start, continuation_fit, starts};
use crate::search::Row;
use crate::search::editor::{Editor, Move, Open, Progress};

/// The least alignment at which a start is one that others are measured against.
const LIKELY_PLACE: f32 = 0.2;
/// How much of a token's shortfall is charged.
const SHORTFALL_WEIGHT: f32 = 0.5;
/// How much of what another form is behind the model's choice is forgiven. More unsettles articles that were right.
const FORGIVEN_OF_FORM: f32 = 0.3;
/// What a mute ending costs, in nats. One in `n` may be a plural, which the verb would then follow.
const MUTE_S: f32 = 0.7;
const MUTE_N: f32 = 3.0;

/// Lets the model read the ending that a term may not take: `des Rucksack(s) befindet sich`.
///
/// Merely barred from it, the model ends the sentence there, or takes the wrong article to avoid it.
pub fn mute_endings(editor: Editor, progress: &Progress, row: Row) -> impl Iterator<Item = Move> {
    editor.mute_endings(progress).map(move |(token, progress)| {
        let cost = if editor.vocabulary.text(token).ends_with(b"s") { MUTE_S } else { MUTE_N };
        Move { token, gain: row.score(token) - cost, progress }
    })
}

/// Raises those of the model's own moves that are other forms of its first choice.
pub fn favour_other_forms(editor: Editor, row: Row, own: &mut [Move]) {
    let Some((choice, best)) = row.top().next() else { return };
    for form in own.iter_mut().filter(|step| editor.vocabulary.differ_by_ending(choice, step.token)) {
        form.gain += FORGIVEN_OF_FORM * (best - form.gain);
    }
}

/// The best fit that each token of each term has had in any hypothesis so far.
///
/// A poor fit says little by itself, since the model has another word in mind. A poorer fit than in a
/// rival says that the words before are wrong for the term.
#[derive(Default)]
pub struct BestFits {
    /// By constraint.
    first: FxHashMap<usize, f32>,
    /// A compound shows its gender only in its last part.
    later: FxHashMap<Open, f32>,
}

impl BestFits {
    pub fn note(&mut self, editor: Editor, progress: &Progress, row: Row) {
        let raise = |best: &mut f32, fit: f32| *best = best.max(fit);
        if let Some(closed) = editor.closed(progress) {
            for start in starts(editor, closed, row).filter(|start| start.aligned >= LIKELY_PLACE) {
                raise(self.first.entry(start.constraint).or_insert(start.fit), start.fit);
            }
        } else if let Some(open) = progress.open {
            let fit = continuation_fit(editor, progress, row);
            raise(self.later.entry(open).or_insert(fit), fit);
        }
    }

    /// What a start pays for falling short of the best, in nats.
    pub fn cost_of_start(&self, start: &Start) -> f32 {
        cost(self.first.get(&start.constraint), start.fit)
    }

    /// The same for the next token of an open term.
    pub fn cost_of_continuing(&self, open: &Open, fit: f32) -> f32 {
        cost(self.later.get(open), fit)
    }
}

fn cost(best: Option<&f32>, fit: f32) -> f32 {
    best.map_or(0.0, |best| SHORTFALL_WEIGHT * (best - fit).max(0.0))
}
