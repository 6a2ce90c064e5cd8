//! Norwegian.

use super::rules::Language;
use super::stems::{Algorithm, Snowball};

pub struct Norwegian;

impl Language for Norwegian {
    fn has_dotted_ordinals(&self) -> bool {
        true
    }

    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::new(Algorithm::Norwegian))
    }

    fn closes_compounds(&self) -> bool {
        true
    }
}
