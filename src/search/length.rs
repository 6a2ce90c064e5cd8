//! The scorer for a limit of length.

use std::any::Any;

use super::scorer::{Scorer, ScorerState};

/// Penalises each token that ends beyond so many characters.
#[derive(Clone, Debug, PartialEq)]
pub struct MostCharacters {
    pub most: usize,
    /// In nats.
    pub penalty: f32,
}

impl Scorer for MostCharacters {
    fn is_same(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn start(&self) -> ScorerState {
        0
    }

    fn score(&self, written: ScorerState, more: &[u8]) -> (f32, ScorerState) {
        let more = if written == 0 { more.trim_ascii_start() } else { more };
        // The end of a text reads as a space.
        let characters = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u64;
        let is_over = !more.trim_ascii().is_empty() && written + characters(more) > self.most as u64;
        (if is_over { -self.penalty } else { 0.0 }, written + characters(more))
    }
}
