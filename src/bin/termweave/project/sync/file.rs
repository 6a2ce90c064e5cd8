//! Brings one output up to date.

use std::sync::Arc;

use anyhow::{Context, Result};
use termweave::survey::{self, State, Survey};
use termweave::{FileResult, Memory, Request, Translator, UnitReport, UnitStatus, translate_file};

use super::stamps::{self, Stamp, Stamps};
use crate::files::progress;
use crate::files::results::{counted, on_one_line, tell_warnings};
use crate::files::stored::Stored;
use crate::messages::tell;
use crate::project::config::Config;
use crate::project::outputs::Output;
use crate::project::tally::Tally;

/// So many lost strings of a file are named.
const MOST_NAMED: usize = 3;

/// How far an output has come.
#[derive(Default)]
pub struct Progress {
    pub tally: Tally,
    /// Then the tally is what it will come to.
    pub needs_model: bool,
    /// If it is up to date.
    pub stamp: Option<Stamp>,
    /// What there is to say of the strings that its source has lost.
    pub lost: Option<String>,
}

/// Does all that takes no model, or for a dry run only looks.
pub fn without_model(config: &Config, output: &Output, stamps: &Stamps, is_dry: bool) -> Result<Progress> {
    let stored = output.location.read()?;
    let hash = stamps::hash(config, output, &stored)?;
    if let Some(Stamp { tally, lost, .. }) = stamps.get(output, &hash).filter(|_| !output.retranslate) {
        return Ok(Progress { tally: *tally, lost: lost.clone(), ..Progress::default() });
    }
    let survey = output.survey(config, &stored)?;
    let progress = Progress::of(&survey, hash);
    if survey.is_current || survey.needs_model || is_dry {
        return Ok(progress);
    }
    let request = output.bare_request(config);
    let result = output.location.update(&request, |stored| {
        let (source, options) = output.job(stored)?;
        survey::renew(&source, &request, &options).with_context(|| output.named())
    })?;
    finish(config, output, progress, result)
}

/// `neighbours` are people's translations in all files of its language.
pub fn with_model(
    config: &Config,
    output: &Output,
    expected: Progress,
    (translator, request, neighbours): (&Translator, &Request, &Arc<Memory>),
) -> Result<Progress> {
    let (path, request) = (&output.location.file, output.request(request));
    if let count @ 1.. = expected.tally.new + expected.tally.changed {
        tell!("Translating {} of {} into {}", counted(count, "string"), path.display(), output.language.tag);
    }
    let result = output.location.update(&request, |stored| {
        let (source, options) = output.job(stored)?;
        let options = options.neighbours(neighbours.clone());
        progress::shown(path, &request, |request| translate_file(translator, &source, request, &options))
            .with_context(|| output.named())
    })?;
    finish(config, output, expected, result)
}

/// Tells what a run has warned of, and looks at what it has left.
fn finish(config: &Config, output: &Output, expected: Progress, result: FileResult) -> Result<Progress> {
    let FileResult { bytes, units, warnings, record, .. } = result;
    let path = &output.location.file;
    warnings.iter().for_each(|warning| tell!("termweave: {}: {warning}", path.display()));
    let is_touched = |unit: &&UnitReport| unit.status != UnitStatus::Kept || unit.previous_source.is_some();
    let (mut tally, stored) = (Tally::default(), Stored { bytes: Some(bytes), record });
    for unit in units.iter().filter(is_touched) {
        tell_warnings(path, unit);
        match unit.status {
            UnitStatus::Removed => {}
            UnitStatus::Failed => tally.failed += 1,
            _ if unit.previous_source.is_some() => tally.changed += 1,
            _ => tally.new += 1,
        }
    }
    let (source, options) = output.job(&stored)?;
    let survey = survey::survey(&source, &output.bare_request(config), &options.retranslate(false))?;
    let now = Progress::of(&survey, stamps::hash(config, output, &stored)?);
    Ok(Progress {
        tally: Tally { kept: expected.tally.kept, to_review: survey.count(State::Unreviewed), ..tally },
        needs_model: false,
        lost: now.lost.or(expected.lost),
        stamp: now.stamp,
    })
}

impl Progress {
    fn of(survey: &Survey, hash: String) -> Self {
        let (tally, lost) = (Tally::expected(survey), lost(survey));
        let stamp = survey.is_current.then(|| Stamp { hash, tally, lost: lost.clone() });
        Self { tally, needs_model: survey.needs_model, stamp, lost }
    }
}

fn lost(survey: &Survey) -> Option<String> {
    let lost = Vec::from_iter(
        survey.texts.iter().filter(|text| matches!(text.state, State::Lost | State::Obsolete)),
    );
    let fate = if lost.first()?.state == State::Obsolete {
        "which `sync` marks obsolete"
    } else {
        "which `sync` leaves in the file"
    };
    let name = |unit: &UnitReport| {
        format!("`{:.40}`", on_one_line(if unit.id.is_empty() { &unit.source } else { &unit.id }))
    };
    let mut names = Vec::from_iter(lost.iter().take(MOST_NAMED).map(|text| name(&text.report)));
    names.extend((lost.len() > MOST_NAMED).then(|| "…".to_owned()));
    Some(format!("the source has lost {}, {fate}: {}", counted(lost.len(), "string"), names.join(", ")))
}
