//! Projects: `termweave.toml`, and the commands that work on all of its files.

mod config;
mod pattern;
mod root;
mod schema;
mod toml_file;

pub use self::config::{Config, Language};
