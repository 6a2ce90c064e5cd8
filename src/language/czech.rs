//! Czech.

use super::rules::{Abbreviations, Language};

pub struct Czech;

impl Language for Czech {
    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new("např tzv tj ing mgr ul", "čl str tel")
    }

    fn has_dotted_ordinals(&self) -> bool {
        true
    }
}
