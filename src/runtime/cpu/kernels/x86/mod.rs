//! What is written for x86-64 alone: lanes, and the innermost loops of the int8 products.

mod amx;
pub mod lanes;
pub mod product;
pub mod sparse;
mod tiles;
