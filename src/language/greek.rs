//! Greek.

use super::rules::Language;
use super::stems::{Algorithm, Snowball};

pub struct Greek;

impl Language for Greek {
    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::new(Algorithm::Greek))
    }
}
