//! Writes the terms that a checked file lacks into it, and keeps what stood there.

use std::ops::Range;

use super::file::File;
use super::merge::entry_id;
use super::notes;
use super::record::SetAside;
use super::report::{UnitReport, UnitStatus};
use super::splice::Edit;
use super::unit::{Message, Unit, Written};
use crate::check::{Checker, is_broken};
use crate::fix::mended;
use crate::request::Monitor;
use crate::{Request, Result, Translation, Translator};

/// A message with its findings.
pub struct Checked<'d> {
    /// The unit that has its translation, with its number.
    pub unit: Option<(usize, &'d Unit<'d>)>,
    /// Which of the unit's messages it is.
    pub place: usize,
    pub message: &'d Message,
    pub report: UnitReport,
}

#[derive(Default)]
pub struct Fixes {
    pub edits: Vec<Edit>,
    /// The old texts, if the file has no notes for them.
    pub set_aside: Vec<SetAside>,
}

/// Fixes those of the `wrong` messages that can be, each at its sure places, and changes their reports.
pub fn fix<'c, 'd: 'c>(
    translator: &Translator,
    checker: &Checker,
    file: &File,
    wrong: impl Iterator<Item = (&'c mut Checked<'d>, Vec<Range<usize>>)>,
    pattern: &Request,
    monitor: &Monitor,
) -> Result<Fixes> {
    let mut all = Vec::new();
    for (own, sure) in wrong {
        monitor.check()?;
        let checked = &own.report.translation;
        if !own.message.is_approved && !checked.warning_details.iter().any(is_broken) {
            let new = mended(
                translator,
                checker,
                &own.message.request_to_check(pattern, &checked.text),
                checked,
                &sure,
            );
            all.extend(new.map(|new| (own, new)));
        }
    }
    let (mut fixes, number) = (Fixes::default(), |own: &Checked| own.unit.map(|(nth, _)| nth));
    all.chunk_by_mut(|a, b| number(a.0) == number(b.0)).for_each(|of_unit| fixes.write(file, of_unit));
    Ok(fixes)
}

impl Fixes {
    fn write(&mut self, file: &File, mended: &mut [(&mut Checked, Translation)]) {
        let Some((_, unit)) = mended[0].0.unit else { return };
        let mut texts = vec![None; unit.messages.len()];
        mended.iter().for_each(|(own, new)| texts[own.place] = Some(&*new.text));
        let notes =
            Vec::from_iter(mended.iter().map(|(own, _)| notes::of_fixed(&own.report.translation.text)));
        // A unit that the file cannot hold keeps its findings.
        let Ok(edits) = file.write(unit, &Written { texts: &texts, notes: &notes, like: None }) else {
            return;
        };
        self.edits.extend(edits);
        for (Checked { report, place, .. }, new) in mended {
            let was = std::mem::replace(&mut report.translation, std::mem::take(new)).text;
            if !file.format.has_notes() {
                let id = entry_id(unit, &unit.messages[*place]);
                self.set_aside.push(SetAside { id, source: report.source.clone(), was: was.clone() });
            }
            (report.status, report.previous_text) = (UnitStatus::Fixed, Some(was));
        }
    }
}
