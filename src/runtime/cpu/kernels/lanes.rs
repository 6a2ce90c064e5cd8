//! The few operations on floats for which the compiler does not find the instructions by itself.

use half::f16;

use crate::model::onnx::Element;

/// Operations on `N` floats at a time. A value of the type shows that the processor has its instructions.
pub trait Lanes<const N: usize>: Copy {
    fn widen(self, halves: [f16; N]) -> [f32; N];

    fn narrow(self, floats: [f32; N]) -> [f16; N];

    /// Adds `2 * N` products to `sums`, each to any of them.
    fn add_products(self, sums: [i32; N], words: [[i16; 2]; N], bytes: [[i8; 2]; N]) -> [i32; N];

    fn floats(self, integers: [i32; N]) -> [f32; N];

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
    fn add_products(self, mut sums: [i32; N], words: [[i16; 2]; N], bytes: [[i8; 2]; N]) -> [i32; N] {
        for ((sum, words), bytes) in sums.iter_mut().zip(words).zip(bytes) {
            *sum += i32::from(words[0]) * i32::from(bytes[0]) + i32::from(words[1]) * i32::from(bytes[1]);
        }
        sums
    }

    #[inline(always)]
    fn floats(self, integers: [i32; N]) -> [f32; N] {
        integers.map(|integer| integer as f32)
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
