//! Translation memories: reading them, finding the units nearest to a text, and reusing those that fit.

mod address;
mod cooccurrence;
mod counted;
mod extract;
mod handle;
mod index;
mod items;
mod lookup;
mod options;
mod read;
mod reuse;
mod save;
mod saved;
mod segment;
mod shard;
mod usage;
mod whereabouts;
mod words;

pub(crate) use self::address::tally;
pub(crate) use self::cooccurrence::{Cooccurrence, TargetWord};
pub(crate) use self::counted::recounted;
pub use self::extract::{Extractor, Proposal};
pub use self::handle::Memory;
pub(crate) use self::lookup::{Found, GUIDING_UNITS, Nearest, Snapshot};
pub use self::options::MemoryOptions;
pub use self::read::MemoryReport;
pub(crate) use self::reuse::{reuse, reuse_plain};
pub use self::segment::Segment;
pub use self::shard::{MAX_UNITS, Unit};
pub use self::whereabouts::{Scope, Whereabouts};
pub(crate) use self::words::score;
pub use crate::text::rows::guarded as guarded_cell;
