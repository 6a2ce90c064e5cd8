//! `guided`: beam search in a model whose word for each term's source has been replaced by the term.
//!
//! The chance that a term starts here is the chance that the model is about to translate its source,
//! however unlikely the model finds the term itself. The model's own word for that source is penalised
//! twice: a little beforehand, by the EAM, and firmly one step later, when the sharper input heads
//! show what it translated. EOS waits for every required term; `Beam::settle_debts` sees to it that a
//! term which was passed over is put in its place and not at the end.

use super::{AHEAD, BEHIND, free_moves, is_overdue};
use crate::search::editor::{Editor, Move, Progress};
use crate::search::tune::p;
use crate::search::vocabulary::Edge;
use crate::search::{Constraint, Row};

pub(super) fn moves(editor: Editor, progress: &Progress, row: Row, moves: &mut Vec<Move>) -> f32 {
    let constraints = &editor.task.constraints;
    let best = row.best_score();
    if let Some(open) = progress.open {
        let constraint = &constraints[usize::from(open.constraint)];
        let may_close = editor.closed(progress).is_some();
        let likeliest = editor
            .continuations(progress)
            .map(|(token, _)| row.score(token))
            .fold(f32::NEG_INFINITY, f32::max);
        // Where the term could end here, going on is the model's choice and gets no help.
        let help = if may_close {
            0.0
        } else {
            (1.0 - trust(constraint, p("inner", 0.1))) * (best - likeliest) - p("inner_free", 0.0) * best
        };
        moves.extend(editor.continuations(progress).map(|(token, progress)| Move {
            token,
            gain: row.score(token) + help,
            progress,
        }));
    }
    let Some(closed) = editor.closed(progress) else { return 0.0 };
    let first = moves.len();

    let mut taken = 0.0;
    for nth in editor.unmet(&closed) {
        let (constraint, opening) = (&constraints[nth], editor.opening(&closed, nth, row));
        let Some(opened) = editor.open(&closed, nth, opening.spaced) else { continue };
        let aligned = weight_on(constraint, row.alignment(AHEAD));
        taken += if constraint.required { aligned } else { 0.0 };
        let likeliest = editor
            .continuations(&opened)
            .map(|(token, _)| row.score(token))
            .fold(f32::NEG_INFINITY, f32::max);
        let as_own_word = likeliest + p("occ", 0.1) * (aligned + 0.01).min(1.0).ln();
        let as_stand_in = p("apow", 1.0) * (aligned + 1e-9).ln()
            + (opening.probability + 1e-6).ln()
            + trust(constraint, p("first", 0.1)) * (likeliest - best)
            + p("bonus", 0.0);
        let help = as_own_word.max(as_stand_in) - likeliest;
        moves.extend(editor.continuations(&opened).map(|(token, progress)| Move {
            token,
            gain: row.score(token) + help,
            progress,
        }));
    }
    let begun = moves.len();
    if begun == first || !is_overdue(editor, progress, row) {
        free_moves(editor, &closed, row, editor.owed(&closed) == 0, moves);
    }
    let yielded = p("ahead", 0.5) * (1.0 - taken.min(0.99)).ln();
    let sealed = progress.open.is_some();
    for own in &mut moves[begun..] {
        if editor.vocabulary.has_letters(own.token) {
            own.gain += yielded;
        }
        if sealed {
            own.gain -= p("seal", 0.0) * best;
        }
    }

    // A term beside a word that starts the same way is that word twice: `Preis Preisdumping`.
    let beside_term = if sealed { begun..moves.len() } else { first..begun };
    for step in moves[beside_term]
        .iter_mut()
        .filter(|step| closed.word == Some(step.token) && editor.vocabulary.first(step.token) == Edge::Space)
    {
        step.gain -= p("stutter", 3.0);
    }

    if !progress.wrote_freely {
        return 0.0;
    }
    let behind = row.alignment(BEHIND);
    let total: f32 = behind[editor.task.text.clone()].iter().sum();
    let norm = total.max(p("floor", 0.5));
    let stolen = constraints.iter().enumerate().map(|(nth, constraint)| {
        let is_met = progress.met >> nth & 1 == 1;
        let weight = if is_met {
            p("repeat", 4.0)
        } else if constraint.required {
            p("own", 4.0)
        } else {
            0.0
        };
        weight * ((weight_on(constraint, behind) / norm - p("theta", 0.4)) / (1.0 - p("theta", 0.4))).max(0.0)
    });
    -stolen.sum::<f32>()
}

fn trust(constraint: &Constraint, required: f32) -> f32 {
    if !constraint.required {
        p("pref", 0.7)
    } else if constraint.candidates.len() > 1 {
        p("multi", 0.5)
    } else {
        required
    }
}

fn weight_on(constraint: &Constraint, alignment: &[f32]) -> f32 {
    alignment[constraint.source.clone()].iter().sum()
}
