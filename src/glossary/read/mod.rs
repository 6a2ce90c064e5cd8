//! Reads glossary files: TBX, and tables separated by commas, semicolons or tabs.

mod columns;
mod decode;
mod languages;
mod rows;
mod table;
mod tbx;

use unicode_normalization::UnicodeNormalization;

use super::index::{Index, MAX_BYTES};
use super::{GlossaryOptions, LoadReport, Term};
use crate::Result;
use crate::error::ensure;
use crate::text::sentences::is_line_break;

/// Reads a file's bytes, whatever their format and encoding, into the loader.
pub(super) fn read(bytes: &[u8], loader: &mut Loader) -> Result<()> {
    check_size(bytes.len() as u64)?;
    let text = decode::decode(bytes, loader)?;
    if tbx::is_xml(&text) { tbx::read(&text, loader) } else { table::read(&text, loader) }
}

pub(super) fn check_size(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_BYTES as u64, LimitExceeded, "the glossary is larger than the limit of 1 GiB");
    Ok(())
}

/// How a termbase rates one of its terms, best first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Preferred,
    #[default]
    Admitted,
    Deprecated,
}

impl Status {
    /// Reads a value such as `deprecatedTerm-admn-sts` or `Not recommended`.
    fn parse(value: &str) -> Self {
        const DEPRECATED: [&str; 8] = [
            "deprecated",
            "superseded",
            "notrecommended",
            "obsolete",
            "forbidden",
            "rejected",
            "donotuse",
            "prohibited",
        ];
        let value = squash(value);
        if DEPRECATED.iter().any(|word| value.starts_with(word)) {
            Self::Deprecated
        } else if value.starts_with("preferred") {
            Self::Preferred
        } else {
            Self::Admitted
        }
    }
}

/// One concept or row: synonyms in both languages, and its own settings.
#[derive(Default)]
struct Entry {
    sources: Vec<(String, Status)>,
    targets: Vec<(String, Status)>,
    id: Option<String>,
    case_sensitive: Option<bool>,
    stemmed: Option<bool>,
    required: Option<bool>,
    verbatim: bool,
}

/// Collects entries and counts what it leaves out.
pub(super) struct Loader<'a> {
    options: &'a GlossaryOptions,
    index: Index,
    report: LoadReport,
}

impl<'a> Loader<'a> {
    pub fn new(options: &'a GlossaryOptions) -> Self {
        Self { options, index: Index::new(&options.source_language), report: LoadReport::default() }
    }

    pub fn add_term(&mut self, term: &Term) -> Result<()> {
        ensure!(term.pin.is_none(), InvalidArgument, "only a request's term can be pinned to a span");
        self.report.entries += 1;
        self.report.pairs += term.targets.len();
        self.index.add(term, self.options.defaults)
    }

    pub fn finish(mut self) -> (Index, LoadReport) {
        self.report.duplicates = self.index.finish();
        self.report.pairs -= self.report.duplicates;
        if self.report.pairs == 0 {
            self.report.warnings.push("the glossary has no terms for this language pair".to_owned());
        }
        (self.index, self.report)
    }

    fn add_entry(&mut self, mut entry: Entry, line: usize) -> Result<()> {
        entry.sources.retain(|(text, _)| !text.is_empty());
        entry.targets.retain(|(text, _)| !text.is_empty());
        if entry.sources.is_empty() || (entry.targets.is_empty() && !entry.verbatim) {
            self.skip(line, if entry.sources.is_empty() { "no source term" } else { "no target term" });
            return Ok(());
        }
        self.report.entries += 1;
        entry.sources.sort_by_key(|&(_, status)| status);
        entry.targets.sort_by_key(|&(_, status)| status);
        let usable = entry.targets.partition_point(|&(_, status)| status != Status::Deprecated);
        let mut targets: Vec<String> = entry.targets.into_iter().map(|(text, _)| text).collect();
        let deprecated = targets.split_off(usable);
        let pairs_per_source = if entry.verbatim { 1 } else { targets.len() + deprecated.len() };
        let mut term = Term {
            targets,
            forbidden: if self.options.forbid_deprecated { deprecated } else { Vec::new() },
            id: entry.id.filter(|id| !id.is_empty()),
            case_sensitive: entry.case_sensitive,
            stemmed: entry.stemmed,
            required: entry.required,
            verbatim: entry.verbatim,
            ..Term::new("", "")
        };
        for (source, status) in entry.sources {
            if status == Status::Deprecated {
                self.report.deprecated += pairs_per_source;
                continue;
            }
            if term.verbatim {
                term.targets = vec![source.clone()];
            }
            term.source = source;
            self.report.pairs += term.targets.len();
            self.report.deprecated += pairs_per_source - term.targets.len();
            self.index
                .add(&term, self.options.defaults)
                .map_err(|cause| cause.at(format_args!("line {line}")))?;
        }
        Ok(())
    }

    fn skip(&mut self, line: usize, reason: &str) {
        self.report.skipped += 1;
        self.note(line, format_args!("skipped: {reason}"));
    }

    fn note(&mut self, line: usize, message: std::fmt::Arguments) {
        if self.report.warnings.len() < LoadReport::MAX_LINE_WARNINGS {
            self.report.warnings.push(format!("line {line}: {message}"));
        }
    }
}

/// A term in NFC, without stray white space. No-break spaces inside it stay, as French needs them.
fn clean(text: &str) -> String {
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}'));
    let mut cleaned = String::with_capacity(text.len());
    for word in text.split(|c| c == ' ' || c == '\t' || is_line_break(c)).filter(|word| !word.is_empty()) {
        if !cleaned.is_empty() {
            cleaned.push(' ');
        }
        if word.is_ascii() { cleaned.push_str(word) } else { cleaned.extend(word.nfc()) }
    }
    cleaned
}

/// The letters and digits of a label in lower case, so that `Source Term` equals `source_term`.
fn squash(label: &str) -> String {
    label.nfc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The number of line ends in `text`, which may be LF, CRLF or CR.
fn count_line_ends(text: &[u8]) -> usize {
    let ends_line = |at: usize| text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'));
    (0..text.len()).filter(|&at| ends_line(at)).count()
}
