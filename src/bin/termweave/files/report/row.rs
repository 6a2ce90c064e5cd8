//! What the tables of a report show of a unit.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use quick_xml::escape::escape;
use termweave::{TermStatus, UnitReport, UnitStatus};

use crate::files::results::place;

pub struct Row<'a> {
    pub path: &'a Path,
    pub unit: &'a UnitReport,
}

impl Row<'_> {
    pub fn codes(&self) -> BTreeSet<&'static str> {
        self.unit.translation.warning_details.iter().map(|finding| finding.code.name()).collect()
    }

    /// The filters go by these classes.
    pub fn classes(&self) -> String {
        let codes = self.codes();
        let doubtful = (!codes.is_empty()).then_some("doubtful");
        Vec::from_iter(doubtful.into_iter().chain(codes)).join(" ")
    }

    pub fn place(&self) -> String {
        escape(place(self.path, self.unit)).into_owned()
    }

    pub fn html(&self, languages: &[String; 2]) -> String {
        let own = &self.unit.translation;
        let terms = || own.terms.iter().filter(|term| term.status == TermStatus::Applied);
        let findings = || own.warning_details.iter();
        let source = marked(
            &self.unit.source,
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
        let state = match self.unit.status {
            UnitStatus::Translated => format!("<br>confidence {:.2}", own.confidence),
            UnitStatus::Kept => String::new(),
            other => format!("<br>{other}"),
        };
        let (classes, place, texts) = (self.classes(), self.place(), text_cells([source, target], languages));
        format!(
            "<tr class=\"{classes}\"><td>{place}{state}{texts}<td><ul>{}</ul>\n",
            String::from_iter(listed)
        )
    }
}

pub fn table(rows: &str, [from, to]: &[String; 2], last_heading: &str) -> String {
    format!(
        "<table>\n<thead><tr><th>Unit<th>Source ({from})<th>Translation ({to})<th>{last_heading}</thead>\n{rows}</table>\n"
    )
}

pub fn text_cells([source, target]: [String; 2], [from, to]: &[String; 2]) -> String {
    format!("<td lang=\"{from}\" dir=\"auto\">{source}<td lang=\"{to}\" dir=\"auto\">{target}")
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
