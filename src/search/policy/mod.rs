//! The decoding methods. Each says which of the Editor's moves are offered, and at what score.

mod agreement;
mod compounds;
pub mod draft;
mod guided;
pub mod paper;
mod start;
mod vdba;

pub use self::agreement::BestFits;
pub use self::guided::is_near_term;
use super::editor::{Editor, Move, Progress};
use super::{Row, Token};
use crate::model::eam::Side;
use crate::named::named_enum;

named_enum! {
    /// How terms are brought into a translation.
    #[derive(Default)]
    Method, "method" {
        /// Every required term, where the alignment says that it belongs.
        #[default]
        Guided = "guided",
        /// Chen et al.'s Editor on the EAM. Like the next three, it can miss a term.
        EamOutput = "eam-output",
        /// Their Editor on an EAM that sees each candidate token, in a second pass.
        EamInput = "eam-input",
        /// Their Editor on the model's own attention.
        AttOutput = "att-output",
        /// Their Editor on the attention for each candidate token, in a second pass.
        AttInput = "att-input",
        /// Dynamic beam allocation (Hu et al. 2019): every term, with no regard to alignment.
        Vdba = "vdba",
        /// Plain beam search. Terms are only reported.
        None = "none",
    }
}

/// Where the aligners of [`Method::Guided`] are in a row. The paper's methods have one, at 0.
const AHEAD: usize = 0;
const BEHIND: usize = 1;

impl Method {
    /// The aligners that the method reads, in order.
    pub(crate) fn sides(self) -> &'static [Side] {
        match self {
            Self::Guided => &[Side::Output, Side::Input],
            Self::EamOutput | Self::AttOutput => &[Side::Output],
            Self::EamInput | Self::AttInput => &[Side::Input],
            Self::Vdba | Self::None => &[],
        }
    }

    pub(crate) fn is_from_paper(self) -> bool {
        self.sides().len() == 1
    }

    /// Appends the moves of one hypothesis. Returns a correction to its score so far.
    pub(crate) fn moves(
        self,
        editor: Editor,
        progress: &Progress,
        row: Row,
        fits: &BestFits,
        moves: &mut Vec<Move>,
    ) -> f32 {
        if let Some((token, progress)) = editor.dictated(progress) {
            moves.push(Move { token, gain: row.score(token), progress });
            return 0.0;
        }
        match self {
            Self::Guided => return guided::moves(editor, progress, row, fits, moves),
            Self::EamOutput | Self::AttOutput => paper::moves(editor, progress, row, Side::Output, moves),
            Self::EamInput | Self::AttInput | Self::None => {
                paper::moves(editor, progress, row, Side::Input, moves)
            }
            Self::Vdba => vdba::moves(editor, progress, row, moves),
        }
        0.0
    }
}

/// Whether a hypothesis still owes a term although the model would end it, or it is as long as may be.
pub fn is_overdue(editor: Editor, progress: &Progress, row: Row) -> bool {
    let would_end = row.top().next().is_some_and(|(token, _)| token == editor.vocabulary.end());
    editor.owed(progress) != 0
        && editor.dictated(progress).is_none()
        && editor.closed(progress).is_some_and(|closed| editor.pending(&closed).is_empty())
        && (would_end || editor.is_at_limit(progress))
}

/// Appends the model's own choices, at its own scores. `progress` has no open term.
fn free_moves(editor: Editor, progress: &Progress, row: Row, may_end: bool, moves: &mut Vec<Move>) {
    let (end, before) = (editor.vocabulary.end(), moves.len());
    let allowed = |(token, gain): (Token, f32)| {
        Some(Move {
            token,
            gain,
            progress: editor.free(progress, token).filter(|_| may_end || token != end)?,
        })
    };
    if editor.is_at_limit(progress) {
        moves.extend(allowed((end, row.score(end))));
    }
    if moves.len() == before && editor.pending(progress).is_empty() {
        moves.extend(row.top().filter_map(allowed));
    }
    // The asked tokens hold all that agree with the prefix, and a way out where the best are all forbidden.
    if moves[before..].iter().all(|offered| editor.is_trapped(&offered.progress)) {
        moves.truncate(before);
        moves.extend(row.asked().filter_map(allowed));
    }
}
