//! A person accepts texts as they are, and they become theirs.

use super::texts::{State, Surveyor, Text};
use crate::error::{ensure, error};
use crate::formats::digest::digest;
use crate::formats::merge::entry_id;
use crate::formats::options::FileOptions;
use crate::formats::record::{Author, Entry, Record};
use crate::formats::report::FileResult;
use crate::formats::translate::with_plans;
use crate::formats::unit::Written;
use crate::{Request, Result};

/// Returns the translation so far without termweave's remarks on the chosen texts, its new record, and a row for each.
pub fn accept(
    bytes: &[u8],
    request: &Request,
    options: &FileOptions,
    is_chosen: &dyn Fn(&Text) -> bool,
) -> Result<FileResult> {
    ensure!(
        !options.format.is_bilingual(),
        Unsupported,
        "a {} file has a review state of its own, such as `fuzzy`; change that in the file or in an editor for it",
        options.format
    );
    let mut record = Record::parse(&options.record, request)?;
    with_plans(bytes, request, options, None, |planned, _| {
        let earlier = planned.earlier.ok_or_else(|| error!(InvalidArgument, "it has no translations yet"))?;
        let (surveyor, mut edits, mut rows) = (Surveyor::new(planned), Vec::new(), Vec::new());
        for (plan, step) in
            planned.plans.iter().flat_map(|plan| plan.steps.iter().map(move |step| (plan, step)))
        {
            let state = surveyor.state(step).filter(|state| *state != State::Settled);
            let text = state.and_then(|state| surveyor.text(plan, step, state)).filter(is_chosen);
            let (Some(text), Some(unit), Some(standing)) = (text, plan.earlier, step.earlier) else {
                continue;
            };
            // The record's lines would no longer be those of the sources of its entries.
            ensure!(
                text.state != State::Stale || !planned.is_page(),
                Unsupported,
                "line {}: a stale block of a page cannot be accepted before it has been brought up to date",
                text.report.line
            );
            let accepted = Entry {
                id: entry_id(unit, standing.message),
                source: Some(step.message.source.replace("\r\n", "\n")),
                target: digest(standing.text),
                by: Author::Person,
                changed_from: None,
            };
            let own = standing.entry.filter(|entry| entry.id == accepted.id);
            match own.and_then(|entry| planned.history.record.entries.element_offset(entry)) {
                Some(nth) => record.entries[nth] = accepted,
                None => record.entries.push(accepted),
            }
            if earlier.file.format.has_notes() {
                edits.extend(earlier.file.write(unit, &Written { texts: &[None], notes: &[], like: None })?);
            }
            rows.push((plan.row.earlier, text.report));
        }
        Ok(FileResult::new(earlier.file.finish(earlier.document, edits)?, rows, record.into_bytes(request)))
    })
}
