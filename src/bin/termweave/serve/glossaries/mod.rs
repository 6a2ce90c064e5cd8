//! The glossaries that clients have made.

mod file;
mod store;

pub use self::file::{Dictionary, Entry, Head, Languages};
pub use self::store::{MOST_DICTIONARIES, Store};
