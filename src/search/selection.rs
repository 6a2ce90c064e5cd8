//! Which of a step's extensions stay in the beam.

use super::beam::{Beam, Extension, Notes, Settings};
use super::editor::Editor;

/// How many extensions go on, and how far behind the leader they may be.
#[derive(Clone, Copy)]
pub struct Cutoff {
    pub places: usize,
    pub margin: f32,
    /// Whether to drop those that only follow a better one.
    pub recombines: bool,
}

impl Cutoff {
    pub fn plain(settings: &Settings) -> Self {
        let profile = &settings.profile.search;
        let margin = if settings.is_narrow { profile.narrow_margin } else { profile.pruning_margin };
        Self { places: settings.beam, margin, recombines: true }
    }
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
    let cutoff = Cutoff::plain(&beam.settings);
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

fn only_follows<S, N>(beam: &Beam<S, N>, extension: &Extension, better: &Extension) -> bool {
    let profile = &beam.settings.profile.search;
    let last_tokens = |extension: &Extension| {
        let before = beam.live[extension.parent].lineage().map(|hypothesis| hypothesis.token);
        [extension.step.token].into_iter().chain(before).take(profile.recombined_tokens)
    };
    let (own, other) = (&extension.step.progress, &better.step.progress);
    better.score - extension.score > profile.recombined_margin
        && (own.met == other.met && own.open.is_none() && other.open.is_none())
        && last_tokens(extension).eq(last_tokens(better))
}

/// Those of the beam's sorted extensions that are within the cutoff. `enter` sees each with those kept so
/// far, and may refuse it.
pub fn within<S: Clone, N: Notes>(
    beam: &Beam<S, N>,
    Cutoff { places, margin, recombines }: Cutoff,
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
        if prunes && recombines && kept.iter().any(|better| only_follows(beam, extension, better)) {
            return false;
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language;
    use crate::search::progress::Move;
    use crate::search::tests::scripted::{settings, task, tokens, vocabulary};
    use crate::subwords::TokenGrammar;

    /// How many of two hypotheses are left, if the second is `behind` after its own first word.
    fn left(shared: &str, behind: f32, prune: bool) -> usize {
        left_under(Settings { prune, ..settings(5) }, shared, behind)
    }

    fn left_under(settings: Settings, shared: &str, behind: f32) -> usize {
        let vocabulary = vocabulary();
        let grammar = TokenGrammar::new(&vocabulary, language::of("de"));
        let mut beam = Beam::<(), ()>::new(task(&tokens(" ab"), Vec::new(), &[]), &grammar, &settings, ());
        let progress = beam.live[0].progress;
        for (own, other) in tokens(&format!(" ab{shared}")).into_iter().zip(tokens(&format!(" cd{shared}"))) {
            let extension =
                |parent, score, token| Extension { parent, score, step: Move { token, gain: 0.0, progress } };
            beam.extensions = vec![extension(0, 0.0, own), extension(beam.live.len() - 1, -behind, other)];
            keep_best(&mut beam);
            beam.advance(|(), _| (), |_, _| ());
        }
        beam.live.len()
    }

    #[test]
    fn a_narrow_search_keeps_only_near_ties() {
        let narrow = |behind| left_under(Settings { is_narrow: true, ..settings(5) }, " ef", behind);
        assert_eq!([narrow(0.2), narrow(0.5), left(" ef", 0.5, true)], [2, 1, 2]);
    }

    #[test]
    fn a_hypothesis_is_dropped_only_once_it_has_long_followed_a_clearly_better_one() {
        assert_eq!(left(" ef gh ij kl", 0.5, true), 1);
        assert_eq!(
            [left(" ef gh ij", 0.5, true), left(" ef gh ij kl", 0.2, true), left(" ef gh ij kl", 0.5, false)],
            [2; 3]
        );
    }
}
