//! The existing translations of a file, as memories for its other texts.

use std::sync::Arc;

use super::merge::Judge;
use super::steps::{Action, Plan, Step};
use super::twins::Twins;
use super::unit::{Message, Unit};
use crate::memory::{Scope, Whereabouts};
use crate::{Memory, MemoryOptions, Request, Result};

/// What a match gives as its origin.
const ORIGIN: &str = "the existing translation";
const ORIGIN_OF_DRAFT: &str = "a machine's translation elsewhere in the file";

pub struct Examples<'a> {
    pattern: &'a Request,
    options: MemoryOptions,
    of_file: Option<Arc<Memory>>,
    is_overwriting: bool,
    plans: &'a [Plan<'a>],
    twins: Twins<'a>,
}

impl<'a> Examples<'a> {
    pub fn new(
        plans: &'a [Plan<'a>],
        twins: Twins<'a>,
        judge: &Judge<'a>,
        is_overwriting: bool,
    ) -> Result<Self> {
        let options = MemoryOptions::new(&judge.request.from, &judge.request.to).name(ORIGIN);
        let memory = Memory::new(&options)?;
        let lost = plans
            .iter()
            .flat_map(|plan| &plan.leftovers)
            .filter_map(|&(_, text)| Some((judge.source_of(text)?, text)));
        let steps = || plans.iter().flat_map(|plan| &plan.steps);
        let outdated = steps().filter_map(|step| step.outdated);
        let current = steps().filter(|step| step.action == Action::Keep).filter_map(|step| {
            let text = step
                .earlier
                .filter(|text| judge.is_bilingual || judge.misfit(&step.message, text.text).is_none())?;
            Some((&*step.message.source, text))
        });
        // The later beats the earlier.
        let pairs = lost.chain(outdated).chain(current).filter(|(source, text)| {
            !is_overwriting
                && text.is_persons()
                && !text.needs_review()
                && is_example(source, text.text, text.message)
        });
        let of_form = |message: &Message| Scope { count: message.sample, ..Scope::default() };
        memory.add_all(pairs.map(|(source, text)| ([source, text.text], "", of_form(text.message))))?;
        let of_file = (!memory.is_empty()).then(|| Arc::new(memory));
        Ok(Self { pattern: judge.request, options, of_file, is_overwriting, plans, twins })
    }

    /// The request for a step of the `nth` plan.
    pub fn request_in(&self, nth: usize, step: &Step) -> Request {
        let mut request = self.request(step);
        let source = |nth: usize| Some(self.plans.get(nth)?.source?.messages.first()?.source.clone());
        request.whereabouts = Whereabouts {
            name: self.plans[nth].source.map(|unit| unit.id.clone()).unwrap_or_default(),
            neighbours: [nth.wrapping_sub(1), nth + 1].map(|nth| source(nth).unwrap_or_default()),
            count: step.message.sample,
        };
        request
    }

    /// A text's own earlier translation comes first, then the request's memories, then the rest of the file, and
    /// last the draft of a twin.
    fn request(&self, step: &Step) -> Request {
        let mut request = step.message.request(self.pattern);
        let of_pair = |pair: [&str; 2], options: &MemoryOptions| {
            let memory = Memory::new(options).ok()?;
            let scope = Scope { count: step.message.sample, ..Scope::default() };
            memory.add_all([(pair, "", scope)]).ok().map(|_| Arc::new(memory))
        };
        let outdated = self.twins.outdated(step).filter(|_| !self.is_overwriting);
        request.memories.splice(..0, outdated.and_then(|pair| of_pair(pair, &self.options)));
        request.memories.extend(self.of_file.clone());
        if let Some(draft) = self.twins.draft(step) {
            let options = self.options.clone().name(ORIGIN_OF_DRAFT);
            request.memories.extend(of_pair([&step.message.source, draft], &options));
        }
        // The file is to have one form of address, whichever other memories have.
        request.or_address(|own| self.of_file.as_ref()?.address([&own.from, &own.to]))
    }
}

pub fn scope<'u>(unit: &'u Unit, message: &Message) -> Scope<'u> {
    Scope { context: &unit.id, count: message.sample, is_exclusive: false }
}

/// Whether a translation is one to follow. A plural form without its number would be taken for another, and a copy of
/// more than a word is likelier to be untranslated than right.
pub fn is_example(source: &str, text: &str, message: &Message) -> bool {
    let is_copied_phrase = source == text && source.trim().contains(' ');
    !message.is_draft
        && message.is_plural_form == message.sample.is_some()
        && !message.is_value
        && !is_copied_phrase
}
