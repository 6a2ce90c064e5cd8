//! The activations of feed-forward blocks, in standard operators.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_PI};

use super::families::Activation;
use super::graph::{Builder, Value};

pub fn activate(g: &mut Builder, x: &str, activation: Activation) -> Value {
    let share = match activation {
        Activation::Relu => return g.op("Relu", &[x]),
        Activation::Swish => g.op("Sigmoid", &[x]),
        Activation::Gelu => {
            let narrowed = g.scaled(x, FRAC_1_SQRT_2);
            let signed = g.op("Erf", &[&narrowed]);
            let doubled = g.op_float("Add", &signed, 1.0);
            g.scaled(&doubled, 0.5)
        }
        // (1 + tanh(y)) / 2 is sigmoid(2y).
        Activation::GeluNew => {
            let twice = 2.0 * FRAC_2_PI.sqrt();
            let square = g.op("Mul", &[x, x]);
            let bend = g.scaled(&square, twice * 0.044_715);
            let slope = g.op_float("Add", &bend, twice);
            let argument = g.op("Mul", &[x, &slope]);
            g.op("Sigmoid", &[&argument])
        }
    };
    g.op("Mul", &[x, &share])
}
