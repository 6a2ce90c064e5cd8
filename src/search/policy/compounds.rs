//! How `guided` writes a term that is part of a compound.
//!
//! The model would write `Luftfilter`, but a term is a whole word. Merely barred from joining the parts, it
//! tears them apart or drops one. So a hyphen takes the chance of the seam: `Luft-Filter`.

use super::guided::{LEAST_ATTENTION, weight_on};
use super::{AHEAD, BEHIND};
use crate::search::editor::{Editor, Move, Progress, Tie};
use crate::search::{Row, Token};

/// The least chance at which a seam is offered.
const LEAST_CHANCE: f32 = 0.01;
/// How many source tokens after a term the rest of its compound may lie.
const COMPOUND_REACH: usize = 4;

/// The chance that the model is about to join a term and its neighbour in the source.
pub fn seam_chance(editor: Editor, progress: &Progress, row: Row) -> f32 {
    let (constraints, vocabulary) = (&editor.task.constraints, editor.vocabulary);
    let chance = |(_, score): (Token, f32)| score.exp();
    if let Some(open) = progress.open {
        // After a term the best tokens are those that end the word, so the others would go on with it.
        let goes_on = (1.0 - row.top().map(chance).sum::<f32>()).max(0.0);
        let neighbour = constraints[usize::from(open.constraint)].word_after.clone();
        return goes_on * row.alignment(AHEAD)[neighbour].iter().sum::<f32>();
    }
    // Most rows have no such term left, those of a sentence without terms among them.
    let heads =
        || editor.unmet(progress).map(|nth| &constraints[nth]).filter(|term| !term.word_before.is_empty());
    if heads().next().is_none()
        || !progress.wrote_freely
        || !progress.word.is_some_and(|word| vocabulary.is_capitalised(word))
    {
        return 0.0;
    }
    let goes_on: f32 = row.top().filter(|&(token, _)| vocabulary.joins(token)).map(chance).sum();
    let follows_neighbour = heads().map(|term| {
        let on_neighbour: f32 = row.alignment(BEHIND)[term.word_before.clone()].iter().sum();
        weight_on(term, row.alignment(AHEAD)) * (on_neighbour / LEAST_ATTENTION).min(1.0)
    });
    goes_on * follows_neighbour.sum::<f32>()
}

/// Whether the last token is the seam before a term, so that no word of the model's own may follow.
pub fn awaits_term(progress: &Progress) -> bool {
    progress.is_at_seam && progress.tie != Some(Tie::Hyphen)
}

/// Revises the model's own moves, which begin at `own`: a seam is offered, and a word follows one at once.
pub fn tie_parts(editor: Editor, closed: &Progress, chance: f32, moves: &mut Vec<Move>, own: usize) {
    let vocabulary = editor.vocabulary;
    let begins_part = |step: &Move| vocabulary.joins(step.token);
    if closed.is_at_seam && moves[own..].iter().any(begins_part) {
        moves.extract_if(own.., |step| !begins_part(step)).for_each(drop);
    }
    let may_offer = chance >= LEAST_CHANCE && !editor.is_at_limit(closed);
    let Some((token, progress)) = may_offer.then(|| editor.seam(closed)).flatten() else { return };
    match moves[own..].iter_mut().find(|step| step.token == token) {
        // A hyphen that the model wants anyway may be another kind: `Ein- und Ausgang`.
        Some(hyphen) if hyphen.gain.exp() >= chance => {}
        Some(hyphen) => *hyphen = Move { token, gain: (chance + hyphen.gain.exp()).ln(), progress },
        None => moves.push(Move { token, gain: chance.ln(), progress }),
    }
}

/// How far a word that the model has hung on a term is made up, as in `Dialog-Seite`. Only one that
/// translates the term's neighbour in the source makes a true compound.
pub fn invented_share(editor: Editor, progress: &Progress, row: Row) -> f32 {
    if progress.tie != Some(Tie::Hyphen) {
        return 0.0;
    }
    let task = editor.task;
    let met = || editor.met(progress).map(|nth| &task.constraints[nth].source);
    let is_beside = |position: &usize| {
        !task.punctuation[*position]
            && met().any(|term| (term.end..term.end + COMPOUND_REACH).contains(position))
            && !met().any(|term| term.contains(position))
    };
    let beside: f32 =
        task.text.clone().filter(is_beside).map(|position| row.alignment(BEHIND)[position]).sum();
    (1.0 - beside / LEAST_ATTENTION).max(0.0)
}
