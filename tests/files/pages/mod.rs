//! Templates in HTML and Markdown pages, and Markdown as sites write it.

mod markdown;
mod templates;

use termweave::{FileFormat, FileOptions, FileResult, Result, WarningCode, check_file};

use crate::pseudo::translate_with;
use crate::support::{into, text};

/// Each `valve` that a model would read becomes a `Ventil`.
fn first_run(source: &str, options: &FileOptions) -> Result<FileResult> {
    let change = |part: &str| {
        let (text, tag) = part.split_at(part.find('<').unwrap_or(part.len()));
        text.replace("valve", "Ventil") + tag
    };
    translate_with(source.as_bytes(), &into("de"), options, |text, _| {
        Some(text.split_inclusive('>').map(change).collect())
    })
}

fn translated(source: &str, options: &FileOptions) -> String {
    text(first_run(source, options))
}

/// What `check` says of a translation's code.
fn damage(source: &str, translation: &str, format: FileFormat) -> Vec<String> {
    let result =
        check_file(None, source.as_bytes(), &into("de"), &FileOptions::new(format).translated(translation));
    let findings = result.unwrap().units.into_iter().flat_map(|unit| unit.translation.warning_details);
    let codes = [WarningCode::TagMismatch, WarningCode::PlaceholderMismatch, WarningCode::Malformed];
    findings.filter(|own| codes.contains(&own.code)).map(|own| own.message).collect()
}
