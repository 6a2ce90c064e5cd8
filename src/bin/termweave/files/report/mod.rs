//! One page with each source beside its translation. It loads nothing and has no scripts, so its controls are radio
//! buttons that the style sheet reads.

mod row;
mod terms;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use quick_xml::escape::escape;
use termweave::language::tags::hyphenated;
use termweave::{UnitReport, UnitStatus, WarningCode};

use self::row::{Row, table};
use super::paths;
use super::results::{FileUnits, can_break_a_program};

/// Whether a file begins as a report does.
pub fn is_report(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    head.starts_with("<!DOCTYPE html>") && head.contains("Marked are <mark class=\"term\">terms</mark>")
}

pub fn write(path: &Path, files: &[FileUnits], languages: [&str; 2], summary: &str) -> Result<()> {
    let title = match files {
        [only] => only.path.display().to_string(),
        _ => format!("{} files", files.len()),
    };
    let (title, summary, rows) = (escape(title), escape(summary), sorted_rows(files));
    let languages = languages.map(|tag| escape(hyphenated(tag)).into_owned());
    let mut counts = BTreeMap::new();
    rows.iter().flat_map(Row::codes).for_each(|code| *counts.entry(code).or_insert(0) += 1);
    let doubtful = rows.iter().filter(|row| !row.unit.translation.warnings.is_empty()).count();
    let filters = [("doubtful", "Any finding", doubtful)].into_iter().filter(|_| doubtful > 0);
    let filters = Vec::from_iter(filters.chain(counts.into_iter().map(|(code, count)| (code, code, count))));
    let units =
        table(&String::from_iter(rows.iter().map(|row| row.html(&languages))), &languages, "To check");
    let terms = terms::html(&rows, &languages);
    let page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n<style>\n{}</style>\n\
         <h1>{title}</h1>\n<p>{summary}. Marked are <mark class=\"term\">terms</mark> and \
         <mark class=\"finding\">what to check</mark>.</p>\n<p>{}</p>\n{}\
         <section id=\"units\">\n{units}</section>\n<section id=\"terms\">\n{terms}</section>\n</html>\n",
        include_str!("style.css"),
        share(doubtful, rows.len()),
        controls(&filters, rows.len(), !terms.is_empty()),
    );
    paths::write(path, page.as_bytes())
}

fn sorted_rows(files: &[FileUnits]) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for FileUnits { path, units, .. } in files {
        let path = if files.len() == 1 { Path::new(path.file_name().unwrap_or_default()) } else { path };
        rows.extend(units.iter().map(|unit| Row { path, unit }));
    }
    rows.sort_by(|Row { unit: a, .. }, Row { unit: b, .. }| {
        Reverse(gravity(a))
            .cmp(&Reverse(gravity(b)))
            .then(a.translation.confidence.total_cmp(&b.translation.confidence))
    });
    rows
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

fn share(doubtful: usize, all: usize) -> String {
    if doubtful == 0 {
        return "<strong>No unit has a finding.</strong> That does not show that all are right.".to_owned();
    }
    let (percent, verb) = ((100 * doubtful).div_ceil(all), if doubtful == 1 { "needs" } else { "need" });
    format!(
        "<strong>{doubtful} of {all} ({percent}%) {verb} a person.</strong> A unit without a finding may still be wrong."
    )
}

/// Each filter has the class of the rows that it shows, a name and a count.
fn controls(filters: &[(&str, &str, usize)], units: usize, has_terms: bool) -> String {
    let mut html = String::new();
    if has_terms {
        html += "<fieldset><legend>Group by</legend><label><input type=\"radio\" name=\"view\" checked>Unit</label>\
                 <label><input type=\"radio\" name=\"view\" id=\"by-term\">Term</label></fieldset>\n";
    }
    if filters.is_empty() {
        return html;
    }
    html += &format!(
        "<fieldset><legend>Show</legend><label><input type=\"radio\" name=\"filter\" checked>All <small>{units}</small></label>\n"
    );
    for (class, name, count) in filters {
        html += &format!(
            "<label><input type=\"radio\" name=\"filter\" id=\"only-{class}\">{name} <small>{count}</small></label>\n\
             <style>body:has(#only-{class}:checked) :is(tbody > tr:not(.{class}), details:not(:has(.{class}))) {{ display: none; }}</style>\n"
        );
    }
    html + "</fieldset>\n"
}
