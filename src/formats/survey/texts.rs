//! The state of one text.

use crate::check::with_only;
use crate::formats::merge::Earlier;
use crate::formats::record::Author;
use crate::formats::report::{UnitReport, UnitStatus};
use crate::formats::says::prose;
use crate::formats::steps::{Action, Plan, Step};
use crate::formats::translate::{Planned, obsoleting};
use crate::formats::unit::Message;
use crate::text::encoding::lines;
use crate::{Translation, WarningCode};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Missing,
    /// It translates what the source no longer says.
    Stale,
    /// termweave has written it, or its source has changed under it, and no person has seen to it since.
    Unreviewed,
    Settled,
    /// The source no longer has it.
    Lost,
    /// The same, in a format that can mark it.
    Obsolete,
}

pub struct Text {
    pub state: State,
    /// Its line is that in the translation so far. A missing or stale one has that as its finding.
    pub report: UnitReport,
}

pub(super) struct Surveyor<'a> {
    planned: &'a Planned<'a>,
    line_starts: Vec<usize>,
}

impl<'a> Surveyor<'a> {
    pub fn new(planned: &'a Planned<'a>) -> Self {
        let earlier = planned.earlier.iter().flat_map(|earlier| lines(&earlier.file.text));
        Self { planned, line_starts: earlier.map(|line| line.start).collect() }
    }

    /// There is none for what needs no translation.
    pub fn state(&self, step: &Step) -> Option<State> {
        let awaits_review = |text: Earlier| match self.planned.judge.is_bilingual {
            true => step.message.is_draft,
            false => text.author() == Author::Termweave || text.needs_review(),
        };
        match step.action {
            Action::Translate | Action::Review if step.outdated.is_some() => Some(State::Stale),
            Action::Translate => Some(State::Missing),
            _ if !step.message.has_words() => None,
            _ => Some(if awaits_review(step.earlier?) { State::Unreviewed } else { State::Settled }),
        }
    }

    pub fn text(&self, plan: &Plan, step: &Step, state: State) -> Option<Text> {
        let (message, earlier) = (&*step.message, step.earlier.or(step.outdated.map(|(_, text)| text)));
        let text = earlier.map_or("", |earlier| earlier.text);
        let previous = step.outdated.map(|(old, _)| old).or_else(|| earlier?.changed_from());
        let translation = match (state, previous) {
            (State::Missing, _) => missing(message, text),
            (State::Stale, Some(old)) => {
                let old = prose(old, message.dialect.markup);
                let finding = format!("the translation is stale: its source has changed from `{old:.200}`");
                with_only(&message.source, text, WarningCode::SourceChanged, finding)
            }
            _ => given(text),
        };
        let report = UnitReport::new(plan.source?, message, UnitStatus::Kept, translation);
        let previous_source = previous.map(str::to_owned);
        Some(Text { state, report: UnitReport { line: self.line(plan), previous_source, ..report } })
    }

    /// The texts of a unit that the source has lost, or for which the translation has no place.
    pub fn without_steps(&self, plan: &Plan) -> Vec<Text> {
        let text = |unit, message: &Message, state, translation| {
            let report = UnitReport::new(unit, message, UnitStatus::Kept, translation);
            Text { state, report: UnitReport { line: self.line(plan), ..report } }
        };
        let is_bilingual = self.planned.judge.is_bilingual;
        match (plan.source, plan.earlier, plan.row.merged) {
            (Some(unit), _, None) if !is_bilingual && !self.planned.is_page() => {
                let wanted = unit.messages.iter().filter(|own| own.has_words() && !own.is_spare);
                wanted.map(|own| text(unit, own, State::Missing, missing(own, ""))).collect()
            }
            (None, Some(unit), Some(_)) if !plan.row.is_item => {
                let state =
                    if obsoleting(self.planned, plan).is_some() { State::Obsolete } else { State::Lost };
                let lost =
                    unit.messages.iter().filter(|own| is_bilingual || own.target.is_some() && !own.is_value);
                lost.map(|own| text(unit, own, state, given(own.target.as_deref().unwrap_or_default())))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    fn line(&self, plan: &Plan) -> usize {
        let precedent = || Some(&self.planned.earlier?.document.units[plan.row.precedent?]);
        let unit = plan.earlier.or_else(precedent);
        unit.map_or(0, |unit| self.line_starts.partition_point(|&start| start <= unit.span.start))
    }
}

fn given(text: &str) -> Translation {
    Translation::given(text, Vec::new(), Vec::new())
}

/// A form for no everyday number is translated, but its lack is no finding.
fn missing(message: &Message, text: &str) -> Translation {
    match message.is_optional || !message.has_words() {
        true => given(text),
        false => with_only(&message.source, text, WarningCode::Untranslated, "the translation is missing"),
    }
}
