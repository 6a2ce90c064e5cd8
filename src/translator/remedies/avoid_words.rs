//! Searches again without words that should not be there: a negation, a unit or a remark that the source lacks, a word that does
//! not exist, or an article with a noun that it does not fit.

use super::remedy::{Comparison, Next, Remedy};
use crate::WarningCode::{DoubtfulWord, Invented, NegationMismatch, NumberMismatch};
use crate::search::Repeats;
use crate::text::words::find_whole;
use crate::translator::attempt::{Adjustments, Attempt};
use crate::translator::outcome::Outcome;

pub struct AvoidWords;

impl Remedy for AvoidWords {
    fn propose<'a>(
        &self,
        attempt: &Attempt<'a>,
        outcome: &Outcome,
        shared: &Adjustments,
    ) -> Option<Next<'a>> {
        let (best, mut next) = (outcome.best(), shared.clone());
        let may_reword = attempt.tokens <= attempt.profile().review.longest_to_reword || !shared.are_none();
        let findings = best.findings.iter().filter(|own| {
            matches!(own.code, NegationMismatch | NumberMismatch) || own.code == DoubtfulWord && may_reword
        });
        for span in findings.filter(|finding| finding.harm > 0).filter_map(|finding| finding.target) {
            let words = &best.text[span];
            if find_whole(&best.text.to_lowercase(), &words.to_lowercase()).count() > 1 {
                let penalty = attempt.profile().search.repeat_penalty;
                let owed = best.text.matches(words).count() as u32 - 1;
                next.repeats = Some(Repeats { text: words.to_owned(), owed, penalty });
            } else if words.contains(char::is_alphabetic) {
                // With its space it is a whole word.
                next.avoided.push(format!("{words} "));
            }
        }
        next.is_unpruned |= best.has(NegationMismatch);
        let invented = best.findings_of(Invented).filter_map(|finding| finding.target);
        next.avoided.extend(
            invented.filter(|&span| best.text[span].starts_with('(')).map(|_| "(".to_owned()).take(1),
        );
        (next != *shared).then_some(Next::Adjusted(next))
    }

    /// A sentence that says the opposite reads well, so the confidence says nothing of it. But a word that is plainly
    /// wrong is better than one that the model was driven to, which may mean something else unseen.
    fn accepts(&self, both: &Comparison) -> Option<bool> {
        let findings = &both.first.best().findings;
        let is_about_words = findings.iter().all(|own| own.code == DoubtfulWord) && !findings.is_empty();
        if is_about_words && !both.drops_examples && both.cost() > both.profile.search.most_cost_of_rewording
        {
            return Some(false);
        }
        (both.first.best().has(NegationMismatch) && both.has_less_harm()).then_some(true)
    }
}
