//! Latvian.

use super::rules::Language;

pub struct Latvian;

impl Language for Latvian {
    fn has_dotted_ordinals(&self) -> bool {
        true
    }
}
