//! Saves a memory, and keeps what others have saved to the same file.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::saved::{self, Header, Line, MAGIC};
use super::shard::Unit;
use crate::error::ensure;
use crate::language::tags::may_be;
use crate::storage::take_turn;
use crate::text::encoding::decode;
use crate::{Error, Result};

pub struct Saving<'a> {
    pub languages: &'a [String; 2],
    /// Oldest first.
    pub units: Vec<Unit<'a>>,
    /// How many of them were read from a file. The others have been added.
    pub loaded: usize,
    /// The origin of those, if that file was of another format. They beat what was saved of it before.
    pub imported: Option<&'a str>,
}

impl Saving<'_> {
    /// With `overwrite`, the units of an existing file are lost.
    pub fn write(&self, path: &Path, overwrite: bool) -> Result<()> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        ensure!(
            !["tmx", "po", "mo", "xlf", "xliff", "csv", "tsv"].contains(&&*extension),
            InvalidArgument,
            "a memory is saved as JSON Lines, so {} would mislead other tools; let its name end in .jsonl",
            path.display()
        );
        let _turn = take_turn(path);
        let existing = if overwrite { String::new() } else { existing(path)? };
        let (mut languages, mut stored) = (self.languages.clone(), Vec::new());
        if !existing.is_empty() {
            let read = saved::read(&existing, |line| {
                stored.push(line);
                Ok(())
            });
            Header { languages, .. } = read.map_err(|cause| cause.at(path.display()))?;
        }
        let fits = |[from, to]: [&str; 2]| may_be(&languages[0], from) && may_be(&languages[1], to);
        let ([from, to], [own_from, own_to]) = (self.languages, &languages);
        ensure!(
            fits([from, to]) || fits([to, from]),
            InvalidArgument,
            "{} translates from {own_from:.20} to {own_to:.20}, not from {from} to {to}; choose another file",
            path.display()
        );
        saved::write(path, languages.clone(), &self.merged(stored, !fits([from, to])))
    }

    /// A later line beats an earlier one. So what we have only loaded comes first, and what we have added last.
    fn merged<'l>(&'l self, mut stored: Vec<Line<'l>>, is_reversed: bool) -> Vec<Line<'l>> {
        let is_earlier_import = |line: &mut Line| !line.added && Some(line.unit().origin) == self.imported;
        let mut superseded = Vec::from_iter(stored.extract_if(.., is_earlier_import));
        let own = || self.units.iter().map(|&unit| if is_reversed { unit.reversed() } else { unit });
        // Another file may have had the same name, so only what we bring again can go.
        let imported =
            FxHashSet::from_iter(own().take(self.loaded).map(|unit| (unit.source, unit.target, unit.id)));
        superseded
            .retain(|line| !imported.contains(&(line.unit().source, line.unit().target, line.unit().id)));
        let mut counts = FxHashMap::<_, usize>::default();
        stored.iter().map(Line::unit).for_each(|unit| {
            *counts.entry((unit.source, unit.target, unit.id, unit.scope)).or_default() += 1
        });
        let (mut loaded, mut added) = (Vec::new(), Vec::new());
        for (nth, unit) in own().enumerate() {
            match counts.get_mut(&(unit.source, unit.target, unit.id, unit.scope)) {
                Some(count @ 1..) => *count -= 1,
                _ if nth < self.loaded => loaded.push(Line::of(unit, false)),
                _ => added.push(Line::of(unit, true)),
            }
        }
        superseded.into_iter().chain(loaded).chain(stored).chain(added).collect()
    }
}

/// The text of the memory that has been saved there, if any.
fn existing(path: &Path) -> Result<String> {
    let unreadable = |cause| Error::io("read", path, cause);
    let (mut file, mut bytes) = match File::open(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(String::new()),
        opened => (opened.map_err(unreadable)?, Vec::new()),
    };
    file.by_ref().take(64).read_to_end(&mut bytes).map_err(unreadable)?;
    ensure!(
        bytes.is_empty() || String::from_utf8_lossy(&bytes).contains(MAGIC),
        InvalidArgument,
        "{} is not a memory that termweave has saved, so it is not replaced; choose another file",
        path.display()
    );
    file.read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(decode(&bytes, Some("UTF-8"), &[]).map_err(|cause| cause.at(path.display()))?.text.into_owned())
}
