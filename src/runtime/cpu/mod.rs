//! What only the CPU has: fused kernels, and int8 weights that are mapped once.

pub mod kernels;
pub mod weights;
