//! Which of a step's extensions stay in the beam.

use super::beam::{Beam, Extension, Notes};
use super::editor::Editor;

/// How many nats behind the leader a hypothesis is hopeless. On newstest2013 a wider margin gains no BLEU.
pub const PRUNING_MARGIN: f32 = 1.5;

/// How many extensions go on, and how far behind the leader they may be.
#[derive(Clone, Copy)]
pub struct Cutoff {
    pub places: usize,
    pub margin: f32,
}

/// The terms on which an extension competes for the beam.
#[derive(Clone, Copy)]
pub struct Entry {
    /// If not, it shares the place of one that was kept.
    pub takes_place: bool,
    /// Whether it stays even beyond the cutoff.
    pub is_reserved: bool,
}

/// Plain beam search's choice.
pub fn keep_best<S: Clone, N: Notes>(beam: &mut Beam<S, N>) {
    sort(&mut beam.extensions);
    let cutoff = Cutoff { places: beam.settings.beam, margin: PRUNING_MARGIN };
    beam.extensions = within(beam, cutoff, |_, _| Some(Entry { takes_place: true, is_reserved: false }));
}

/// Puts the best first.
pub fn sort(extensions: &mut [Extension]) {
    extensions.sort_by(|a, b| b.score.total_cmp(&a.score));
}

/// The best of sorted extensions that is no possible dead end.
pub fn leader(editor: Editor, extensions: &[Extension]) -> Option<Extension> {
    let is_safe = |extension: &&Extension| !editor.needs_longer_word(&extension.step.progress);
    extensions.iter().find(is_safe).or(extensions.first()).copied()
}

/// Those of the beam's sorted extensions that are within the cutoff. `enter` sees each with those kept so
/// far, and may refuse it.
pub fn within<S: Clone, N: Notes>(
    beam: &Beam<S, N>,
    Cutoff { places, margin }: Cutoff,
    mut enter: impl FnMut(&Extension, &[Extension]) -> Option<Entry>,
) -> Vec<Extension> {
    let editor = beam.editor();
    // Several results need rivals, however far behind.
    let prunes = beam.settings.prune && beam.settings.n_best == 1;
    let floor = leader(editor, &beam.extensions)
        .filter(|_| prunes)
        .map_or(f32::NEG_INFINITY, |leader| leader.score - margin);
    let (mut rank, mut live, mut doubtful) = (0, 0, 0);
    let mut kept = Vec::new();
    let stays = |extension: &&Extension| {
        let is_close = extension.score >= floor;
        // It may be a dead end, so it takes no other's place.
        if editor.needs_longer_word(&extension.step.progress) {
            doubtful += 1;
            return doubtful <= places && live < places && is_close;
        }
        let Some(Entry { takes_place, is_reserved }) = enter(extension, &kept) else { return false };
        let ends = extension.step.token == editor.vocabulary.end();
        rank += usize::from(takes_place);
        live += usize::from(takes_place && !ends);
        let stays = is_reserved || is_close && if ends { rank } else { live } <= places;
        kept.extend(stays.then_some(**extension));
        stays
    };
    beam.extensions.iter().filter(stays).copied().collect()
}
