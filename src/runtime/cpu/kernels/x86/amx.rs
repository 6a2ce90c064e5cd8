//! The int8 product of many rows on Intel's matrix unit. Rust has no stable intrinsics for it.

use std::arch::asm;
use std::arch::x86_64::*;

use bytemuck::{Zeroable, cast};

use crate::model::functions::PANEL;
use crate::runtime::cpu::kernels::int8::tile::{Ahead, Block};
use crate::runtime::cpu::kernels::vector::Line;

/// A register holds so many lines: 64 inputs of each row, or 64 weights of each of 16 columns.
pub const LINES: usize = 16;
pub const DEPTH: usize = size_of::<Line>();
/// Two registers of rows and two of columns fill the four that are left for sums.
pub const PANELS: usize = 4;

pub type Register = [Line; LINES];
pub type Sums = [[i32; PANELS * PANEL]; 2 * LINES];

/// The matrix unit, set up for this thread until it is dropped.
pub struct Unit {
    /// For each stretch of depth, the weights of the columns.
    weights: Vec<[Register; 2]>,
}

impl Unit {
    /// # Safety
    /// The processor must have AMX and AVX-512, and the process must be allowed to use AMX.
    pub unsafe fn new(depth: usize) -> Self {
        // Palette 1, and eight registers of full size.
        let mut configuration = Line::zeroed();
        configuration.0[0] = 1;
        for register in 0..8 {
            (configuration.0[16 + 2 * register], configuration.0[48 + register]) = (DEPTH as u8, LINES as u8);
        }
        // SAFETY: the caller vouches for the instruction, which reads these 64 bytes.
        unsafe {
            asm!("ldtilecfg [{}]", in(reg) &configuration, options(nostack, readonly, preserves_flags))
        };
        Self { weights: vec![Zeroable::zeroed(); depth / DEPTH] }
    }

    /// Takes the weights of four panels. Two panels side by side fill a line.
    #[inline]
    #[target_feature(enable = "avx512f")]
    pub fn set_weights(&mut self, panels: [&[Block]; PANELS]) {
        for (side, [left, right]) in panels.as_chunks().0.iter().enumerate() {
            let stretches =
                left.as_chunks::<{ LINES / 2 }>().0.iter().zip(right.as_chunks::<{ LINES / 2 }>().0);
            for (registers, (left, right)) in self.weights.iter_mut().zip(stretches) {
                for (lines, (&left, &right)) in
                    registers[side].as_chunks_mut().0.iter_mut().zip(left.iter().zip(right))
                {
                    let (left, right) = (cast(left), cast(right));
                    *lines = [
                        cast(_mm512_shuffle_i64x2::<0x44>(left, right)),
                        cast(_mm512_shuffle_i64x2::<0xee>(left, right)),
                    ];
                }
            }
        }
    }

    /// The sums of 16 rows or 32, whose `inputs` are one register for each stretch of depth, or two such runs.
    #[inline]
    #[target_feature(enable = "avx512f")]
    pub fn multiply(&mut self, inputs: &[Register], mut ahead: Ahead, sums: &mut Sums) {
        let (upper, lower) = inputs.split_at(self.weights.len());
        // SAFETY: `self` shows that the unit is set up, and the compiler keeps nothing in its registers. Each load
        // reads one whole `Register`, and the stores fill the four quarters of `sums`.
        unsafe {
            asm!(
                "tilezero tmm0",
                "tilezero tmm1",
                "tilezero tmm2",
                "tilezero tmm3",
                options(nostack, nomem, preserves_flags)
            );
            for (nth, (weights, upper)) in self.weights.iter().zip(upper).enumerate() {
                asm!(
                    "tileloadd tmm4, [{inputs} + {stride}]",
                    "tileloadd tmm6, [{weights} + {stride}]",
                    "tdpbusd tmm0, tmm4, tmm6",
                    "tileloadd tmm7, [{weights} + {stride} + 1024]",
                    "tdpbusd tmm1, tmm4, tmm7",
                    inputs = in(reg) upper,
                    weights = in(reg) weights,
                    stride = in(reg) size_of::<Line>(),
                    options(nostack, readonly, preserves_flags),
                );
                if let Some(lower) = lower.get(nth) {
                    asm!(
                        "tileloadd tmm5, [{inputs} + {stride}]",
                        "tdpbusd tmm2, tmm5, tmm6",
                        "tdpbusd tmm3, tmm5, tmm7",
                        inputs = in(reg) lower,
                        stride = in(reg) size_of::<Line>(),
                        options(nostack, readonly, preserves_flags),
                    );
                }
                for line in (0..ahead.step).step_by(size_of::<Line>()) {
                    _mm_prefetch::<_MM_HINT_T1>(ahead.start.wrapping_add(line));
                }
                ahead.start = ahead.start.wrapping_add(ahead.step);
            }
            asm!(
                "tilestored [{sums} + {stride}], tmm0",
                "tilestored [{sums} + {stride} + 64], tmm1",
                "tilestored [{sums} + {stride} + 2048], tmm2",
                "tilestored [{sums} + {stride} + 2112], tmm3",
                sums = in(reg) sums,
                stride = in(reg) size_of::<[i32; PANELS * PANEL]>(),
                options(nostack, preserves_flags),
            );
        }
    }
}

impl Drop for Unit {
    /// While the unit is in use, the system saves 8 KB more at each switch of threads.
    fn drop(&mut self) {
        // SAFETY: `self` shows that the processor has the instruction.
        unsafe { asm!("tilerelease", options(nostack, nomem, preserves_flags)) };
    }
}
