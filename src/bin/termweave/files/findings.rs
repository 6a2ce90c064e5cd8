//! Prints what a check has found.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use termweave::{UnitReport, Warning};

use super::results::{FileUnits, on_one_line, place};
use super::sarif;
use crate::messages::tell;

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Jsonl,
    Sarif,
}

/// Returns the exit status for them. `errors` say why some files could not be checked.
pub fn print(files: &[FileUnits], errors: &[String], format: Format) -> Result<ExitCode> {
    // A reader such as `head` may have seen enough, and the status still holds.
    write(files, errors, format)
        .or_else(|cause| if cause.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(cause) })?;
    let has_findings =
        files.iter().flat_map(|file| &file.units).any(|unit| !unit.translation.warnings.is_empty());
    Ok(ExitCode::from(u8::from(has_findings)))
}

fn write(files: &[FileUnits], errors: &[String], format: Format) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    for (file, unit) in files.iter().flat_map(|file| file.units.iter().map(move |unit| (file, unit))) {
        let findings = &unit.translation.warning_details;
        match format {
            Format::Text => as_text(&mut out, file, unit)?,
            Format::Jsonl => {
                findings.iter().try_for_each(|own| writeln!(out, "{}", as_json(file, unit, own)))?
            }
            Format::Sarif => {}
        }
        // Their output has a place only for findings.
        if let Some(was) = unit.previous_text.as_ref().filter(|_| format != Format::Text) {
            let [was, text] = [was, &unit.translation.text].map(|text| on_one_line(text));
            tell!("{}: fixed\n  - {was}\n  + {text}", place(&file.path, unit));
        }
    }
    if format == Format::Sarif {
        writeln!(out, "{:#}", sarif::log(files, errors))?;
    }
    out.flush()
}

fn as_text(out: &mut impl Write, file: &FileUnits, unit: &UnitReport) -> io::Result<()> {
    let findings = &unit.translation.warning_details;
    if findings.is_empty() && unit.previous_text.is_none() {
        return Ok(());
    }
    let place = place(&file.path, unit);
    for finding in findings {
        writeln!(out, "{place}: {} [{}]", on_one_line(&finding.message), finding.code)?;
    }
    let [source, text] = [&unit.source, &unit.translation.text].map(|text| on_one_line(text));
    match &unit.previous_text {
        Some(was) => writeln!(out, "{place}: fixed\n    {source}\n  - {}\n  + {text}", on_one_line(was)),
        None => {
            [source, text].iter().filter(|own| !own.is_empty()).try_for_each(|own| writeln!(out, "    {own}"))
        }
    }
}

fn as_json(file: &FileUnits, unit: &UnitReport, finding: &Warning) -> serde_json::Value {
    let [source_span, target_span] =
        [&finding.source_span, &finding.target_span].map(|span| [span.start, span.end]);
    json!({
        "code": finding.code.name(), "message": finding.message, "file": file.path.to_string_lossy(),
        "language": file.language, "line": unit.line, "id": unit.id, "source": unit.source,
        "target": unit.translation.text, "source_span": source_span, "target_span": target_span,
    })
}
