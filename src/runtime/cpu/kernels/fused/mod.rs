//! Kernels that follow one another in a graph run as one operator.
//!
//! ONNX Runtime takes longer to start a node and to find room for its results than most kernels take for one row.

mod context;
mod operator;
mod program;
mod rewrite;

pub use self::context::Context;
pub use self::operator::Operator;
pub use self::rewrite::fuse;
