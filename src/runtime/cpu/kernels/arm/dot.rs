//! The dot-product instructions, for which Rust has no stable intrinsics.

use std::arch::aarch64::{int8x16_t, int32x4_t, uint8x16_t, uint32x4_t};
use std::arch::asm;

/// Adds to each sum the product of its four `weights` with the `NTH` four of `inputs`.
#[inline]
#[target_feature(enable = "dotprod")]
pub fn signed<const NTH: usize>(mut sums: int32x4_t, weights: int8x16_t, inputs: int8x16_t) -> int32x4_t {
    // SAFETY: the processor has the instruction, which touches only these registers.
    unsafe {
        asm!(
            "sdot {:v}.4s, {:v}.16b, {:v}.4b[{}]",
            inout(vreg) sums, in(vreg) weights, in(vreg) inputs, const NTH,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

/// Adds to each sum the product of its four `weights` with its four `inputs`.
#[inline]
#[target_feature(enable = "dotprod")]
pub fn unsigned(mut sums: uint32x4_t, weights: uint8x16_t, inputs: uint8x16_t) -> uint32x4_t {
    // SAFETY: as above.
    unsafe {
        asm!(
            "udot {:v}.4s, {:v}.16b, {:v}.16b",
            inout(vreg) sums, in(vreg) weights, in(vreg) inputs,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}
