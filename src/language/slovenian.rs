//! Slovenian.

use super::rules::Language;

pub struct Slovenian;

impl Language for Slovenian {
    fn has_dotted_ordinals(&self) -> bool {
        true
    }
}
