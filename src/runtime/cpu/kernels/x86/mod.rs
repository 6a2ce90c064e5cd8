//! The int8 weight multiplications for x86-64. On other processors ONNX Runtime multiplies.

mod amx;
mod operands;
pub mod product;
pub mod sparse;
mod tiles;
