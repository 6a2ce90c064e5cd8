//! Croatian.

use super::rules::Language;

pub struct Croatian;

impl Language for Croatian {
    fn has_dotted_ordinals(&self) -> bool {
        true
    }
}
