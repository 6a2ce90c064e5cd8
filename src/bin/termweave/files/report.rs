//! One page with each source beside its translation. It has no scripts and loads nothing.

use std::cmp::Reverse;
use std::fmt::Write;
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use quick_xml::escape::escape;
use termweave::language::tags::hyphenated;
use termweave::{TermStatus, UnitReport, UnitStatus, WarningCode};

use super::paths;
use super::results::{FileUnits, can_break_a_program, place};

/// Whether a file begins as a report does.
pub fn is_report(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    head.starts_with("<!DOCTYPE html>") && head.contains("Marked are <mark class=\"term\">terms</mark>")
}

pub fn write(path: &Path, files: &[FileUnits], [from, to]: [&str; 2], summary: &str) -> Result<()> {
    let mut units =
        Vec::from_iter(files.iter().flat_map(|file| file.units.iter().map(|unit| (&file.path, unit))));
    units.sort_by(|(_, a), (_, b)| {
        Reverse(gravity(a))
            .cmp(&Reverse(gravity(b)))
            .then(a.translation.confidence.total_cmp(&b.translation.confidence))
    });
    let title = match files {
        [only] => only.path.display().to_string(),
        _ => format!("{} files", files.len()),
    };
    let [title, summary, from, to] =
        [title, summary.to_owned(), hyphenated(from), hyphenated(to)].map(escape);
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n<style>\n{}</style>\n\
         <h1>{title}</h1>\n<p>{summary}. Marked are <mark class=\"term\">terms</mark> and \
         <mark class=\"finding\">what to check</mark>.</p>\n\
         <table>\n<thead><tr><th>Unit<th>Source ({from})<th>Translation ({to})<th>To check</thead>\n",
        include_str!("report.css")
    );
    for (path, unit) in units {
        let own = &unit.translation;
        let terms = || own.terms.iter().filter(|term| term.status == TermStatus::Applied);
        let findings = || own.warning_details.iter();
        let source = marked(
            &unit.source,
            terms().filter_map(|term| term.source_span.as_ref()),
            findings().map(|own| &own.source_span),
        );
        let target = marked(
            &own.text,
            terms().filter_map(|term| term.target_span.as_ref()),
            findings().map(|own| &own.target_span),
        );
        let listed =
            findings().map(|own| format!("<li>{} <small>{}</small>", escape(&own.message), own.code));
        let state = match unit.status {
            UnitStatus::Translated => format!("<br>confidence {:.2}", own.confidence),
            UnitStatus::Kept => String::new(),
            other => format!("<br>{other}"),
        };
        let name = if files.len() == 1 { Path::new(path.file_name().unwrap_or_default()) } else { path };
        writeln!(
            page,
            "<tr{}><td>{}{state}<td lang=\"{from}\" dir=\"auto\">{source}<td lang=\"{to}\" dir=\"auto\">{target}<td><ul>{}</ul>",
            if own.warnings.is_empty() { "" } else { " class=\"doubtful\"" },
            escape(place(name, unit)),
            String::from_iter(listed)
        )?;
    }
    paths::write(path, (page + "</table>\n</html>\n").as_bytes())
}

/// What can break a program comes first, and what nobody has touched last.
fn gravity(unit: &UnitReport) -> u8 {
    let of_findings = unit.translation.warning_details.iter().map(|finding| match finding.code {
        code if can_break_a_program(code) => 4,
        WarningCode::LowConfidence | WarningCode::Untranslated => 2,
        _ => 3,
    });
    of_findings.max().unwrap_or((unit.status != UnitStatus::Kept).into())
}

/// The text as HTML. A finding on all of it marks nothing.
fn marked<'a>(
    text: &str,
    terms: impl Iterator<Item = &'a Range<usize>>,
    findings: impl Iterator<Item = &'a Range<usize>>,
) -> String {
    let mut classes = vec![None; text.len()];
    let findings = findings.filter(|span| span.len() < text.trim().len()).map(|span| (span, "finding"));
    for (span, class) in terms
        .map(|span| (span, "term"))
        .chain(findings)
        .filter(|(span, _)| text.get((*span).clone()).is_some())
    {
        classes[span.clone()].fill(Some(class));
    }
    let mut start = 0;
    let runs = classes.chunk_by(|a, b| a == b).map(|run| {
        let own = escape(&text[start..start + run.len()]);
        start += run.len();
        run[0].map_or(own.to_string(), |class| format!("<mark class=\"{class}\">{own}</mark>"))
    });
    runs.collect()
}
