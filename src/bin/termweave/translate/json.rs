//! Requests and translations as JSON Lines.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, bail};
use parking_lot::Mutex;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use termweave::{Alternative, Gender, Match, PartOfSpeech, Request, Term, Translation, UnitReport};

use crate::messages::tell;

/// So many unknown fields are named, and any more ignored in silence.
const MOST_NAMED: usize = 64;

/// The fields of an object that have no meaning here.
type Others = BTreeMap<String, IgnoredAny>;

/// What a line has that means nothing here. A mistyped `forbid` would otherwise vanish.
#[derive(Default)]
struct Unknown(Vec<String>);

impl Unknown {
    fn add<'a>(&mut self, place: &str, fields: impl Iterator<Item = &'a String>) {
        let names = fields.map(|name| name.escape_debug().to_string());
        self.0.extend(names.map(|name| format!("the field `{place}{name:.80}` is unknown")));
    }

    /// What a field says, if its value means anything here.
    fn unless<T>(&mut self, field: &str, value: Option<Value>, read: fn(Value) -> Option<T>) -> Option<T> {
        let meaning = read(value?);
        if meaning.is_none() {
            self.0.push(format!("a value of the field `{field}` is unknown"));
        }
        meaning
    }

    fn tell_once(self) {
        static TOLD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
        let mut told = TOLD.lock();
        for message in self.0 {
            if told.len() < MOST_NAMED && told.insert(message.clone()) {
                tell!("termweave: {message}, and is ignored");
            }
        }
    }
}

fn parsed<T: FromStr>(value: Value) -> Option<T> {
    value.as_str()?.parse().ok()
}

#[derive(Deserialize)]
struct Line {
    source: String,
    from: Option<String>,
    to: Option<String>,
    markup: Option<String>,
    terms: Option<Vec<TermLine>>,
    forbid: Option<Vec<String>>,
    prefix: Option<String>,
    /// Of any type, since data often has fields of its own with these names.
    kind: Option<Value>,
    context: Option<Value>,
    formality: Option<Value>,
    max_length: Option<Value>,
    message_format: Option<String>,
    keep: Option<Vec<String>>,
    #[serde(flatten)]
    others: Others,
}

#[derive(Deserialize)]
struct TermLine {
    source: String,
    target: Option<Targets>,
    source_span: Option<[usize; 2]>,
    id: Option<Value>,
    case_sensitive: Option<bool>,
    stemmed: Option<bool>,
    required: Option<bool>,
    #[serde(default)]
    do_not_translate: bool,
    #[serde(alias = "part_of_speech")]
    pos: Option<String>,
    /// That of the first target.
    #[serde(flatten)]
    grammar: GrammarLine,
    /// In place of `grammar`, for each of several targets.
    #[serde(default, rename = "grammar")]
    grammars: Vec<GrammarLine>,
}

/// The grammar of one target.
#[derive(Deserialize)]
struct GrammarLine {
    gender: Option<String>,
    plural: Option<String>,
    forms: Option<BTreeMap<String, String>>,
    plural_only: Option<bool>,
    invariable: Option<bool>,
    #[serde(flatten)]
    others: Others,
}

impl GrammarLine {
    fn add_to(self, mut term: Term) -> Result<Term> {
        if let Some(label) = self.gender.filter(|label| !label.is_empty()) {
            term = term.gender(Gender::from_label(&label).map_or_else(|| label.parse(), Ok)?);
        }
        term = self.plural.into_iter().filter(|plural| !plural.is_empty()).fold(term, Term::plural);
        term = self.forms.into_iter().flatten().fold(term, |term, (name, text)| term.form(name, text));
        term = self.plural_only.into_iter().fold(term, Term::plural_only);
        Ok(self.invariable.into_iter().fold(term, Term::invariable))
    }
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
    fn into_term(self, unknown: &mut Unknown) -> Result<Term> {
        unknown.add("terms[].", self.grammar.others.keys());
        unknown.add("terms[].grammar[].", self.grammars.iter().flat_map(|own| own.others.keys()));
        let mut targets = self.target.into_iter().flat_map(Vec::from);
        let mut term = match targets.next() {
            _ if self.do_not_translate => Term::do_not_translate(self.source),
            Some(first) => Term::new(self.source, first),
            None => bail!("the term `{}` has no target", self.source),
        };
        let mut grammars = self.grammars.into_iter();
        term = grammars.next().unwrap_or(self.grammar).add_to(term)?;
        for target in targets.filter(|_| !self.do_not_translate) {
            term = grammars
                .next()
                .into_iter()
                .try_fold(term.or(target), |term, grammar| grammar.add_to(term))?;
        }
        if let Some(label) = self.pos.filter(|label| !label.is_empty()) {
            term = term.part_of_speech(PartOfSpeech::from_label(&label).map_or_else(|| label.parse(), Ok)?);
        }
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

/// The line's own id, of any type, even if the rest of it is no request.
pub fn id(line: &str) -> Option<Value> {
    #[derive(Deserialize)]
    struct Identified {
        id: Option<Value>,
    }
    serde_json::from_str::<Identified>(line).ok()?.id
}

const EXPECTED: &str = "expected JSON such as {\"source\": \"...\"}";

/// Adds what one line asks for to the command's own request.
pub fn request(line: &str, pattern: Request) -> Result<Request> {
    let mut unknown = Unknown::default();
    let request = serde_json::from_str::<Line>(line).context(EXPECTED)?.add_to(pattern, &mut unknown);
    unknown.tell_once();
    request
}

/// The same for a client, which sees no standard error, and so gets an error for what is unknown.
#[cfg(feature = "serve")]
pub fn strict_request(line: Value, pattern: Request) -> Result<Request> {
    let mut unknown = Unknown::default();
    let request = serde_json::from_value::<Line>(line).context(EXPECTED)?.add_to(pattern, &mut unknown)?;
    unknown.0.into_iter().next().map_or(Ok(request), |first| bail!(first))
}

impl Line {
    fn add_to(self, pattern: Request, unknown: &mut Unknown) -> Result<Request> {
        unknown.add("", self.others.keys().filter(|&name| name != "id"));
        let mut request = self.prefix.into_iter().fold(pattern.text(self.source), Request::prefix);
        request = self.from.into_iter().fold(request, Request::source_language);
        request = self.to.into_iter().fold(request, Request::target_language);
        request = unknown
            .unless("context", self.context, parsed::<String>)
            .into_iter()
            .fold(request, Request::context);
        request = unknown.unless("kind", self.kind, parsed).into_iter().fold(request, Request::kind);
        request =
            unknown.unless("formality", self.formality, parsed).into_iter().fold(request, Request::formality);
        let max_length =
            unknown.unless("max_length", self.max_length, |value| value.as_u64()?.try_into().ok());
        request = max_length.into_iter().fold(request, Request::max_length);
        if let Some(markup) = self.markup {
            request = request.markup(markup.parse()?);
        }
        if let Some(format) = self.message_format {
            request = request.message_format(format.parse()?);
        }
        request = self.keep.iter().flatten().fold(request, |request, pattern| request.keep(pattern));
        for term in self.terms.into_iter().flatten() {
            request = request.term(term.into_term(unknown)?);
        }
        Ok(self.forbid.into_iter().flatten().fold(request, Request::forbid))
    }
}

#[derive(Serialize)]
struct Entry<'a> {
    text: &'a str,
    score: f32,
    confidence: f32,
    terms: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct WarningRow<'a> {
    code: &'a str,
    message: &'a str,
    source_span: [usize; 2],
    target_span: [usize; 2],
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

#[derive(Serialize)]
struct MatchRow<'a> {
    score: u8,
    source: &'a str,
    target: &'a str,
    origin: &'a str,
    id: Option<&'a str>,
    source_span: [usize; 2],
    reused: bool,
}

fn match_row(
    Match { score, source, target, origin, id, source_span, is_reused, .. }: &Match,
) -> MatchRow<'_> {
    let source_span = [source_span.start, source_span.end];
    MatchRow { score: *score, source, target, origin, id: id.as_deref(), source_span, reused: *is_reused }
}

fn entry(Alternative { text, score, confidence, terms, .. }: &Alternative) -> Entry<'_> {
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
    Entry { text, score: *score, confidence: *confidence, terms: rows.collect() }
}

pub fn translation(id: Option<Value>, translation: &Translation) -> String {
    line_of(identified(id), translation)
}

pub fn unit(
    path: &Path,
    UnitReport { id, line, source, status, translation, previous_source, previous_text, .. }: &UnitReport,
) -> String {
    let head = [
        ("file", path.to_string_lossy().into()),
        ("line", (*line).into()),
        ("id", (**id).into()),
        ("source", (**source).into()),
        ("status", status.name().into()),
    ];
    let previous = [("previous_source", previous_source), ("previous_text", previous_text)];
    let previous = previous.into_iter().filter_map(|(name, text)| Some((name, text.as_deref()?.into())));
    line_of(head.into_iter().chain(previous).collect(), translation)
}

fn identified(id: Option<Value>) -> BTreeMap<&'static str, Value> {
    id.map(|id| ("id", id)).into_iter().collect()
}

fn line_of(head: BTreeMap<&str, Value>, translation: &Translation) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        #[serde(flatten)]
        head: BTreeMap<&'a str, Value>,
        #[serde(flatten)]
        best: Entry<'a>,
        warnings: &'a [String],
        findings: Vec<WarningRow<'a>>,
        n_best: Vec<Entry<'a>>,
        alignment: Vec<[usize; 4]>,
        #[serde(rename = "match")]
        best_match: Option<MatchRow<'a>>,
        matches: Vec<MatchRow<'a>>,
    }
    let Translation { warnings, warning_details, n_best, alignment, matches, .. } = translation;
    let details = warning_details.iter().map(|warning| WarningRow {
        code: warning.code.name(),
        message: &warning.message,
        source_span: [warning.source_span.start, warning.source_span.end],
        target_span: [warning.target_span.start, warning.target_span.end],
    });
    let line = Line {
        head,
        best: entry(&n_best[0]),
        warnings,
        findings: details.collect(),
        best_match: matches.iter().rev().max_by_key(|found| found.score).map(match_row),
        matches: matches.iter().map(match_row).collect(),
        n_best: n_best.iter().map(entry).collect(),
        alignment: alignment
            .iter()
            .map(|link| [link.source.start, link.source.end, link.target.start, link.target.end])
            .collect(),
    };
    serde_json::to_string(&line).expect("strings and numbers are valid JSON")
}

pub fn error(id: Option<Value>, error: &anyhow::Error) -> String {
    let mut line = identified(id);
    line.insert("error", format!("{error:#}").into());
    Value::from_iter(line).to_string()
}
