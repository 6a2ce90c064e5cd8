//! The last changes that a sentence needs for its terms, which the model could not see.

use super::plan::{Plan, Sentence};
use super::rendered::Rendered;
use super::sentence_term::Handling;
use crate::text::offsets::OffsetMap;

/// Fits the sentence to each term that differs from its stand-in, or may not take an ending.
pub fn fit(plan: &Plan, sentence: &Sentence, rendered: &mut Rendered) {
    let Some(morphology) = plan.target_language.morphology() else { return };
    for (nth, term) in sentence.terms.iter().enumerate() {
        let Some((target, span)) = rendered.written[nth].clone() else { continue };
        let Some((inflection, paradigm)) = term.inflection.as_ref().zip(term.paradigm(target)) else {
            continue;
        };
        let is_own = |at: usize| rendered.written.iter().flatten().all(|(_, term)| !term.contains(&at));
        let (before, form) = (&rendered.text[..span.start], &rendered.text[span.clone()]);
        let edits = match term.handling {
            Handling::StoodIn(_) if !inflection.is_fixed => {
                morphology.fit(paradigm, &rendered.text, span, &is_own)
            }
            _ if inflection.is_fixed
                && term.contradicts_article(plan.target_language, target, &rendered.text, &span) =>
            {
                let mut edits = morphology.avoid_case(paradigm, form, before);
                edits.retain(|(word, _)| is_own(word.start));
                edits
            }
            _ => continue,
        };
        let (text, map) = OffsetMap::replacing(&rendered.text, &edits);
        if plan.bans.allows(&text) {
            rendered.rewrite(text, &map);
        }
    }
}
