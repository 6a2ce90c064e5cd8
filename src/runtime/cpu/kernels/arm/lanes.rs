//! Lanes in pairs of NEON vectors.

use std::arch::aarch64::*;

use bytemuck::cast;
use half::f16;

use crate::options::Kernels;
use crate::runtime::cpu::kernels::lanes::Lanes;
use crate::runtime::cpu::kernels::level::Level;

type Pair = [float32x4_t; 2];

#[derive(Clone, Copy)]
pub struct Neon(());

impl Neon {
    pub fn at(level: Level) -> Option<Self> {
        matches!(level.kernels(), Kernels::Neon | Kernels::NeonDot).then_some(Self(()))
    }
}

impl Lanes<8> for Neon {
    #[inline(always)]
    fn widen(self, halves: [f16; 8]) -> [f32; 8] {
        let [low, high]: [uint16x4_t; 2] = cast(halves);
        // SAFETY: `self` shows that the processor has the instructions.
        cast(unsafe { [vcvt_f32_f16(vreinterpret_f16_u16(low)), vcvt_f32_f16(vreinterpret_f16_u16(high))] })
    }

    #[inline(always)]
    fn narrow(self, floats: [f32; 8]) -> [f16; 8] {
        let [low, high]: Pair = cast(floats);
        // SAFETY: as above.
        cast(unsafe { [vreinterpret_u16_f16(vcvt_f16_f32(low)), vreinterpret_u16_f16(vcvt_f16_f32(high))] })
    }

    #[inline(always)]
    fn add_products(self, sums: [i32; 8], words: [[i16; 2]; 8], bytes: [[i8; 2]; 8]) -> [i32; 8] {
        let ([low, high], [early, late]): ([int32x4_t; 2], [int16x8_t; 2]) = (cast(sums), cast(words));
        // SAFETY: as above.
        cast(unsafe {
            let (first, second) = (vmovl_s8(vget_low_s8(cast(bytes))), vmovl_high_s8(cast(bytes)));
            [
                vmlal_high_s16(vmlal_s16(low, vget_low_s16(early), vget_low_s16(first)), early, first),
                vmlal_high_s16(vmlal_s16(high, vget_low_s16(late), vget_low_s16(second)), late, second),
            ]
        })
    }

    #[inline(always)]
    fn floats(self, integers: [i32; 8]) -> [f32; 8] {
        let [low, high]: [int32x4_t; 2] = cast(integers);
        // SAFETY: as above.
        cast(unsafe { [vcvtq_f32_s32(low), vcvtq_f32_s32(high)] })
    }

    #[inline(always)]
    fn above(self, values: [f32; 8], floor: f32) -> u32 {
        let [low, high]: Pair = cast(values);
        // SAFETY: as above.
        unsafe {
            let floor = vdupq_n_f32(floor);
            let is_above = vuzp1q_u16(cast(vcgtq_f32(low, floor)), cast(vcgtq_f32(high, floor)));
            vaddvq_u16(vandq_u16(is_above, cast([1_u16, 2, 4, 8, 16, 32, 64, 128]))).into()
        }
    }

    #[inline(always)]
    fn mul_add(self, a: [f32; 8], b: [f32; 8], c: [f32; 8]) -> [f32; 8] {
        let [a, b, c]: [Pair; 3] = cast([a, b, c]);
        // SAFETY: as above.
        cast(unsafe { [vfmaq_f32(c[0], a[0], b[0]), vfmaq_f32(c[1], a[1], b[1])] })
    }

    #[inline(always)]
    fn totals(self, vectors: [[f32; 8]; 8]) -> [f32; 8] {
        let pairs: [Pair; 8] = cast(vectors);
        // SAFETY: as above.
        cast(unsafe {
            let [a, b, c, d, e, f, g, h] = pairs.map(|[low, high]| vaddq_f32(low, high));
            [vpaddq_f32(vpaddq_f32(a, b), vpaddq_f32(c, d)), vpaddq_f32(vpaddq_f32(e, f), vpaddq_f32(g, h))]
        })
    }
}
