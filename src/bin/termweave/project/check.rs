//! `termweave check` for a whole project, and `termweave waive`.

use std::collections::{BTreeSet, HashSet};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use termweave::survey::{State, Survey, check_page};
use termweave::{FileOptions, Request, UnitReport, WarningCode, check_file};

use super::config::{BASELINE, Config, WAIVERS};
use super::outputs::{Output, outputs};
use super::scope::{Scope, Strings};
use super::waivers::{Key, Waivers};
use crate::choice::choice;
use crate::fetch;
use crate::files::findings::{self, Format};
use crate::files::results::{FileUnits, counted};
use crate::messages::tell;

/// The findings of one output.
struct Checked<'o> {
    output: &'o Output<'o>,
    strings: usize,
    /// Those with a finding.
    units: Vec<UnitReport>,
}

impl Checked<'_> {
    fn keys(&self) -> impl Iterator<Item = Key> {
        self.units.iter().flat_map(|unit| {
            unit.translation.warning_details.iter().map(|own| Key::new(self.output, unit, own.code))
        })
    }
}

pub fn check(scope: &Scope, format: Format, writes_baseline: bool) -> Result<ExitCode> {
    let config = scope.config()?;
    let outputs = outputs(&config, &scope.to)?;
    let (waivers, mut baseline) = (Waivers::read(&config, WAIVERS)?, Waivers::read(&config, BASELINE)?);
    let (mut checked, mut errors) = (Vec::new(), Vec::new());
    for outputs in outputs.chunk_by(|a, b| a.language.tag == b.language.tag) {
        let request = config.wording(outputs[0].language)?;
        for result in
            outputs.par_iter().map(|output| check_output(&config, output, &request)).collect::<Vec<_>>()
        {
            result.map_or_else(|cause| errors.push(format!("{cause:#}")), |own| checked.push(own));
        }
    }
    errors.iter().for_each(|error| tell!("termweave: {error}"));

    let found = BTreeSet::from_iter(checked.iter().flat_map(Checked::keys));
    if writes_baseline {
        forget_lapsed(&mut baseline, &checked, &found);
        let open = found.iter().filter(|key| !waivers.entries.contains_key(key));
        baseline.entries.extend(open.map(|key| (key.clone(), None)));
    }
    let [waived, known] = [&waivers, &baseline].map(|own| set_aside(own, &mut checked));
    if writes_baseline {
        baseline.save()?;
    }
    let strings = counted(checked.iter().map(|own| own.strings).sum(), "string");
    let open = counted(
        checked.iter().flat_map(|own| &own.units).map(|unit| unit.translation.warnings.len()).sum(),
        "finding",
    );
    let as_file = |Checked { output, units, .. }| FileUnits {
        path: output.location.file.clone(),
        language: output.language.tag.clone(),
        units,
    };
    let files = Vec::from_iter(checked.into_iter().map(as_file));
    let status = findings::print(&files, &errors, format)?;
    tell!(
        "{strings} checked in {}; {open}; {waived} waived; {known} in the baseline",
        counted(files.len(), "file")
    );
    ensure!(errors.is_empty(), "{} of {} could not be checked", errors.len(), counted(outputs.len(), "file"));
    Ok(status)
}

/// It takes no model, so that the findings do not depend on which ones a machine has.
fn check_output<'o>(config: &Config, output: &'o Output<'o>, request: &Request) -> Result<Checked<'o>> {
    let stored = output.location.read()?;
    let Survey { texts, settled, is_page, .. } = output.survey(config, &stored)?;
    let strings =
        settled + texts.iter().filter(|text| !matches!(text.state, State::Lost | State::Obsolete)).count();
    let (source, options) = output.job(&stored)?;
    let options =
        fetch::lexicons::fetched(&output.language.tag).into_iter().fold(options, FileOptions::lexicons);
    let units = match stored.bytes {
        None => Ok(Vec::new()),
        Some(_) if is_page => check_page(&source, &output.request(request), &options),
        Some(_) => check_file(None, &source, &output.request(request), &options).map(|result| result.units),
    };
    let mut units = units.with_context(|| output.named())?;
    let absent =
        texts.iter().filter(|text| matches!(text.state, State::Missing | State::Lost | State::Obsolete));
    let absent = HashSet::<_>::from_iter(absent.map(|text| (&text.report.id, &text.report.source)));
    units.retain(|unit| !absent.contains(&(&unit.id, &unit.source)));
    units.extend(texts.into_iter().map(|text| text.report));
    units.retain(|unit| !unit.translation.warnings.is_empty());
    units.sort_by_key(|unit| unit.line);
    Ok(Checked { output, strings, units })
}

/// Takes the findings that some waivers cover away, and returns how many those were.
fn set_aside(waivers: &Waivers, checked: &mut [Checked]) -> usize {
    let mut count = 0;
    for Checked { output, units, .. } in checked.iter_mut().filter(|_| !waivers.entries.is_empty()) {
        for unit in units {
            let mut findings = std::mem::take(&mut unit.translation.warning_details);
            count += findings
                .extract_if(.., |own| waivers.entries.contains_key(&Key::new(output, unit, own.code)))
                .count();
            unit.translation.warnings = findings.iter().map(|own| own.message.clone()).collect();
            unit.translation.warning_details = findings;
        }
    }
    count
}

/// Removes the waivers for what is no longer found in the checked files.
fn forget_lapsed(waivers: &mut Waivers, checked: &[Checked], found: &BTreeSet<Key>) {
    let outputs =
        HashSet::<_>::from_iter(checked.iter().map(|own| (&*own.output.name, &*own.output.language.tag)));
    waivers.entries.retain(|key, _| found.contains(key) || !outputs.contains(&key.output()));
}

#[derive(clap::Args)]
pub struct WaiveArgs {
    #[command(flatten)]
    strings: Strings,
    /// Only the findings with this code
    #[arg(long, value_parser = choice!(WarningCode), hide_possible_values = true)]
    code: Option<WarningCode>,
    /// Why the string is right as it is, for those who come later
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    #[command(flatten)]
    scope: Scope,
}

pub fn waive(args: &WaiveArgs) -> Result<()> {
    let config = args.scope.config()?;
    let outputs = outputs(&config, &args.scope.to)?;
    let (mut waivers, mut keys) = (Waivers::read(&config, WAIVERS)?, BTreeSet::new());
    // Several languages may share a file, and one of them has the string.
    let (mut asked, mut met) = (BTreeSet::new(), BTreeSet::new());
    for (output, picks) in args.strings.among(&outputs)? {
        let checked = check_output(&config, output, &config.wording(output.language)?)?;
        for pick in picks {
            let place = pick.within(&output.location.file);
            for unit in checked.units.iter().filter(|unit| pick.has(unit)) {
                let codes = unit.translation.warning_details.iter().map(|own| own.code);
                for code in codes.filter(|code| args.code.is_none_or(|wanted| wanted == *code)) {
                    keys.insert(Key::new(output, unit, code));
                    met.insert(place.clone());
                }
            }
            asked.insert(place);
        }
        let found = checked.keys().collect();
        forget_lapsed(&mut waivers, &[checked], &found);
    }
    if let Some(place) = asked.difference(&met).next() {
        bail!("{place}: there is no such finding; see `termweave check`");
    }
    let count = keys.len();
    waivers.entries.extend(keys.into_iter().map(|key| (key, args.reason.clone())));
    waivers.save()?;
    tell!("{} waived in {WAIVERS}", counted(count, "finding"));
    Ok(())
}
