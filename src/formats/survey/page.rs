//! Checks a page whose blocks the record pairs with their sources. A person may have added or removed some.

use super::texts::{State, Surveyor};
use crate::check::{Checker, with_only};
use crate::formats::options::FileOptions;
use crate::formats::report::{UnitReport, UnitStatus};
use crate::formats::translate::with_plans;
use crate::{Request, Result, WarningCode};

/// A row for each text that is neither missing nor stale. If there are none of those and the page still lacks a
/// change of its source, as in a block of code, one more row says so.
pub fn check_page(bytes: &[u8], request: &Request, options: &FileOptions) -> Result<Vec<UnitReport>> {
    let checker = Checker::of_words(request, |tag| options.lexicon(tag))?;
    with_plans(bytes, request, options, None, |planned, _| {
        let (surveyor, mut rows, mut is_behind) = (Surveyor::new(planned), Vec::new(), false);
        for (plan, step) in
            planned.plans.iter().flat_map(|plan| plan.steps.iter().map(move |step| (plan, step)))
        {
            let Some(text) = surveyor.state(step).and_then(|state| surveyor.text(plan, step, state)) else {
                continue;
            };
            if matches!(text.state, State::Missing | State::Stale) {
                is_behind = true;
                continue;
            }
            let (source, own) = (&text.report.source, &text.report.translation.text);
            let translation = checker
                .check(&step.message.request_to_check(request, own), own)
                .unwrap_or_else(|cause| with_only(source, own, WarningCode::Failed, cause.at("the source")));
            rows.push(UnitReport { translation, ..text.report });
        }
        if !is_behind && !planned.is_merged() && planned.earlier.is_some() {
            let finding = "the page is stale: it lacks a change of its source outside the texts";
            rows.push(UnitReport {
                id: String::new(),
                line: 0,
                source: String::new(),
                status: UnitStatus::Kept,
                translation: with_only("", "", WarningCode::SourceChanged, finding),
                previous_source: None,
                previous_text: None,
            });
        }
        Ok(rows)
    })
}
