//! The Editor of Chen et al. (AAAI 2021), Figure 1: when the next token is aligned to an unused
//! constraint, the constraint's tokens take its place, each with the best score of its step.

use super::free_moves;
use crate::model::eam::Side;
use crate::search::editor::{Editor, Move, Open, Progress};
use crate::search::{Row, Token};

/// On the input side nothing fires here: [`revise`] sees each move after a second pass.
pub(super) fn moves(editor: Editor, progress: &Progress, row: Row, side: Side, moves: &mut Vec<Move>) {
    let gain = row.best_score();
    let Some(closed) = editor.closed(progress) else {
        return moves.extend(editor.continuations(progress).map(|(token, progress)| Move {
            token,
            gain,
            progress,
        }));
    };
    let begin =
        |constraint| fire(editor, &closed, constraint, editor.opening(&closed, constraint, row).spaced, gain);
    let needs_term = !editor.pending(&closed).is_empty() && !editor.task.prefix.rest_is_spellable;
    let fired = match side {
        _ if needs_term => editor.unmet(&closed).find_map(begin),
        Side::Output => aligned_constraint(editor, &closed, row.alignment(0), false).and_then(begin),
        Side::Input => None,
    };
    match fired {
        Some(fired) => moves.push(fired),
        None => free_moves(editor, &closed, row, true, moves),
    }
}

/// ATT-INPUT: replaces a token that turned out to be aligned to an unused constraint. It keeps its score.
pub fn revise(editor: Editor, before: &Progress, offered: Move, alignment: &[f32]) -> Option<Move> {
    let (closed, vocabulary) = (editor.closed(before)?, editor.vocabulary);
    let constraint =
        aligned_constraint(editor, &closed, alignment, !vocabulary.is_punctuation(offered.token))?;
    fire(editor, &closed, constraint, !vocabulary.joins(offered.token), offered.gain)
}

/// Equation 2: the unused constraint that holds the source position with the most weight.
fn aligned_constraint(
    editor: Editor,
    progress: &Progress,
    alignment: &[f32],
    skip_punctuation: bool,
) -> Option<usize> {
    let task = editor.task;
    let positions = task.text.clone().filter(|&position| !(skip_punctuation && task.punctuation[position]));
    let aligned = positions.max_by(|&a, &b| alignment[a].total_cmp(&alignment[b]))?;
    editor.unmet(progress).find(|&constraint| task.constraints[constraint].source.contains(&aligned))
}

/// Begins a term. If it has several candidates they all stay live, and the move is one of its [`choices`].
fn fire(editor: Editor, progress: &Progress, constraint: usize, spaced: bool, gain: f32) -> Option<Move> {
    let opened = editor.open(progress, constraint, spaced)?;
    let (token, mut progress) = editor.continuations(&opened).next()?;
    progress.open.as_mut()?.candidates = opened.open?.candidates;
    Some(Move { token, gain, progress })
}

/// For a move that has just begun a one-to-many constraint: each candidate's tokens, and the move for it.
pub fn choices<'a>(editor: Editor<'a>, fired: Move) -> impl Iterator<Item = (&'a [Token], Move)> {
    let undecided = fired.progress.open.filter(|open| open.candidates.count_ones() > 1);
    editor.live(&fired.progress).filter_map(move |(candidate, tokens)| {
        let mut open: Open = undecided?;
        open.candidates = 1 << candidate;
        let mut chosen = Move { token: tokens[0], ..fired };
        chosen.progress.open = Some(open);
        Some((tokens, chosen))
    })
}
