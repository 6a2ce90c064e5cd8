//! `guided`: beam search in a model whose word for each term's source has been replaced by the term.
//!
//! The chance that a term starts here is the chance that the model is about to translate its source,
//! however unlikely the model finds the term itself. The model's own word for that source is penalised
//! twice: a little beforehand, by the EAM, and firmly one step later, when the sharper input heads
//! show what it translated. EOS waits for every required term; `Beam::settle_debts` sees to it that a
//! term which was passed over is put in its place and not at the end.

use super::agreement::{BestFits, favour_other_forms, mute_endings};
use super::compounds::{awaits_term, invented_share, seam_chance, tie_parts};
use super::start::{continuation_fit, starts};
use super::{AHEAD, BEHIND, free_moves, is_overdue};
use crate::search::editor::{Editor, Move, Progress};
use crate::search::vocabulary::Edge;
use crate::search::{Constraint, Row, Task};

// These were chosen on constraints sampled from newstest2013 and newsdev2016. Penalties are in nats.

/// How much the model's own opinion of a term's tokens counts: for one required target, among several
/// candidates, and for a preferred term.
const TRUST_IN_REQUIRED: f32 = 0.1;
const TRUST_AMONG_CANDIDATES: f32 = 0.5;
const TRUST_IN_PREFERRED: f32 = 0.7;
/// How much the alignment counts where the model would write the term by itself.
const ALIGNMENT_OF_OWN_CHOICE: f32 = 0.1;
/// What a preferred term gains over the same word as the model's own.
const PREFERENCE: f32 = 0.25;
/// How many times over the model's own words yield to the EAM just after a term. Elsewhere it is once.
const YIELDING_AFTER_TERM: f32 = 2.0;
const STUTTER_PENALTY: f32 = 3.0;
/// The least alignment at which a word counts as the term, and not as the translation of something else.
pub(super) const CREDITED_WEIGHT: f32 = 0.1;
/// How many source tokens lead up to a term, and the alignment on them and it that counts as near.
const LEAD_IN: usize = 2;
const NEAR_WEIGHT: f32 = 0.4;

/// For a word of the model's own that turns out to translate a term's source: none up to
/// `INNOCENT_SHARE` of its attention, and all of it where it looked at nothing else.
const THEFT_PENALTY: f32 = 4.0;
const THEFT_PENALTY_BESIDE_TERM: f32 = 10.0;
const INNOCENT_SHARE: f32 = 0.4;
/// A word with less attention on the text than this translates little, so its shares are not scaled up.
pub(super) const LEAST_ATTENTION: f32 = 0.5;

pub(super) fn moves(
    editor: Editor,
    progress: &Progress,
    row: Row,
    fits: &BestFits,
    moves: &mut Vec<Move>,
) -> f32 {
    let constraints = &editor.task.constraints;
    let best = row.best_score();
    if let Some(open) = progress.open {
        let constraint = &constraints[usize::from(open.constraint)];
        let may_close = editor.closed(progress).is_some();
        let fit = continuation_fit(editor, progress, row);
        // Where the term could end here, going on is the model's choice and gets no help.
        let help = if may_close || !open.is_helped {
            0.0
        } else {
            (trust(constraint) - 1.0) * fit - fits.cost_of_continuing(&open, fit)
        };
        moves.extend(editor.continuations(progress).map(|(token, progress)| Move {
            token,
            gain: row.score(token) + help,
            progress,
        }));
    }
    let Some(closed) = editor.closed(progress) else { return 0.0 };
    moves.extend(mute_endings(editor, progress, row));
    let first = moves.len();

    let mut taken = 0.0;
    for mut start in starts(editor, closed, row) {
        let constraint = &constraints[start.constraint];
        taken += if constraint.required { start.aligned } else { 0.0 };
        let score = best + start.fit;
        let as_own_word = score + ALIGNMENT_OF_OWN_CHOICE * (start.aligned + 0.01).min(1.0).ln();
        let as_stand_in =
            (start.aligned + 1e-9).ln() + (start.word_chance + 1e-6).ln() + trust(constraint) * start.fit
                - fits.cost_of_start(&start);
        // The model's word for something else may begin like the term, and must not be bent into it.
        if let Some(open) = &mut start.opened.open {
            open.is_helped = as_stand_in >= as_own_word || start.aligned >= CREDITED_WEIGHT;
        }
        let help = as_own_word.max(as_stand_in) - score + if constraint.required { 0.0 } else { PREFERENCE };
        moves.extend(editor.continuations(&start.opened).map(|(token, progress)| Move {
            token,
            gain: row.score(token) + help,
            progress,
        }));
    }
    let (begun, seam) = (moves.len(), seam_chance(editor, progress, row));
    if begun == first || !(awaits_term(progress) || is_overdue(editor, progress, row)) {
        free_moves(editor, &closed, row, editor.owed(&closed) == 0, moves);
        tie_parts(editor, &closed, seam, moves, begun);
    }
    if is_near_term(editor, progress, row) {
        favour_other_forms(editor, row, &mut moves[begun..]);
    }
    let yielded = (1.0 - taken.min(0.99)).ln();
    for own in moves[begun..].iter_mut().filter(|own| editor.vocabulary.has_letters(own.token)) {
        own.gain += yielded;
    }

    // Where the model is not done with the term that it has just written, its own word for it is coming.
    if let Some(open) = progress.open {
        let again = weight_on(&constraints[usize::from(open.constraint)], row.alignment(AHEAD));
        let would_grow = row.top().next().is_some_and(|(token, _)| editor.vocabulary.text(token) == b"-");
        for own in &mut moves[begun..] {
            own.gain += match own.progress.tie {
                Some(_) => YIELDING_AFTER_TERM * (1.0 - again.min(0.99)).ln(),
                // Where the model would hang a word on the term, punctuation is the rival that must survive.
                None if would_grow => -(best.exp() + seam).ln(),
                None => 0.0,
            };
        }
    }

    // A term beside a word that starts the same way is that word twice: `Preis Preisdumping`.
    let beside_term = if progress.open.is_some() { begun..moves.len() } else { first..begun };
    for step in moves[beside_term]
        .iter_mut()
        .filter(|step| closed.word == Some(step.token) && editor.vocabulary.first(step.token) == Edge::Space)
    {
        step.gain -= STUTTER_PENALTY;
    }

    if !progress.wrote_freely {
        return 0.0;
    }

    let guarded = constraints
        .iter()
        .enumerate()
        .filter(|(nth, constraint)| constraint.required || progress.met >> nth & 1 == 1);
    let shares = guarded.map(|(_, constraint)| share_behind(editor, constraint, row));
    let stolen = shares.map(|share| (share - INNOCENT_SHARE).max(0.0)).sum::<f32>() / (1.0 - INNOCENT_SHARE);
    let penalty = if progress.tie.is_some() { THEFT_PENALTY_BESIDE_TERM } else { THEFT_PENALTY };
    -penalty * stolen - THEFT_PENALTY * invented_share(editor, progress, row)
}

/// Whether the model is about to translate a missing term or the words that lead up to it.
pub fn is_near_term(editor: Editor, progress: &Progress, row: Row) -> bool {
    let owed = editor.unmet(progress).map(|nth| &editor.task.constraints[nth]).filter(|term| term.required);
    owed.map(|term| row.alignment(AHEAD)[lead_in(editor.task, term)..term.source.end].iter().sum::<f32>())
        .any(|weight| weight >= NEAR_WEIGHT)
}

/// Where the source words that lead up to a term begin.
pub(super) fn lead_in(task: &Task, term: &Constraint) -> usize {
    term.source.start.saturating_sub(LEAD_IN).max(task.text.start)
}

fn trust(constraint: &Constraint) -> f32 {
    match (constraint.required, constraint.candidates.len()) {
        (false, _) => TRUST_IN_PREFERRED,
        (true, 1) => TRUST_IN_REQUIRED,
        (true, _) => TRUST_AMONG_CANDIDATES,
    }
}

/// How much of the last token's attention on the text was on a term's source.
pub(super) fn share_behind(editor: Editor, constraint: &Constraint, row: Row) -> f32 {
    let behind = row.alignment(BEHIND);
    weight_on(constraint, behind) / behind[editor.task.text.clone()].iter().sum::<f32>().max(LEAST_ATTENTION)
}

pub(super) fn weight_on(constraint: &Constraint, alignment: &[f32]) -> f32 {
    alignment[constraint.source.clone()].iter().sum()
}
