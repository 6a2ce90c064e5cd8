//! The logistic regression that gives a model's confidence, and what it may decide.

use serde::{Deserialize, Serialize};

pub const FEATURES: usize = 13;

/// Fitted to whether a translation is above the worst fifth by chrF.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Confidence {
    pub bias: f32,
    /// In the order of `translator/finish/confidence.rs`.
    pub weights: [f32; FEATURES],
    /// Below this a sentence is in doubt.
    pub low: f32,
    /// How much of it a translation may give up for having smaller faults.
    pub tolerance: f32,
    /// The same where a term has only spread, since it may be the best word for the other source word too.
    pub tolerance_for_repeats: f32,
}

impl Default for Confidence {
    fn default() -> Self {
        Self { bias: 0.0, weights: [0.0; FEATURES], low: 0.35, tolerance: 0.15, tolerance_for_repeats: 0.05 }
    }
}

impl Confidence {
    pub fn of(&self, features: &[f32]) -> f32 {
        logistic(self.bias, &self.weights, features)
    }
}

pub(super) fn logistic(bias: f32, weights: &[f32], features: &[f32]) -> f32 {
    let sum = features.iter().zip(weights).map(|(value, weight)| value * weight).sum::<f32>();
    1.0 / (1.0 + (-(bias + sum)).exp())
}
