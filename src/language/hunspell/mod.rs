//! Hunspell dictionaries: which words exist, and the forms of a word in a language whose grammar we do not know.

mod affixes;
mod files;
mod index;
mod inflector;
mod speller;

pub use self::files::Files;
pub use self::inflector::Inflector;
pub use self::speller::Speller;
