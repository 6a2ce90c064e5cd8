//! Neural translation that puts the user's terms in the right place.

mod error;
pub mod etm;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod glossary;
#[doc(hidden)]
pub mod storage;
#[doc(hidden)]
pub mod text;

pub use error::{Error, ErrorKind, Result};
