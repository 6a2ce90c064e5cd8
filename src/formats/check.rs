//! Checks the translations of a file.

use std::time::Instant;

use super::file::File;
use super::fixes::{Checked, Fixes, fix};
use super::html::findings::with_damage;
use super::options::FileOptions;
use super::pairs::{Paired, with_pairs};
use super::record::{Record, copy_digest};
use super::report::{FileResult, UnitReport, UnitStatus};
use super::unit::{Document, Message};
use crate::check::{Checker, is_about_terms, with_only};
use crate::error::ensure;
use crate::fix::name_substitutes;
use crate::language::address::Form;
use crate::memory::tally;
use crate::request::Monitor;
use crate::{Request, Result, Translation, Translator, WarningCode};

/// A timeout or a cancellation takes effect after at most so many units have been aligned.
const ALIGNED_AT_ONCE: usize = 128;

/// Checks a bilingual file, or a source file against its [translation](FileOptions::translated).
///
/// `request` gives the languages, the terms, the forbidden words and the patterns to keep. With a `translator`,
/// its lexicon gives the forms of terms, and a finding of a missing term says what stands in its place.
pub fn check_file(
    translator: Option<&Translator>,
    bytes: &[u8],
    request: &Request,
    options: &FileOptions,
) -> Result<FileResult> {
    request.check_as_pattern()?;
    let monitor = Monitor::new(&request.control, Instant::now());
    translator.map(|translator| translator.check_languages(&request.from, &request.to)).transpose()?;
    ensure!(!options.fix || translator.is_some(), InvalidArgument, "fixing takes a model");
    let checked = with_pairs(bytes, request, options, |file, document, units| {
        check(translator, (file, document), units, request, options, &monitor)
    });
    with_damage(checked, bytes, request, options)
}

fn check(
    translator: Option<&Translator>,
    (file, document): (&File, &Document),
    units: &[Paired],
    request: &Request,
    options: &FileOptions,
    monitor: &Monitor,
) -> Result<FileResult> {
    let record = options.fix.then(|| Record::parse(&options.record, request)).transpose()?;
    let checker = Checker::of_words(request, |tag| {
        translator.map_or_else(|| options.lexicon(tag), |own| own.lexicon(tag))
    })?;
    let request = &request.clone().or_address(|own| prevailing_address(units, own));
    let mut rows = Vec::new();
    for unit in units {
        monitor.check()?;
        rows.extend((0..unit.source.messages.len()).filter_map(|place| row(&checker, unit, place, request)));
    }
    let mut fixes = Fixes::default();
    if let Some(translator) = translator {
        let mut wrong = Vec::from_iter(
            rows.iter_mut().filter(|row| row.report.translation.warning_details.iter().any(is_about_terms)),
        );
        let mut sure = Vec::new();
        for rows in wrong.chunks_mut(ALIGNED_AT_ONCE) {
            monitor.check()?;
            let requests = Vec::from_iter(rows.iter().map(|row| row.message.request(request)));
            let translations = rows.iter_mut().map(|row| &mut row.report.translation);
            sure.append(&mut name_substitutes(translator, requests.iter().zip(translations)));
        }
        if options.fix {
            fixes = fix(translator, &checker, file, wrong.into_iter().zip(sure), request, monitor)?;
        }
    }
    monitor.check()?;
    let finished = file.finish(document, fixes.edits)?;
    let record = record.map(|mut record| {
        record.set_aside.append(&mut fixes.set_aside);
        Record { copy: (!options.in_place).then(|| copy_digest(&finished.bytes)), ..record }
            .into_bytes(request)
    });
    let rows = rows.into_iter().map(|row| (row.unit.map(|(nth, _)| nth), row.report));
    Ok(FileResult::new(finished, rows.collect(), record.unwrap_or_default()))
}

/// The form of address that the translations clearly have.
fn prevailing_address(units: &[Paired], request: &Request) -> Option<Form> {
    let messages =
        units.iter().filter_map(|unit| Some(unit.source.messages.iter().zip(&unit.target?.1.messages)));
    let pairs =
        messages.flatten().filter_map(|(source, own)| Some([&*source.source, own.target.as_deref()?]));
    tally([&request.from, &request.to], pairs).clear_form()
}

/// There is none for a message that needs no translation and has none.
fn row<'d>(checker: &Checker, unit: &Paired<'d>, place: usize, pattern: &Request) -> Option<Checked<'d>> {
    let (message, own) =
        (&unit.source.messages[place], unit.target.and_then(|(_, own)| own.messages.get(place)));
    let target = own.and_then(|own| own.target.as_deref()).unwrap_or_default();
    let is_needed = message.has_words() && !message.is_optional && !message.is_spare;
    let has_text = !target.is_empty() && !message.source.is_empty();
    if message.is_value || own.is_some_and(|own| own.is_value && has_text) || !is_needed && !has_text {
        return None;
    }
    let mut checked = checked(checker, unit, message, target, pattern);
    let malformed = own
        .and_then(|own| own.defect)
        .map(|defect| with_only(&message.source, target, WarningCode::Malformed, defect));
    malformed.into_iter().flat_map(|own| own.warning_details).for_each(|finding| checked.warn(finding));
    Some(Checked {
        unit: unit.target,
        place,
        message,
        report: UnitReport::new(unit.source, message, UnitStatus::Kept, checked),
    })
}

fn checked(
    checker: &Checker,
    unit: &Paired,
    message: &Message,
    target: &str,
    pattern: &Request,
) -> Translation {
    let is_lacking = unit
        .target
        .is_some_and(|(_, own)| own.messages[0].target.is_none() && own.messages[0].label.is_empty());
    if is_lacking && message.is_plural_form {
        return with_only(&message.source, target, WarningCode::PluralMissing, "this plural form is missing");
    }
    let request = message.request_to_check(pattern, target);
    let checked = checker.check(&request, target).map(|mut checked| {
        // A singular may have the plural's placeholders, and need not have a number that its source has in digits.
        let other = message.other_source.as_ref().filter(|_| !checked.warning_details.is_empty());
        if let Some(Ok(other)) = other.map(|other| checker.check(&request.clone().text(other), target)) {
            let mut findings = std::mem::take(&mut checked.warning_details);
            let is_form =
                |code| matches!(code, WarningCode::PlaceholderMismatch | WarningCode::NumberMismatch);
            findings.retain(|own| {
                !is_form(own.code) || other.warning_details.iter().any(|again| again.code == own.code)
            });
            let terms = std::mem::take(&mut checked.terms);
            checked = checked.with_text(target.to_owned(), terms, findings);
        }
        checked
    });
    checked.unwrap_or_else(|cause| {
        with_only(&message.source, target, WarningCode::Failed, cause.at("the source"))
    })
}
