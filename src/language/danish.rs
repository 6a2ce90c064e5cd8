//! Danish.

use super::rules::Language;
use super::stems::{Algorithm, Snowball};

pub struct Danish;

impl Language for Danish {
    fn has_dotted_ordinals(&self) -> bool {
        true
    }

    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::new(Algorithm::Danish))
    }

    fn closes_compounds(&self) -> bool {
        true
    }
}
