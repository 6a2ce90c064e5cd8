//! Translates a file.

mod obsolete;
mod planning;

pub use self::obsolete::obsoleting;
pub use self::planning::{Planned, with_plans};
use super::batches::{Translate, translate_all};
use super::examples::Examples;
use super::merge::{self, Score};
use super::options::FileOptions;
use super::outcome::Outcome;
use super::report::FileResult;
use super::steps::{Action, Step};
use super::twins::Twins;
use crate::{Request, Result, Translator};

/// Translates the units of a file that have no translation or a stale one, and leaves all its other bytes as they are.
///
/// `request` gives the languages, the terms and the settings; its text and its markup are not used. Its progress
/// counts units. A unit that fails stays as it was, and its row says why.
pub fn translate_file(
    translator: &Translator,
    bytes: &[u8],
    request: &Request,
    options: &FileOptions,
) -> Result<FileResult> {
    translator.check_languages(&request.from, &request.to)?;
    run(
        bytes,
        request,
        options,
        &|requests| translator.translate_batch(requests),
        Some(&|pairs| translator.score(pairs)),
    )
}

/// The same with anything in the model's place.
pub fn translate_file_with(
    bytes: &[u8],
    request: &Request,
    options: &FileOptions,
    translate: Translate,
) -> Result<FileResult> {
    run(bytes, request, options, translate, None)
}

fn run(
    bytes: &[u8],
    request: &Request,
    options: &FileOptions,
    translate: Translate,
    score: Option<Score>,
) -> Result<FileResult> {
    with_plans(bytes, request, options, score, |planned, merged| {
        let Planned { source, target, history, judge, plans, .. } = *planned;
        let steps =
            plans.iter().enumerate().flat_map(|(nth, plan)| plan.steps.iter().map(move |step| (nth, step)));
        let wanted = Vec::from_iter(steps.filter(|(_, step)| step.action == Action::Translate));
        let mut results = Vec::new();
        if !wanted.is_empty() {
            let examples =
                Examples::new(plans, Twins::new(plans, source.document), judge, options.overwrite)?;
            let request_of = |&(nth, step): &(usize, &Step)| {
                options.neighbours.iter().cloned().fold(examples.request_in(nth, step), Request::memory)
            };
            results = translate_all(request, wanted.iter().map(request_of), translate)?;
        }
        let (mut outcome, mut results) =
            (Outcome::new(target, judge, history.record, merged), results.into_iter());
        for plan in plans {
            match obsoleting(planned, plan).filter(|_| options.is_whole) {
                Some(edit) => outcome.edit(edit),
                None => outcome.add(plan, &mut results),
            }
        }
        outcome.finish(if planned.is_page() { merge::recorded_lines(source) } else { Vec::new() })
    })
}
