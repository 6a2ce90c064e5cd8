//! Projects: `termweave.toml`, and the commands that work on all of its files.

pub mod check;
mod config;
pub mod init;
mod outputs;
mod pattern;
mod pins;
pub mod review;
mod root;
mod schema;
mod scope;
pub mod sync;
mod tally;
mod toml_file;
mod waivers;

#[cfg(feature = "serve")]
pub use self::config::{Config, Language};
pub use self::scope::Scope;
