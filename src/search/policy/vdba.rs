//! Vectorised dynamic beam allocation (Hu et al., NAACL 2019): a term may begin anywhere, at the model's
//! own score, and a hypothesis may not end without it. `selection` shares the beam out by progress.

use super::free_moves;
use crate::search::editor::{Editor, Move, Progress};
use crate::search::{Row, Token};

pub(super) fn moves(editor: Editor, progress: &Progress, row: Row, moves: &mut Vec<Move>) {
    let scored = |(token, progress): (Token, Progress)| Move { token, gain: row.score(token), progress };
    moves.extend(editor.continuations(progress).map(scored));
    let closed = editor.closed(progress);
    if let Some(closed) = &closed {
        let opened = editor.unmet(closed).filter_map(|constraint| {
            editor.open(closed, constraint, editor.opening(closed, constraint, row).spaced)
        });
        moves.extend(opened.flat_map(|opened| editor.continuations(&opened)).map(scored));
    }
    let may_stray =
        !editor.is_at_limit(progress) || (closed.is_some() && editor.owed(progress) == 0) || moves.is_empty();
    if let Some(free) = closed.or_else(|| editor.abandoned(progress)).filter(|_| may_stray) {
        let advancing = moves.len();
        free_moves(editor, &free, row, editor.owed(&free) == 0, moves);
        // A token that advances a term always counts for it.
        let own = moves.split_off(advancing);
        let own =
            Vec::from_iter(own.into_iter().filter(|own| moves.iter().all(|term| term.token != own.token)));
        moves.extend(own);
    }
}
