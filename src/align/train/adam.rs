//! Adam (Kingma and Ba 2015) for one matrix.

use ndarray::{Array2, Zip};

const DECAY: (f32, f32) = (0.9, 0.98);

pub struct Adam {
    mean: Array2<f32>,
    square: Array2<f32>,
    steps: i32,
    /// The starting weights' root mean square. Rates are relative to it, since models scale weights differently.
    unit: f32,
}

impl Adam {
    pub fn new(weights: &Array2<f32>) -> Self {
        let unit = weights.pow2().mean().unwrap_or(1.0).sqrt();
        Self { mean: Array2::zeros(weights.dim()), square: Array2::zeros(weights.dim()), steps: 0, unit }
    }

    pub fn update(&mut self, weights: &mut Array2<f32>, gradient: &Array2<f32>, rate: f32) {
        self.steps = self.steps.saturating_add(1);
        let rate =
            rate * self.unit * (1.0 - DECAY.1.powi(self.steps)).sqrt() / (1.0 - DECAY.0.powi(self.steps));
        Zip::from(weights).and(&mut self.mean).and(&mut self.square).and(gradient).for_each(
            |weight, mean, square, &slope| {
                *mean += (1.0 - DECAY.0) * (slope - *mean);
                *square += (1.0 - DECAY.1) * (slope * slope - *square);
                *weight -= rate * *mean / (square.sqrt() + 1e-9);
            },
        );
    }
}
