//! Turkish.

use super::rules::Language;
use super::stems::{Algorithm, Snowball};

pub struct Turkish;

impl Language for Turkish {
    fn has_dotted_ordinals(&self) -> bool {
        true
    }

    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::new(Algorithm::Turkish))
    }
}
