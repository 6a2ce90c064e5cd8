//! Swedish.

use super::rules::Language;
use super::stems::{Algorithm, Snowball};

pub struct Swedish;

impl Language for Swedish {
    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::new(Algorithm::Swedish))
    }

    fn closes_compounds(&self) -> bool {
        true
    }
}
