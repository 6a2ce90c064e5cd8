//! From the hypotheses of a search to an outcome: [`render`] makes text of the tokens, [`attention`] tells the rules
//! what the model has looked at, and [`surface`] restores capitals and typography.

mod address;
mod attention;
mod confidence;
mod doubt;
pub mod links;
mod numbers;
mod render;
mod repeats;
mod steps;
mod surface;

pub use self::numbers::localised;
#[cfg(test)]
pub use self::render::render;
pub use self::render::unsearched;
pub use self::steps::finish;
