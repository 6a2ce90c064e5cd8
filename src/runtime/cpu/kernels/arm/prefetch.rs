//! Rust has no stable intrinsic for this.

use std::arch::asm;

/// Asks for the line of memory at an address, which need not be valid.
#[inline(always)]
pub fn line_at(address: *const i8) {
    // SAFETY: a prefetch changes nothing and never faults, and every 64-bit Arm CPU has the instruction.
    unsafe { asm!("prfm pldl1keep, [{}]", in(reg) address, options(readonly, nostack, preserves_flags)) };
}
