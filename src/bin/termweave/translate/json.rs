//! Requests and translations as JSON Lines.

use std::ops::Range;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use termweave::{Request, Term, TermReport, Translation};

#[derive(Deserialize)]
struct Line {
    source: String,
    terms: Option<Vec<TermLine>>,
    forbid: Option<Vec<String>>,
    prefix: Option<String>,
}

#[derive(Deserialize)]
struct TermLine {
    source: String,
    target: Option<Targets>,
    source_span: Option<[usize; 2]>,
    id: Option<serde_json::Value>,
    case_sensitive: Option<bool>,
    stemmed: Option<bool>,
    required: Option<bool>,
    #[serde(default)]
    do_not_translate: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a target must be a string or a list of strings")]
pub enum Targets {
    One(String),
    Many(Vec<String>),
}

impl From<Targets> for Vec<String> {
    fn from(targets: Targets) -> Self {
        match targets {
            Targets::One(target) => vec![target],
            Targets::Many(targets) => targets,
        }
    }
}

impl TermLine {
    fn into_term(self) -> Result<Term> {
        let mut targets = self.target.into_iter().flat_map(Vec::from);
        let mut term = match targets.next() {
            _ if self.do_not_translate => Term::do_not_translate(self.source),
            Some(first) => targets.fold(Term::new(self.source, first), Term::or),
            None => bail!("the term `{}` has no target", self.source),
        };
        term = self.source_span.into_iter().fold(term, |term, [start, end]| term.at(start..end));
        term = self
            .id
            .into_iter()
            .fold(term, |term, id| term.id(id.as_str().map_or_else(|| id.to_string(), str::to_owned)));
        term = self.case_sensitive.into_iter().fold(term, Term::case_sensitive);
        term = self.stemmed.into_iter().fold(term, Term::stemmed);
        Ok(self.required.into_iter().fold(term, Term::required))
    }
}

/// Adds what one line asks for to the command's own request.
pub fn request(line: &str, pattern: Request) -> Result<Request> {
    let line: Line = serde_json::from_str(line).context("expected JSON such as {\"source\": \"...\"}")?;
    let mut request = line.prefix.into_iter().fold(pattern.text(line.source), Request::prefix);
    for term in line.terms.into_iter().flatten() {
        request = request.term(term.into_term()?);
    }
    Ok(line.forbid.into_iter().flatten().fold(request, Request::forbid))
}

#[derive(Serialize)]
struct Entry<'a> {
    text: &'a str,
    score: f32,
    terms: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    source: &'a str,
    target: &'a str,
    written: Option<&'a str>,
    status: &'a str,
    origin: &'a str,
    id: Option<&'a str>,
    source_span: Option<[usize; 2]>,
    target_span: Option<[usize; 2]>,
}

fn entry<'a>(text: &'a str, score: f32, terms: &'a [TermReport]) -> Entry<'a> {
    let ends = |span: &Option<Range<usize>>| span.as_ref().map(|span| [span.start, span.end]);
    let rows = terms.iter().map(|term| Row {
        source: &term.source,
        target: &term.target,
        written: term.written.as_deref(),
        status: term.status.name(),
        origin: &term.origin,
        id: term.id.as_deref(),
        source_span: ends(&term.source_span),
        target_span: ends(&term.target_span),
    });
    Entry { text, score, terms: rows.collect() }
}

pub fn translation(translation: &Translation) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        #[serde(flatten)]
        best: Entry<'a>,
        warnings: &'a [String],
        n_best: Vec<Entry<'a>>,
        alignment: Vec<[usize; 4]>,
    }
    let Translation { text, score, terms, warnings, n_best, alignment, .. } = translation;
    let line = Line {
        best: entry(text, *score, terms),
        warnings,
        n_best: n_best.iter().map(|other| entry(&other.text, other.score, &other.terms)).collect(),
        alignment: alignment
            .iter()
            .map(|link| [link.source.start, link.source.end, link.target.start, link.target.end])
            .collect(),
    };
    serde_json::to_string(&line).expect("strings and numbers are valid JSON")
}

pub fn error(error: &anyhow::Error) -> String {
    serde_json::json!({ "error": format!("{error:#}") }).to_string()
}
