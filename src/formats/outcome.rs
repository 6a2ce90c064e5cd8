//! Writes what has been decided and translated into a file and its report.

use rustc_hash::FxHashSet;

use super::effect::Effect;
use super::file::Version;
use super::merge::{Earlier, Judge, Merged, entry_id};
use super::notes;
use super::record::Record;
use super::recorder::Recorder;
use super::report::{FileResult, UnitReport, UnitStatus};
use super::splice::Edit;
use super::steps::{Action, Plan};
use super::unit::{Message, Unit, Written};
use crate::check::{Checker, is_broken, with_only};
use crate::error::error;
use crate::{Error, Request, Result, Translation, WarningCode};

pub struct Outcome<'a> {
    target: Version<'a>,
    judge: &'a Judge<'a>,
    recorder: Recorder<'a>,
    edits: Vec<Edit>,
    /// Each with the number of its unit in the target.
    reports: Vec<(Option<usize>, UnitReport)>,
    warnings: Vec<String>,
    /// The blocks of a page that a person has removed.
    removed_blocks: usize,
}

impl<'a> Outcome<'a> {
    pub fn new(target: Version<'a>, judge: &'a Judge<'a>, earlier: &Record, merged: Merged) -> Self {
        let (recorder, Merged { displaced, warnings, .. }) =
            (Recorder::new(target.document, earlier), merged);
        let mut outcome = Self {
            target,
            judge,
            recorder,
            edits: Vec::new(),
            reports: Vec::new(),
            warnings,
            removed_blocks: 0,
        };
        displaced.iter().for_each(|line| outcome.remove(String::new(), "", "", line));
        outcome
    }

    /// `results` has the translation of each step that wants one.
    pub fn add(&mut self, plan: &Plan, results: &mut impl Iterator<Item = Result<Translation>>) {
        self.add_leftovers(plan);
        let Some(source) = plan.source else { return };
        let Some(place) = plan.row.merged else { return self.add_placeless(source) };
        let done = Vec::from_iter(plan.steps.iter().map(|step| {
            let result = (step.action == Action::Translate).then(|| results.next()).flatten();
            let searched = result.map(|result| verified(&step.message, self.judge.request, result?));
            Ok(Effect::done(step, searched.transpose()?))
        }));
        // A unit succeeds or fails as a whole.
        let done = done.into_iter().collect::<Result<Vec<_>>>();
        let (effects, failure) = match done.and_then(|done| self.write(plan, place, &done).map(|()| done)) {
            Ok(done) => (done, None),
            Err(cause) => {
                let undone = Vec::from_iter(plan.steps.iter().map(Effect::undone));
                // That is only to mark what is stale, which the report does in any case.
                let _ = self.write(plan, place, &undone);
                (undone, Some(cause))
            }
        };
        for (nth, effect) in effects.into_iter().enumerate() {
            self.recorder.add((place, nth), &effect);
            if let Some(text) = effect.displaced().filter(|_| !self.target.file.format.has_notes()) {
                let old = effect.step.earlier.and_then(Earlier::source).unwrap_or_default();
                self.recorder.set_aside(self.recorder.id((place, nth)), old, text);
            }
            self.report(source, place, effect, failure.as_ref());
        }
    }

    /// Changes something beside the translations.
    pub fn edit(&mut self, edit: Edit) {
        self.edits.push(edit);
    }

    fn write(&mut self, plan: &Plan, place: usize, effects: &[Effect]) -> Result<()> {
        // A bilingual file marks for review what is written into it, so there the same text is written again.
        let is_written = |effect: &&Effect| {
            let is_marked = effect.is_searched() || effect.follows_change() && !effect.text.is_empty();
            effect.has_new_text() || self.judge.is_bilingual && is_marked
        };
        let texts =
            Vec::from_iter(effects.iter().map(|own| Some(own).filter(is_written).map(|own| &*own.text)));
        let mut notes = Vec::new();
        for effect in effects
            .iter()
            .filter(|own| own.step.action != Action::Keep && self.target.file.format.has_notes())
        {
            notes.extend_from_slice(&effect.translation.warnings);
            // An entry that has a precedent has been given its text already.
            notes.extend(effect.displaced().filter(|_| plan.row.precedent.is_none()).map(notes::of_replaced));
        }
        notes.dedup();
        if texts.iter().any(Option::is_some) || !notes.is_empty() {
            // A person's text is spelled as it was, and any other as its source.
            let like = effects
                .first()
                .filter(|own| own.is_searched() || own.kept().is_none() || !own.step.message.has_words());
            let written = Written { texts: &texts, notes: &notes, like: like.map(|own| &*own.step.message) };
            self.edits.extend(self.target.file.write(&self.target.document.units[place], &written)?);
        }
        Ok(())
    }

    fn report(&mut self, source: &Unit, place: usize, mut effect: Effect, failure: Option<&Error>) {
        let (step, previous_text) = (effect.step, effect.displaced().map(str::to_owned));
        let status = match failure.filter(|_| !effect.is_done) {
            Some(cause) => {
                effect.warn(WarningCode::Failed, cause.to_string());
                UnitStatus::Failed
            }
            None if effect.is_searched() => UnitStatus::Translated,
            None if step.standing.is_none() && step.message.is_spare => return,
            None if !step.message.has_words() && previous_text.is_none() => return,
            None => UnitStatus::Kept,
        };
        // A person's text may be older than the record, and so of another source.
        if status == UnitStatus::Kept
            && !self.judge.is_bilingual
            && effect.kept().is_some_and(Earlier::is_persons)
        {
            self.judge
                .misfit(&step.message, &effect.text)
                .into_iter()
                .for_each(|finding| effect.translation.warn(finding));
        }
        let report = UnitReport::new(source, &step.message, status, effect.translation);
        let previous_source = step.outdated.map(|(source, _)| source.to_owned());
        self.reports.push((Some(place), UnitReport { previous_source, previous_text, ..report }));
    }

    fn add_leftovers(&mut self, plan: &Plan) {
        let Some(unit) = plan.earlier else { return };
        for &(nth, text) in &plan.leftovers {
            match plan.row.merged {
                Some(place) => self.recorder.carry((place, nth), text, plan.row.is_item),
                None if text.is_persons() && !text.text.trim().is_empty() => {
                    let source = self.judge.source_of(text).unwrap_or_default();
                    self.remove(entry_id(unit, text.message), &unit.id, source, text.text);
                }
                None => {}
            }
        }
    }

    /// A unit of the source for which the output has no place. In a bilingual file, that says not to translate it.
    fn add_placeless(&mut self, unit: &Unit) {
        for message in
            unit.messages.iter().filter(|own| own.has_words() && !own.is_spare && !self.judge.is_bilingual)
        {
            if self.target.document.outline.is_none() {
                self.removed_blocks += 1;
                continue;
            }
            let cause =
                "the output has another kind of value in its place; remove that to have it translated";
            let translation = with_only(&message.source, "", WarningCode::Failed, cause);
            self.reports.push((None, UnitReport::new(unit, message, UnitStatus::Failed, translation)));
        }
    }

    /// Sets a person's text aside under its `key`, and reports it under its `id`.
    fn remove(&mut self, key: String, id: &str, source: &str, text: &str) {
        self.recorder.set_aside(key, source, text);
        let message = format!("`{text:.80}` has no place in the source any more, and is now in the record");
        let report = UnitReport {
            id: id.to_owned(),
            line: 0,
            source: source.to_owned(),
            status: UnitStatus::Removed,
            translation: with_only(source, "", WarningCode::SourceChanged, message),
            previous_source: None,
            previous_text: Some(text.to_owned()),
        };
        self.reports.push((None, report));
    }

    /// `lines` are those of a page's source.
    pub fn finish(mut self, lines: Vec<String>) -> Result<FileResult> {
        let finished = self.target.file.finish(self.target.document, self.edits)?;
        let record = self.recorder.finish(&finished, lines).into_bytes(self.judge.request);
        if let count @ 1.. = self.removed_blocks {
            self.warnings.push(format!(
                "{count} of the source's blocks of text have been removed from it, and stay out"
            ));
        }
        let mut result = FileResult::new(finished, self.reports, record);
        result.warnings.append(&mut self.warnings);
        Ok(result)
    }
}

/// No translation that could break its program goes into a file.
fn verified(message: &Message, pattern: &Request, mut translation: Translation) -> Result<Translation> {
    let checker = Checker { skips_words: true, ..Checker::default() };
    let mut known =
        FxHashSet::from_iter(translation.warning_details.iter().map(|own| own.source_span.clone()));
    for finding in
        checker.check(&message.request_to_check(pattern, &message.source), &translation.text)?.warning_details
    {
        if is_broken(&finding) {
            return Err(error!(InvalidData, "the translation would be broken: {}", finding.message));
        }
        if known.insert(finding.source_span.clone()) {
            translation.warn(finding);
        }
    }
    Ok(translation)
}
