//! Finnish.

use super::rules::Language;
use super::stems::{Algorithm, Snowball};

pub struct Finnish;

impl Language for Finnish {
    fn has_dotted_ordinals(&self) -> bool {
        true
    }

    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::new(Algorithm::Finnish))
    }

    fn closes_compounds(&self) -> bool {
        true
    }
}
