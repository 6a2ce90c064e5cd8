//! The few operations on floats for which the compiler does not find the instructions by itself.

use half::f16;

use super::level::Level;
use crate::model::onnx::Element;

/// Operations on `N` floats at a time. A value of the type shows that the processor has its instructions.
pub trait Lanes<const N: usize>: Copy {
    fn widen(self, halves: [f16; N]) -> [f32; N];

    fn narrow(self, floats: [f32; N]) -> [f16; N];

    fn widen_bytes(self, bytes: [i8; N]) -> [f32; N];

    /// A bit for each value that is above `floor`.
    fn above(self, values: [f32; N], floor: f32) -> u32;

    /// `a * b + c`
    fn mul_add(self, a: [f32; N], b: [f32; N], c: [f32; N]) -> [f32; N];

    /// The sum of each of eight vectors.
    fn totals(self, vectors: [[f32; N]; 8]) -> [f32; 8];
}

/// What a cache holds.
pub trait Cached: Element {
    fn read<const N: usize>(lanes: impl Lanes<N>, values: [Self; N]) -> [f32; N];

    fn written<const N: usize>(lanes: impl Lanes<N>, floats: [f32; N]) -> [Self; N];
}

impl Cached for f32 {
    #[inline(always)]
    fn read<const N: usize>(_: impl Lanes<N>, values: [f32; N]) -> [f32; N] {
        values
    }

    #[inline(always)]
    fn written<const N: usize>(_: impl Lanes<N>, floats: [f32; N]) -> [f32; N] {
        floats
    }
}

impl Cached for f16 {
    #[inline(always)]
    fn read<const N: usize>(lanes: impl Lanes<N>, values: [f16; N]) -> [f32; N] {
        lanes.widen(values)
    }

    /// A value beyond f16 is cut off, since an infinite key would spoil its whole sentence.
    #[inline(always)]
    fn written<const N: usize>(lanes: impl Lanes<N>, mut floats: [f32; N]) -> [f16; N] {
        for float in &mut floats {
            *float = float.clamp(-65_504.0, 65_504.0);
        }
        lanes.narrow(floats)
    }
}

#[derive(Clone, Copy)]
pub struct Portable;

impl<const N: usize> Lanes<N> for Portable {
    /// Moves the bits into place, and lets a multiplication mend the exponent's bias.
    #[inline(always)]
    fn widen(self, halves: [f16; N]) -> [f32; N] {
        let mut floats = [0.0; N];
        for (float, half) in floats.iter_mut().zip(halves) {
            let bits = u32::from(half.to_bits());
            *float =
                f32::from_bits((bits & 0x8000) << 16 | (bits & 0x7fff) << 13) * f32::from_bits(239 << 23);
        }
        floats
    }

    #[inline(always)]
    fn narrow(self, floats: [f32; N]) -> [f16; N] {
        floats.map(f16::from_f32)
    }

    #[inline(always)]
    fn widen_bytes(self, bytes: [i8; N]) -> [f32; N] {
        bytes.map(f32::from)
    }

    #[inline(always)]
    fn above(self, values: [f32; N], floor: f32) -> u32 {
        (0..N).fold(0, |bits, lane| bits | u32::from(values[lane] > floor) << lane)
    }

    #[inline(always)]
    fn mul_add(self, a: [f32; N], b: [f32; N], mut c: [f32; N]) -> [f32; N] {
        for lane in 0..N {
            c[lane] += a[lane] * b[lane];
        }
        c
    }

    #[inline(always)]
    fn totals(self, vectors: [[f32; N]; 8]) -> [f32; 8] {
        vectors.map(|vector| vector.iter().sum())
    }
}

/// Work that is written once for every kind of lanes. It takes `N * VECTORS` values at a time.
pub trait OnLanes {
    fn run<const N: usize, const VECTORS: usize>(self, lanes: impl Lanes<N>);
}

/// The values that [`OnLanes`] work takes at a time: the head width of nearly every model.
pub const BLOCK: usize = 64;

/// Runs `work`, whose values come in multiples of `width`, on the widest lanes that fit.
#[inline(always)]
pub fn on_lanes(level: Level, width: usize, work: impl OnLanes) {
    if !width.is_multiple_of(BLOCK) {
        return work.run::<1, 1>(Portable);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(lanes) = x86::Avx512::at(level) {
        return level.vectorised(
            #[inline(always)]
            || work.run::<16, 4>(lanes),
        );
    } else if let Some(lanes) = x86::Avx2::at(level) {
        return level.vectorised(
            #[inline(always)]
            || work.run::<8, 8>(lanes),
        );
    }
    let _ = level;
    work.run::<8, 8>(Portable)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;
    use half::f16;

    use super::Lanes;
    use crate::options::Kernels;
    use crate::runtime::cpu::kernels::level::Level;

    #[derive(Clone, Copy)]
    pub struct Avx2(());

    impl Avx2 {
        pub fn at(level: Level) -> Option<Self> {
            matches!(level.kernels(), Kernels::Avx2 | Kernels::AvxVnni).then_some(Self(()))
        }
    }

    impl Lanes<8> for Avx2 {
        #[inline(always)]
        fn widen(self, halves: [f16; 8]) -> [f32; 8] {
            // SAFETY: `self` shows that the processor has the instruction.
            cast(unsafe { _mm256_cvtph_ps(cast(halves)) })
        }

        #[inline(always)]
        fn narrow(self, floats: [f32; 8]) -> [f16; 8] {
            // SAFETY: as above.
            cast(unsafe { _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(cast(floats)) })
        }

        #[inline(always)]
        fn widen_bytes(self, bytes: [i8; 8]) -> [f32; 8] {
            // SAFETY: as above.
            cast(unsafe { _mm256_cvtepi32_ps(_mm256_cvtepi8_epi32(_mm_cvtsi64_si128(cast(bytes)))) })
        }

        #[inline(always)]
        fn above(self, values: [f32; 8], floor: f32) -> u32 {
            // SAFETY: as above.
            unsafe {
                _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_GT_OQ>(cast(values), _mm256_set1_ps(floor))) as u32
            }
        }

        #[inline(always)]
        fn mul_add(self, a: [f32; 8], b: [f32; 8], c: [f32; 8]) -> [f32; 8] {
            // SAFETY: as above.
            cast(unsafe { _mm256_fmadd_ps(cast(a), cast(b), cast(c)) })
        }

        #[inline(always)]
        fn totals(self, vectors: [[f32; 8]; 8]) -> [f32; 8] {
            let [a, b, c, d, e, f, g, h]: [__m256; 8] = cast(vectors);
            // SAFETY: as above.
            cast(unsafe {
                let low = _mm256_hadd_ps(_mm256_hadd_ps(a, b), _mm256_hadd_ps(c, d));
                let high = _mm256_hadd_ps(_mm256_hadd_ps(e, f), _mm256_hadd_ps(g, h));
                _mm256_add_ps(
                    _mm256_permute2f128_ps::<0x20>(low, high),
                    _mm256_permute2f128_ps::<0x31>(low, high),
                )
            })
        }
    }

    #[derive(Clone, Copy)]
    pub struct Avx512(Avx2);

    impl Avx512 {
        pub fn at(level: Level) -> Option<Self> {
            matches!(level.kernels(), Kernels::Amx | Kernels::Avx512).then_some(Self(Avx2(())))
        }
    }

    impl Lanes<16> for Avx512 {
        #[inline(always)]
        fn widen(self, halves: [f16; 16]) -> [f32; 16] {
            // SAFETY: `self` shows that the processor has the instruction.
            cast(unsafe { _mm512_cvtph_ps(cast(halves)) })
        }

        #[inline(always)]
        fn narrow(self, floats: [f32; 16]) -> [f16; 16] {
            // SAFETY: as above.
            cast(unsafe { _mm512_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(cast(floats)) })
        }

        #[inline(always)]
        fn widen_bytes(self, bytes: [i8; 16]) -> [f32; 16] {
            // SAFETY: as above.
            cast(unsafe { _mm512_cvtepi32_ps(_mm512_cvtepi8_epi32(cast(bytes))) })
        }

        #[inline(always)]
        fn above(self, values: [f32; 16], floor: f32) -> u32 {
            // SAFETY: as above.
            unsafe { _mm512_cmp_ps_mask::<_CMP_GT_OQ>(cast(values), _mm512_set1_ps(floor)) }.into()
        }

        #[inline(always)]
        fn mul_add(self, a: [f32; 16], b: [f32; 16], c: [f32; 16]) -> [f32; 16] {
            // SAFETY: as above.
            cast(unsafe { _mm512_fmadd_ps(cast(a), cast(b), cast(c)) })
        }

        #[inline(always)]
        fn totals(self, vectors: [[f32; 16]; 8]) -> [f32; 8] {
            let mut folded = [[0.0; 8]; 8];
            for (folded, vector) in folded.iter_mut().zip(vectors) {
                // SAFETY: as above.
                *folded = cast(unsafe {
                    _mm256_add_ps(
                        _mm512_castps512_ps256(cast(vector)),
                        _mm512_extractf32x8_ps::<1>(cast(vector)),
                    )
                });
            }
            self.0.totals(folded)
        }
    }
}
