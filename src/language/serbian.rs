//! Serbian.

use super::rules::Language;

pub struct Serbian;

impl Language for Serbian {
    fn has_dotted_ordinals(&self) -> bool {
        true
    }
}
