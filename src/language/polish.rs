//! Polish.

use super::rules::{Abbreviations, Language};

pub struct Polish;

impl Language for Polish {
    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new("np ul tzw tj inż mgr ok", "nr art str tel")
    }

    fn has_dotted_ordinals(&self) -> bool {
        true
    }
}
