//! The int8 weight multiplications, but for their innermost loops, which `x86` and `arm` have.
//! On other processors ONNX Runtime multiplies.

pub mod groups;
pub mod operands;
pub mod operators;
pub mod product;
pub mod tile;
