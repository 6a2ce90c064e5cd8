//! From a file's entries to an index and a report.

use super::entry::{Entry, Status};
use crate::Result;
use crate::error::ensure;
use crate::glossary::index::Index;
use crate::glossary::{GlossaryOptions, LoadReport, Term};

/// Collects entries and counts what it leaves out.
pub struct Loader<'a> {
    pub(super) options: &'a GlossaryOptions,
    index: Index,
    pub(super) report: LoadReport,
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

    pub(in crate::glossary) fn finish(mut self) -> (Index, LoadReport) {
        self.report.duplicates = self.index.finish();
        self.report.pairs -= self.report.duplicates;
        if self.report.pairs == 0 {
            self.report.warnings.push("the glossary has no terms for this language pair".to_owned());
        }
        (self.index, self.report)
    }

    pub(super) fn add_entry(&mut self, mut entry: Entry, line: usize) -> Result<()> {
        entry.sources.retain(|(text, _)| !text.is_empty());
        entry.targets.retain(|(text, ..)| !text.is_empty());
        if entry.sources.is_empty() || (entry.targets.is_empty() && !entry.verbatim) {
            self.skip(line, if entry.sources.is_empty() { "no source term" } else { "no target term" });
            return Ok(());
        }
        self.report.entries += 1;
        entry.sources.sort_by_key(|&(_, status)| status);
        entry.targets.sort_by_key(|&(_, status, _)| status);
        let usable = entry.targets.partition_point(|&(_, status, _)| status != Status::Deprecated);
        let (mut targets, mut grammars): (Vec<_>, Vec<_>) =
            entry.targets.into_iter().map(|(text, _, grammar)| (text, grammar)).unzip();
        grammars.resize_with(if entry.verbatim { 1 } else { usable }, Default::default);
        let deprecated = targets.split_off(usable);
        let pairs_per_source = if entry.verbatim { 1 } else { targets.len() + deprecated.len() };
        let mut term = Term {
            targets,
            grammars,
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

    pub(super) fn skip(&mut self, line: usize, reason: &str) {
        self.report.skipped += 1;
        self.note(line, format_args!("skipped: {reason}"));
    }

    pub(super) fn note(&mut self, line: usize, message: std::fmt::Arguments) {
        if self.report.warnings.len() < LoadReport::MAX_LINE_WARNINGS {
            self.report.warnings.push(format!("line {line}: {message}"));
        }
    }
}
