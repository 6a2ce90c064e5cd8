//! What is written for x86-64 alone: lanes, and the int8 weight multiplications. On other processors ONNX Runtime multiplies.

mod amx;
pub mod lanes;
mod operands;
pub mod product;
pub mod sparse;
mod tiles;
