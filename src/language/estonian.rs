//! Estonian.

use super::rules::Language;

pub struct Estonian;

impl Language for Estonian {
    fn has_dotted_ordinals(&self) -> bool {
        true
    }

    fn closes_compounds(&self) -> bool {
        true
    }
}
