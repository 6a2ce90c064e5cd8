//! Vectorised dynamic beam allocation (Hu et al., NAACL 2019): a term may begin anywhere, at the model's
//! own score, a hypothesis may not end without it, and the beam is shared out by progress.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::search::beam::{Beam, Extension};
use crate::search::editor::{Context, Editor};
use crate::search::model::Scores;
use crate::search::policy::{Needs, Policy};
use crate::search::progress::{Move, Progress};
use crate::search::selection::{keep_best, sort};

pub struct Vdba;

impl<S: Clone> Policy<S> for Vdba {
    type Notes = ();

    fn needs(&self) -> Needs {
        Needs::aligners([])
    }

    fn propose(&mut self, beam: &mut Beam<S, ()>, scores: &Scores) {
        beam.extend(scores, |context, moves| {
            add_moves(context, moves);
            0.0
        });
    }

    fn select(&self, beam: &mut Beam<S, ()>) {
        if beam.task.constraints.is_empty() {
            return keep_best(beam);
        }
        sort(&mut beam.extensions);
        beam.extensions = allocate(beam.editor(), beam.settings.beam, &beam.extensions);
    }
}

fn add_moves(context: Context, moves: &mut Vec<Move>) {
    let Context { editor, progress, row } = context;
    moves.extend(context.term_moves(progress, 0.0));
    let closed = editor.closed(progress);
    if let Some(closed) = &closed {
        let opened = editor.unmet(closed).filter_map(|constraint| {
            editor.open(closed, constraint, editor.opening(closed, constraint, row).spaced)
        });
        moves.extend(opened.flat_map(|opened| context.term_moves(&opened, 0.0)));
    }
    let may_leave_terms = !editor.is_at_limit(progress)
        || (closed.is_some() && editor.missing(progress) == 0)
        || moves.is_empty();
    if let Some(outside) = closed.or_else(|| editor.abandoned(progress)).filter(|_| may_leave_terms) {
        let mut own = Vec::new();
        context.own_moves(&outside, editor.missing(&outside) == 0, &mut own);
        // A token that advances a term always counts for it.
        own.retain(|own| moves.iter().all(|term| term.token != own.token));
        moves.extend(own);
    }
}

/// Deals the beam's places out in turn to the banks of equal progress, the furthest first.
fn allocate(editor: Editor, places: usize, extensions: &[Extension]) -> Vec<Extension> {
    let tokens_met = |progress: &Progress| -> usize {
        let lengths = editor.met(progress).map(|nth| {
            let length = editor.task.constraints[nth].candidates[0].plain.spaced.len();
            let open = progress
                .open
                .filter(|open| usize::from(open.constraint) == nth && editor.closed(progress).is_none());
            open.map_or(length, |open| (open.written as usize).min(length - 1))
        });
        lengths.sum()
    };
    // The candidates are the best overall, each hypothesis's best, and all that advance a term.
    let (mut is_extended, mut dealt) = (0_u128, FxHashMap::<usize, usize>::default());
    let mut turns = Vec::new();
    for (rank, extension) in extensions.iter().enumerate() {
        let (progress, parent_bit) = (&extension.step.progress, 1 << (extension.parent % 128));
        let is_doubtful = editor.needs_longer_word(progress);
        if rank < places || is_extended & parent_bit == 0 || progress.open.is_some() {
            let bank = tokens_met(progress);
            let turn = dealt.entry(bank).or_default();
            turns.push((is_doubtful, *turn, Reverse(bank), rank));
            *turn += usize::from(!is_doubtful);
        }
        is_extended |= if is_doubtful { 0 } else { parent_bit };
    }
    turns.sort_unstable();
    turns.truncate(places);
    turns.sort_unstable_by_key(|turn| turn.3);
    turns.iter().map(|turn| extensions[turn.3]).collect()
}
