//! Slovak.

use super::rules::Language;

pub struct Slovak;

impl Language for Slovak {
    fn has_dotted_ordinals(&self) -> bool {
        true
    }
}
