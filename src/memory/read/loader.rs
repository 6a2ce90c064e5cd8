//! Collects the units that a reader finds, and counts what is left out.

use std::collections::BTreeSet;
use std::fmt::Display;

use rustc_hash::FxHashMap;

use crate::Result;
use crate::error::error;
use crate::language::pair::LanguagePair;
use crate::language::tags::{closeness, may_be};
use crate::memory::options::MemoryOptions;
use crate::memory::segment::Segment;
use crate::memory::shard::{Unit, Units};
use crate::memory::whereabouts::Scope;

const MAX_LINE_WARNINGS: usize = 20;

/// What loading a memory left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryReport {
    /// Units without text in one of the languages.
    pub skipped: usize,
    /// Units that are marked as fuzzy, as drafts or as not approved.
    pub unapproved: usize,
    /// Guesses that were made, and the first lines that were skipped, each with its cause.
    pub warnings: Vec<String>,
    pub(crate) is_of_own_format: bool,
}

/// A language tag of the file, by its number.
pub type Tag = u32;

/// What a reader knows of a unit besides its texts.
#[derive(Clone, Copy, Default)]
pub struct Details {
    /// Those of its source and its target, if the file names them.
    pub tags: Option<[Tag; 2]>,
    /// Of two units with the same source the one with the higher rank holds, or else the later one.
    pub rank: u64,
}

pub struct Loader<'a> {
    pub options: &'a MemoryOptions,
    pub report: MemoryReport,
    origin: &'a str,
    units: Units,
    details: Vec<Details>,
    /// Each tag with its number, and how well it serves as the source and as the target language.
    tags: FxHashMap<String, (Tag, [Option<u8>; 2])>,
}

impl<'a> Loader<'a> {
    pub fn new(options: &'a MemoryOptions, origin: &'a str) -> Self {
        let (report, units, details, tags) = Default::default();
        Self { options, report, origin, units, details, tags }
    }

    /// A tag's number, and how well it serves as the source and as the target language.
    pub fn tag(&mut self, tag: &str) -> (Tag, [Option<u8>; 2]) {
        if let Some(&known) = self.tags.get(tag) {
            return known;
        }
        let new = (self.tags.len() as Tag, self.options.languages().map(|wanted| closeness(tag, wanted)));
        *self.tags.entry(tag.to_owned()).or_insert(new)
    }

    /// Whether a bilingual file with these languages is to be read from its target to its source.
    pub fn is_reversed(&self, [source, target]: [Option<&str>; 2]) -> Result<bool> {
        let [from, to] = self.options.languages();
        let fits = |own: Option<&str>, wanted| own.is_none_or(|own| may_be(own, wanted));
        match () {
            () if fits(source, from) && fits(target, to) => Ok(false),
            () if fits(source, to) && fits(target, from) => Ok(true),
            () => Err(error!(
                InvalidData,
                "the file translates {}to {:.20}, not from {from} to {to}",
                source.map(|source| format!("from {source:.20} ")).unwrap_or_default(),
                target.unwrap_or("another language")
            )),
        }
    }

    /// Adds a unit of two segments, unless one of them has no text.
    pub fn add(
        &mut self,
        [source, target]: [&str; 2],
        id: &str,
        scope: Scope,
        details: Details,
    ) -> Result<()> {
        self.add_unit(
            Unit { source: Segment(source), target: Segment(target), id, origin: self.origin, scope },
            details,
        )
    }

    pub fn add_unit(&mut self, unit: Unit, details: Details) -> Result<()> {
        if [unit.source, unit.target].iter().any(|segment| segment.plain().trim().is_empty()) {
            self.report.skipped += 1;
            return Ok(());
        }
        self.details.push(details);
        self.units.push(unit)
    }

    pub fn note(&mut self, line: usize, message: impl Display) {
        if self.report.warnings.len() < MAX_LINE_WARNINGS {
            self.report.warnings.push(format!("line {line}: {message}"));
        }
    }

    /// Which regions of a language serve depends on all that the file has, so they are chosen last.
    pub fn finish(mut self) -> Result<(Units, MemoryReport)> {
        let mut numbers = Vec::from_iter(0..self.units.len());
        if !self.tags.is_empty() {
            let present = BTreeSet::from_iter(self.tags.keys().cloned());
            let LanguagePair { source, target } =
                LanguagePair::choose(&present, self.options.languages(), "units")?;
            let serving =
                [source, target].map(|tags| BTreeSet::from_iter(tags.iter().map(|tag| self.tags[tag].0)));
            let serve =
                |[source, target]: [Tag; 2]| serving[0].contains(&source) && serving[1].contains(&target);
            numbers.retain(|&number| self.details[number].tags.is_none_or(serve));
            self.report.skipped += self.units.len() - numbers.len();
        }
        numbers.sort_by_key(|&number| self.details[number].rank);
        self.units.select(numbers.into_iter());
        Ok((self.units, self.report))
    }
}
