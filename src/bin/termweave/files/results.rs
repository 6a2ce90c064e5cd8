//! The units of files, for people and for programs.

use std::ops::AddAssign;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use termweave::{TermStatus, Translation, UnitReport, UnitStatus, WarningCode};

use crate::messages::{legible, tell};

/// The most characters of a text in a line for people.
const SHOWN: usize = 200;

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Jsonl,
}

/// The units of one file.
pub struct FileUnits {
    pub path: PathBuf,
    pub language: String,
    pub units: Vec<UnitReport>,
}

pub fn can_break_a_program(code: WarningCode) -> bool {
    use WarningCode::{Failed, Malformed, PlaceholderMismatch, TagMismatch};
    matches!(code, Failed | Malformed | PlaceholderMismatch | TagMismatch)
}

/// It stays the same wherever a unit moves, until its source or its translation changes. Waivers store it.
pub fn fingerprint(unit: &UnitReport) -> String {
    let texts = [&unit.id, &unit.source, &unit.translation.text].map(|text| text.replace("\r\n", "\n"));
    hash_of(texts.iter().map(String::as_bytes))
}

/// The first 128 bits of the SHA-256 of some parts, each after its length.
pub fn hash_of<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn tell_warnings(path: &Path, unit: &UnitReport) {
    for warning in &unit.translation.warning_details {
        let (place, source) = (place(path, unit), on_one_line(&unit.source));
        tell!("{place}: {} [{}]\n    {source}", on_one_line(&warning.message), warning.code);
    }
}

/// A file and a line as editors and CI read them, and the unit's id.
pub fn place(path: &Path, unit: &UnitReport) -> String {
    let line = if unit.line > 0 { format!(":{}", unit.line) } else { String::new() };
    let id = if unit.id.is_empty() { String::new() } else { format!(": {}", on_one_line(&unit.id)) };
    format!("{}{line}{id}", legible(&path.to_string_lossy()))
}

/// A file's text must not move the terminal's cursor.
pub fn on_one_line(text: &str) -> String {
    let shown = text
        .chars()
        .take(SHOWN)
        .map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() });
    shown.chain(text.chars().nth(SHOWN).map(|_| "…".to_owned())).collect()
}

/// `1 unit`, `2 units`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[derive(Default)]
pub struct Totals {
    pub units: usize,
    pub translated: usize,
    pub kept: usize,
    pub failed: usize,
    pub fixed: usize,
    /// Units whose source has changed.
    pub changed: usize,
    /// People's texts that are now in a note or in the record.
    pub set_aside: usize,
    /// Kept values that are the same as their source.
    pub copies: usize,
    pub terms: usize,
    pub warnings: usize,
}

impl AddAssign<&Translation> for Totals {
    fn add_assign(&mut self, translation: &Translation) {
        self.units += 1;
        self.terms += translation.terms.iter().filter(|term| term.status == TermStatus::Applied).count();
        self.warnings += translation.warnings.len();
    }
}

impl Totals {
    pub fn of(files: &[FileUnits]) -> Self {
        let mut totals = Self::default();
        for unit in files.iter().flat_map(|file| &file.units) {
            totals.changed += usize::from(unit.previous_source.is_some());
            totals.set_aside += usize::from(unit.previous_text.is_some());
            totals.copies +=
                usize::from(unit.status == UnitStatus::Kept && unit.translation.text == unit.source);
            if unit.status == UnitStatus::Removed {
                continue;
            }
            totals += &unit.translation;
            *match unit.status {
                UnitStatus::Translated => &mut totals.translated,
                UnitStatus::Failed => &mut totals.failed,
                UnitStatus::Fixed => &mut totals.fixed,
                _ => &mut totals.kept,
            } += 1;
        }
        totals
    }

    pub fn of_translating(&self) -> String {
        let Self { units, translated, kept, failed, terms, warnings, .. } = *self;
        let [units, terms, warnings] =
            [counted(units, "unit"), counted(terms, "term"), counted(warnings, "warning")];
        let rare = [
            (self.changed, "source", "changed"),
            (self.set_aside, "earlier translation", "set aside"),
            (self.copies, "value", "equal to the source"),
        ];
        let rare = rare
            .iter()
            .filter(|(count, ..)| *count > 0)
            .map(|(count, noun, rest)| format!("; {} {rest}", counted(*count, noun)));
        let rare = String::from_iter(rare);
        format!(
            "{units}: {translated} translated, {kept} kept, {failed} failed; {terms} placed; {warnings}{rare}"
        )
    }

    pub fn of_checking(&self) -> String {
        let fixed =
            if self.fixed > 0 { format!("; {} fixed", counted(self.fixed, "unit")) } else { String::new() };
        let [units, terms] = [counted(self.units, "unit"), counted(self.terms, "term")];
        format!("{units} checked; {terms} found{fixed}; {}", counted(self.warnings, "finding"))
    }
}
