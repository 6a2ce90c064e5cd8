//! What `guided` does when the model would end a sentence that still owes a term.

use super::Beam;
use crate::search::editor::Editor;
use crate::search::selection::Offer;

impl<S> Beam<'_, S> {
    /// Keeps hypotheses that are over but for a missing term from tacking it on.
    ///
    /// If the best is one of them, the sentence is over for all that miss the same terms. When that
    /// leaves none, the search goes back to where the first missing term had its best chance.
    pub(super) fn settle_debts(&mut self, overdue: &[usize]) {
        let editor = Editor { task: &self.task, vocabulary: self.vocabulary };
        let debtor = self.live[overdue[0]].clone();
        let owed = editor.owed(&debtor.progress);
        let survives = |offer: &Offer| {
            !overdue.contains(&offer.parent)
                && (overdue[0] != 0 || self.live[offer.parent].progress.met & owed != 0)
        };
        if self.offers.iter().any(survives) || self.finished.len() >= self.settings.n_best {
            return self.offers.retain(survives);
        }
        let open_to_change =
            || debtor.lineage().take_while(|hypothesis| hypothesis.progress.length >= self.settled);
        let best_chance = |constraint: usize| {
            let chances = open_to_change().flat_map(|hypothesis| {
                hypothesis.chances.get().into_iter().flatten().map(move |offer| (hypothesis, offer))
            });
            let own = chances.filter(|(_, offer)| {
                offer.step.progress.open.is_some_and(|open| usize::from(open.constraint) == constraint)
            });
            own.max_by(|a, b| a.1.step.gain.total_cmp(&b.1.step.gain))
        };
        let missing = editor.unmet(&debtor.progress).filter(|constraint| owed >> constraint & 1 == 1);
        if let Some((hypothesis, offer)) =
            missing.filter_map(best_chance).min_by_key(|(hypothesis, _)| hypothesis.progress.length)
        {
            let term_of = |offer: &Offer| offer.step.progress.met;
            let spellings = hypothesis
                .chances
                .get()
                .into_iter()
                .flatten()
                .filter(|other| term_of(other) == term_of(offer));
            self.offers = spellings.map(|other| Offer { parent: 0, ..*other }).collect();
            self.live = vec![hypothesis.clone()];
            self.settled = hypothesis.progress.length + 1;
        }
    }
}
