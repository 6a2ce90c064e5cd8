//! Searches again without the informal words, where the formal address is wanted. Without them a model falls back on
//! the formal one, which it knows best.

use super::remedy::{Comparison, Next, Remedy};
use crate::WarningCode::WrongAddress;
use crate::language::address::Form;
use crate::translator::attempt::{Adjustments, Attempt};
use crate::translator::memories::examples::Trust;
use crate::translator::outcome::Outcome;

pub struct AvoidAddress;

impl Remedy for AvoidAddress {
    fn propose<'a>(
        &self,
        attempt: &Attempt<'a>,
        outcome: &Outcome,
        shared: &Adjustments,
    ) -> Option<Next<'a>> {
        let (plan, best) = (attempt.plan, outcome.best());
        let address = plan.target_language.address().filter(|_| plan.address == Some(Form::Formal))?;
        let found =
            Vec::from_iter(best.findings_of(WrongAddress).filter_map(|own| Some(&best.text[own.target?])));
        found.first()?;
        // Examples in the other form would outweigh what is avoided.
        let examples = 0..attempt.sentence.examples.as_ref().map_or(0, |examples| examples.pairs.len());
        if examples.clone().any(|example| Trust::after(&attempt.doubts, example) != Trust::None) {
            let doubts = examples.clone().chain(examples).collect();
            return Some(Next::Instead(vec![Attempt { doubts, ..attempt.again() }]));
        }
        // With its space, a beginning is a whole word.
        let words = found.into_iter().chain(address.informal_words()).map(|word| format!("{word} "));
        let avoided = shared.avoided.iter().cloned().chain(words).collect();
        Some(Next::Adjusted(Adjustments { avoided, ..shared.clone() }))
    }

    /// A memory gives confidence to its own form, whichever is wanted.
    fn accepts(&self, both: &Comparison) -> Option<bool> {
        let is_mended = both.first.best().has(WrongAddress) && !both.second.best().has(WrongAddress);
        (is_mended && both.has_less_harm()).then_some(true)
    }
}
