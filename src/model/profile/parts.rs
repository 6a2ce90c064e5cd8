//! What a profile is made of.

use serde::{Deserialize, Serialize};

use super::{Confidence, Doubt, Following, Review, Search, Weights, Workarounds};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    /// Without it the confidence is only reported, and decides nothing.
    pub confidence: Option<Confidence>,
    /// Without it a low confidence gives the warning.
    pub doubt: Option<Doubt>,
    pub workarounds: Workarounds,
    pub review: Review,
    pub search: Search,
    pub guided: Weights,
    pub memory: Following,
}
