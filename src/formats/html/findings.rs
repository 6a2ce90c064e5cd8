//! What `check` finds in a whole page, beside what it finds in each unit.

use std::ops::Range;

use super::damage::{Difference, differences, of_html};
use crate::check::{is_broken, with_only};
use crate::formats::file::File;
use crate::formats::markdown;
use crate::formats::report::{FileResult, UnitReport, UnitStatus};
use crate::text::encoding::lines;
use crate::{ErrorKind, FileFormat, FileOptions, Request, Result, WarningCode};

/// More would only repeat that the translation is of another page.
const MOST_FINDINGS: usize = 50;

/// The result of checking a file, with a row for each damage to a page's code that its units do not show. Such damage
/// may be why they could not be paired, and is then the result.
pub fn with_damage(
    checked: Result<FileResult>,
    bytes: &[u8],
    request: &Request,
    options: &FileOptions,
) -> Result<FileResult> {
    let is_page = matches!(options.format, FileFormat::Html | FileFormat::Markdown);
    let Some(translated) = options.translated.as_deref().filter(|_| is_page) else { return checked };
    let translated = checked.as_ref().map_or(translated, |result| &result.bytes);
    let [Ok(source), Ok(target)] =
        [bytes, translated].map(|bytes| File::decode(bytes, options.format, request))
    else {
        return checked;
    };
    let (rows, bytes) = (rows([&source.text, &target.text], options.format), translated.to_vec());
    let mut result = match checked {
        Err(cause) if !rows.is_empty() && !options.fix && cause.kind() == ErrorKind::InvalidData => {
            let warnings = vec![format!("{cause}; only its code has been checked")];
            FileResult { bytes, units: Vec::new(), warnings, record: Vec::new() }
        }
        checked => checked?,
    };
    let reported =
        result.units.iter().flat_map(|unit| &unit.translation.warning_details).filter(|own| is_broken(own));
    let reported = String::from_iter(reported.map(|finding| &*finding.message));
    let is_new = |row: &UnitReport| {
        let shown = [&row.source, &row.translation.text].map(|code| format!("`{code:.80}`"));
        !shown.iter().any(|code| code.len() > 2 && reported.contains(code))
    };
    for row in rows.into_iter().filter(is_new) {
        let place = result.units.iter().position(|unit| unit.line > row.line).filter(|_| row.line > 0);
        result.units.insert(place.unwrap_or(result.units.len()), row);
    }
    Ok(result)
}

fn rows(texts @ [source, target]: [&str; 2], format: FileFormat) -> Vec<UnitReport> {
    let is_markdown = format == FileFormat::Markdown;
    let [old, new] = texts.map(if is_markdown { markdown::landmarks } else { of_html });
    let starts = texts.map(|text| Vec::from_iter(lines(text).map(|line| line.start)));
    let line = |side: usize, span: &Range<usize>| starts[side].partition_point(|&start| start <= span.start);
    let row = |[old, new]: &Difference, code: WarningCode, message: String| {
        let [was, is] =
            [(source, old), (target, new)].map(|(text, span)| span.clone().map_or("", |span| &text[span]));
        UnitReport {
            id: String::new(),
            line: new.as_ref().map_or(0, |span| line(1, span)),
            source: was.to_owned(),
            status: UnitStatus::Kept,
            translation: with_only(was, is, code, message),
            previous_source: None,
            previous_text: None,
        }
    };
    let mut rows = Vec::new();
    for difference in differences(&old, &new).into_iter().take(MOST_FINDINGS) {
        let message = match difference.clone() {
            [Some(old), None] => {
                format!("`{:.80}` from line {} of the source is missing", &source[old.clone()], line(0, &old))
            }
            [None, Some(new)] => format!("the source has no `{:.80}` here", &target[new]),
            [_, new] => format!(
                "`{:.80}` stands in another block than in the source",
                &target[new.unwrap_or_default()]
            ),
        };
        rows.push(row(&difference, WarningCode::TagMismatch, message));
    }
    if is_markdown {
        let known =
            Vec::from_iter(markdown::faults(source).into_iter().take(1000).map(|(span, _)| &source[span]));
        let faults =
            markdown::faults(target).into_iter().filter(|(span, _)| !known.contains(&&target[span.clone()]));
        for (span, cause) in faults.take(MOST_FINDINGS) {
            let message = format!("`{:.80}` {cause}", &target[span.clone()]);
            rows.push(row(&[None, Some(span)], WarningCode::Malformed, message));
        }
    }
    rows
}
