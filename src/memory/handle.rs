//! A loaded memory.

use std::fmt;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use parking_lot::{Mutex, RwLock};

use super::lookup::{GUIDING_UNITS, Snapshot};
use super::options::MemoryOptions;
use super::read::{self, MemoryReport};
use super::save::Saving;
use super::segment::{self, Segment};
use super::shard::{Shard, Unit, Units, check_size};
use super::whereabouts::{Scope, Whereabouts};
use crate::error::ensure;
use crate::etm::WeightedEtm;
use crate::language::plurals::Plurals;
use crate::language::tags::may_be;
use crate::{Error, Result};

const UNNAMED: &str = "memory";

/// Approved translations for one language pair. Share it with an [`Arc`]: any number of threads may translate with
/// it, add to it and save it at once. A call sees it as it was when the call began.
pub struct Memory {
    name: String,
    languages: [String; 2],
    report: MemoryReport,
    /// How many of its units were read from a file.
    loaded: usize,
    /// Oldest first. Each is less than half as large as the one before it.
    shards: RwLock<Vec<Arc<Shard>>>,
    /// Held while adding, and while saving. Readers never wait for either.
    adding: Mutex<()>,
    saving: Mutex<()>,
    pub(crate) etm: Option<WeightedEtm>,
}

impl Memory {
    /// A memory without units.
    pub fn new(options: &MemoryOptions) -> Result<Self> {
        Self::of(
            (Units::default(), MemoryReport::default()),
            options,
            options.name.as_deref().unwrap_or(UNNAMED),
        )
    }

    /// Reads TMX, PO, MO, XLIFF, a table of two columns, or what [`Self::save`] wrote. The content tells which.
    pub fn from_file(path: impl AsRef<Path>, options: &MemoryOptions) -> Result<Self> {
        let path = path.as_ref();
        let name = options
            .name
            .clone()
            .unwrap_or_else(|| path.file_name().unwrap_or_default().to_string_lossy().into());
        let unreadable = |cause| Error::io("read the memory", path, cause);
        let file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        let read = read::read(BufReader::with_capacity(1 << 16, file), size, options, &name);
        Self::of(read.map_err(|cause| cause.at(path.display()))?, options, &name)
    }

    /// Reads the content of such a file.
    pub fn from_bytes(bytes: &[u8], options: &MemoryOptions) -> Result<Self> {
        let name = options.name.as_deref().unwrap_or(UNNAMED);
        Self::of(read::read(bytes, bytes.len() as u64, options, name)?, options, name)
    }

    fn of((units, report): (Units, MemoryReport), options: &MemoryOptions, name: &str) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            languages: options.languages.clone(),
            report,
            loaded: units.len(),
            etm: options.etm.as_deref().map(WeightedEtm::open).transpose()?,
            shards: RwLock::new(vec![Arc::new(Shard::new(units))]),
            adding: Mutex::default(),
            saving: Mutex::default(),
        })
    }

    /// Adds a pair, which beats any earlier one with the same source. Every later request uses it.
    ///
    /// The texts are as a request and its translation have them, with any markup. `id` may be empty.
    pub fn add(&self, source: &str, target: &str, id: &str) -> Result<()> {
        let count = self.add_all([([source, target], id, Scope::default())])?;
        ensure!(count == 1, InvalidArgument, "the source or the target is empty");
        Ok(())
    }

    /// Adds those of some pairs with ids that have text on both sides, and returns how many those were.
    pub(crate) fn add_all<'a>(
        &self,
        pairs: impl IntoIterator<Item = ([&'a str; 2], &'a str, Scope<'a>)>,
    ) -> Result<usize> {
        let mut units = Units::default();
        for (texts, id, scope) in pairs {
            let [source, target] = texts.map(segment::from_text);
            if !source.trim().is_empty() && !target.trim().is_empty() {
                units.push(Unit {
                    source: Segment(&source),
                    target: Segment(&target),
                    id,
                    origin: &self.name,
                    scope,
                })?;
            }
        }
        let count @ 1.. = units.len() else { return Ok(0) };
        let _adding = self.adding.lock();
        let mut shards = self.shards.read().clone();
        check_size(
            self.len() + count,
            units.bytes() + shards.iter().map(|shard| shard.units.bytes()).sum::<usize>(),
        )?;
        while let Some(older) = shards.pop_if(|older| older.units.len() <= 2 * units.len()) {
            let newer = std::mem::take(&mut units);
            older.units.iter().chain(newer.iter()).try_for_each(|unit| units.push(unit))?;
        }
        shards.push(Arc::new(Shard::new(units)));
        *self.shards.write() = shards;
        Ok(count)
    }

    /// Writes all units to a file of termweave's own format, whole or not at all.
    ///
    /// If a memory has been saved there, its units stay, and so do its languages and its direction. A file of another
    /// format is an error.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_with(path.as_ref(), false)
    }

    /// With `overwrite`, it replaces whatever is there.
    #[doc(hidden)]
    pub fn save_with(&self, path: &Path, overwrite: bool) -> Result<()> {
        let _saving = self.saving.lock();
        let shards = self.shards.read().clone();
        let units = shards.iter().flat_map(|shard| shard.units.iter()).collect();
        let imported = (self.loaded > 0 && !self.report.is_of_own_format).then_some(&*self.name);
        Saving { languages: &self.languages, units, loaded: self.loaded, imported }.write(path, overwrite)
    }

    /// How many units it has now.
    pub fn len(&self) -> usize {
        self.shards.read().iter().map(|shard| shard.units.len()).sum()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// What loading left out.
    pub fn report(&self) -> &MemoryReport {
        &self.report
    }

    pub(crate) fn check_languages(&self, from: &str, to: &str) -> Result<()> {
        let ([own_from, own_to], name) = (self.languages(), self.name());
        ensure!(
            may_be(own_from, from) && may_be(own_to, to),
            InvalidArgument,
            "the memory {name} translates from {own_from} to {own_to}, not from {from} to {to}"
        );
        Ok(())
    }

    pub(super) fn shards(&self) -> Vec<Arc<Shard>> {
        self.shards.read().clone()
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    #[doc(hidden)]
    pub fn languages(&self) -> &[String; 2] {
        &self.languages
    }

    pub(crate) fn snapshot(memories: &[Arc<Self>]) -> Snapshot {
        Snapshot(memories.iter().flat_map(|memory| memory.shards.read().clone().into_iter().rev()).collect())
    }

    /// Visits the units, oldest first.
    #[doc(hidden)]
    pub fn for_each_unit(&self, visit: impl FnMut(Unit)) {
        let shards = self.shards.read().clone();
        shards.iter().flat_map(|shard| shard.units.iter()).for_each(visit);
    }

    /// The score of a text's best match, as a translation looks it up.
    #[doc(hidden)]
    pub fn best_score(self: &Arc<Self>, text: &str) -> Option<u8> {
        let snapshot = Self::snapshot(std::slice::from_ref(self));
        let nearest =
            snapshot.nearest([text; 2], &Whereabouts::default(), &Plurals::cardinal(&self.languages[1]));
        nearest.covering(GUIDING_UNITS).0.first().map(|found| found.score)
    }

    /// The same units with this ETM.
    #[doc(hidden)]
    pub fn with_etm(&self, etm: Option<WeightedEtm>) -> Self {
        let Self { name, languages, report, loaded, shards, .. } = self;
        let (shards, (adding, saving)) = (RwLock::new(shards.read().clone()), Default::default());
        Self {
            name: name.clone(),
            languages: languages.clone(),
            report: report.clone(),
            loaded: *loaded,
            shards,
            adding,
            saving,
            etm,
        }
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Memory").field("name", &self.name).finish_non_exhaustive()
    }
}
