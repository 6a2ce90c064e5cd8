//! All that comes before a handler, and knows no API.

pub mod access;
pub mod admit;
pub mod connections;
pub mod fields;
mod patient;
pub mod signals;
