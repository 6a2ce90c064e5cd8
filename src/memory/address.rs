//! The form of address that approved translations have.

use super::handle::Memory;
use super::shard::Shard;
use crate::language;
use crate::language::address::{Cues, Form, NO_DICTIONARY, Sentence, Tally, can_read, marks};

/// So many translations are read. Those of a shard are spread evenly.
const MOST_UNITS: usize = 4000;
/// So many texts with a form settle it.
const ENOUGH: usize = 500;

impl Memory {
    /// The form that it clearly has. Each unit is read once at most, however often this is asked.
    pub(crate) fn address(&self, languages: [&str; 2]) -> Option<Form> {
        let count = |shard: &Shard| {
            let numbers = (0..shard.units.len()).step_by(shard.units.len() / MOST_UNITS + 1);
            tally(languages, numbers.map(|number| shard.units.get(number).prose()))
        };
        let shards = self.shards();
        let tallies = shards.iter().map(|shard| *shard.address.get_or_init(|| count(shard)));
        tallies.reduce(|sum, own| sum + own)?.clear_form()
    }
}

/// Counts the forms of some translations, each of which follows its source.
pub fn tally(languages: [&str; 2], pairs: impl Iterator<Item = [impl AsRef<str>; 2]>) -> Tally {
    let ([from, to], mut tally) = (languages.map(language::of), Tally::default());
    let Some(address) = to.address() else { return tally };
    for [source, target] in pairs.take(MOST_UNITS).filter(|pair| can_read(pair.each_ref().map(AsRef::as_ref)))
    {
        let cues = from.cues(source.as_ref()).unwrap_or_else(Cues::unknown);
        // An imperative alone may be a label, which has its own conventions.
        if cues.is_personal() {
            let sentence = Sentence::new(target.as_ref(), &[], &cues, NO_DICTIONARY);
            tally.count(&Vec::from_iter(marks(address, &sentence).map(|(_, form)| form)));
        }
        if tally.total() >= ENOUGH {
            break;
        }
    }
    tally
}
