//! Where each text of a translation stands, without translating any.

mod accept;
mod page;
mod texts;

use std::cell::Cell;

pub use self::accept::accept;
pub use self::page::check_page;
use self::texts::Surveyor;
pub use self::texts::{State, Text};
use super::merge::{self, Earlier};
use super::options::FileOptions;
use super::report::FileResult;
use super::steps::{Action, Plan};
use super::translate::{Planned, translate_file_with, with_plans};
use crate::error::error;
use crate::{Request, Result, SentencePair};

/// What translating a file would find.
#[derive(Default)]
pub struct Survey {
    /// Those that want something done.
    pub texts: Vec<Text>,
    /// How many others there are: a person has written or accepted them, for the present source.
    pub settled: usize,
    /// Whether there is something to translate, or a text that only a model can place.
    pub needs_model: bool,
    /// Whether translating would surely change neither the file nor its record.
    pub is_current: bool,
    pub is_page: bool,
}

impl Survey {
    pub fn count(&self, state: State) -> usize {
        self.texts.iter().filter(|text| text.state == state).count()
    }
}

/// Takes what [`translate_file`](crate::translate_file) takes.
pub fn survey(bytes: &[u8], request: &Request, options: &FileOptions) -> Result<Survey> {
    let has_asked = Cell::new(false);
    let score = |pairs: &[SentencePair]| {
        has_asked.set(has_asked.get() || !pairs.is_empty());
        Vec::new()
    };
    with_plans(bytes, request, options, Some(&score), |planned, _| {
        let (surveyor, mut survey) = (Surveyor::new(planned), Survey::default());
        for plan in planned.plans {
            for step in &plan.steps {
                match surveyor.state(step) {
                    Some(State::Settled) => survey.settled += 1,
                    state => survey.texts.extend(state.and_then(|state| surveyor.text(plan, step, state))),
                }
            }
            survey.texts.extend(surveyor.without_steps(plan));
        }
        survey.needs_model = has_asked.get() || planned.steps().any(|step| step.action == Action::Translate);
        survey.is_page = planned.is_page();
        survey.is_current = planned.is_merged()
            && !survey.needs_model
            && planned.steps().all(|step| step.action == Action::Keep)
            && survey.texts.iter().all(|text| matches!(text.state, State::Unreviewed | State::Lost))
            && is_recorded(planned);
        Ok(survey)
    })
}

/// Whether the record says all that there is to say, and no more.
fn is_recorded(planned: &Planned) -> bool {
    let Planned { source, target, history, plans, .. } = *planned;
    let needs_no_entry = |text: Earlier| target.document.keys_are_sources || text.text.trim().is_empty();
    let has_its_entry = |text: Earlier, source: &str| match text.source() {
        Some(recorded) => !text.is_edited && recorded == source,
        None => needs_no_entry(text),
    };
    let is_plan_recorded = |plan: &Plan| {
        plan.steps
            .iter()
            .all(|step| step.earlier.is_none_or(|text| has_its_entry(text, &step.message.source)))
            && plan.leftovers.iter().all(|(_, text)| text.entry.is_some() || !plan.row.is_item)
    };
    plans.iter().all(is_plan_recorded)
        && history.all().filter(|text| text.entry.is_some()).count() == history.record.entries.len()
        && (!planned.is_page() || history.record.lines == merge::recorded_lines(source))
}

/// Brings a file up to date for which the [survey] needs no model.
pub fn renew(bytes: &[u8], request: &Request, options: &FileOptions) -> Result<FileResult> {
    let refuse =
        |_: &[Request]| vec![Err(error!(Inference, "it has changed meanwhile, and now needs a model"))];
    translate_file_with(bytes, request, options, &refuse)
}
