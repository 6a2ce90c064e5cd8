//! When a GPU pays for its start.
//!
//! The time that it would have saved so far is summed, and it is started once that would have paid for the start. So no
//! process takes more than about twice as long as with the better device from the beginning.

use parking_lot::Mutex;

use crate::model::Dimensions;

/// The seconds that loading CUDA, the weights and the probe take.
const START: f64 = 1.5;
/// The seconds that a GPU takes for even the smallest call.
const LEAST_CALL: f64 = 0.025;
/// What a thread of the CPU gets through in a second, in source tokens times the decoder's layers times its width
/// squared. That is 1,000 tokens of t5-small.
const CPU_PACE: f64 = 1.6e9;

pub struct Payoff {
    seconds_per_token: f64,
    saved: Mutex<f64>,
}

impl Payoff {
    pub fn new(size: Dimensions, threads: usize) -> Self {
        let work = (size.decoder_layers * size.width.pow(2)) as f64;
        Self { seconds_per_token: work / CPU_PACE / threads as f64, saved: Mutex::default() }
    }

    /// Counts a call with so many source tokens. Returns whether it is the one for which to start the GPU.
    pub fn is_reached_by(&self, tokens: usize) -> bool {
        let mut saved = self.saved.lock();
        let before = *saved;
        *saved += (tokens as f64 * self.seconds_per_token - LEAST_CALL).max(0.0);
        before < START && START <= *saved
    }
}
