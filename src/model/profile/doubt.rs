//! The logistic regression that tells which translations without a fault a person should read all the same.

use serde::{Deserialize, Serialize};

pub const SIGNS: usize = 6;

/// Fitted to whether an app's string needs an edit before it can ship.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Doubt {
    pub bias: f32,
    /// In the order of `translator/finish/doubt.rs`.
    pub weights: [f32; SIGNS],
    /// Above this chance a sentence gets a warning.
    pub most: f32,
    /// It was fitted to sources of up to so many tokens. For a longer one the confidence decides.
    pub longest: usize,
}

impl Doubt {
    pub fn is_raised_by(&self, signs: &[f32; SIGNS]) -> bool {
        super::confidence::logistic(self.bias, &self.weights, signs) > self.most
    }
}
