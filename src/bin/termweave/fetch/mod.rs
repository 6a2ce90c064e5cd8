//! The user's cache, and fetching what it lacks.

mod answer;
mod cache;
mod client;
mod digest;
mod download;
pub mod hub;
mod hugging_face;
pub mod lexicons;
mod mirror;
pub mod models;
pub mod mozilla;
mod npm;
pub mod offline;
mod package;
mod pip;
mod registries;
pub mod runtime;

pub use self::cache::{home, once};
