//! Hungarian.

use super::rules::Language;
use super::stems::{Algorithm, Snowball};

pub struct Hungarian;

impl Language for Hungarian {
    fn has_dotted_ordinals(&self) -> bool {
        true
    }

    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::new(Algorithm::Hungarian))
    }

    fn closes_compounds(&self) -> bool {
        true
    }
}
