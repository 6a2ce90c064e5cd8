//! What is written for 64-bit Arm alone: lanes, and the innermost loops of the int8 products.

mod dot;
pub mod lanes;
pub mod prefetch;
pub mod product;
pub mod sparse;
mod tiles;
