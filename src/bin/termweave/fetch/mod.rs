//! The user's cache, and fetching what it lacks.

mod cache;
pub mod hub;
pub mod lexicons;
mod pip;
pub mod runtime;

pub use self::cache::{home, once};
