//! The int8 weight multiplication after a ReLU, for the same CPUs as [`super::product`].
//!
//! A trained Transformer leaves few values of a row above zero, and only their weights are read.
//! The sums are the very integers that the whole product would give.

use std::arch::x86_64::*;

use bytemuck::cast;
use ort::{Error, Result};

use super::context::Context;
use super::product::Product;
use super::vector::prefetch;
use crate::model::functions::{PANEL, STRIP};

/// How many inputs are added in one pass over the sums.
const GROUP: usize = 4;

/// An input that is not zero: where its weights start, and its value.
type Active = (usize, u8);

pub fn multiply(context: &Context) -> Result<()> {
    Product::prepare(context, |product| {
        if !product.width().is_multiple_of(STRIP) {
            return Err(Error::new("the weights are not whole strips"));
        }
        // SAFETY: the CPU has AVX2, and each row is handed out once.
        context.in_parallel(product.rows(), &|row| unsafe { multiply_row(product, row) })
    })
}

/// # Safety
/// No other thread may work on this row.
#[target_feature(enable = "avx2,fma")]
unsafe fn multiply_row(product: &Product, row: usize) {
    let width = product.width();
    let mut sums = vec![[_mm256_setzero_si256(); 2]; width / STRIP];
    add_all(&active(product.row(row), width), product.weights, width, &mut sums);
    for (strip, &[low, high]) in sums.iter().enumerate() {
        // Unpacking works within each half of a vector, which has left the quarters out of order.
        let ordered =
            [_mm256_permute2x128_si256::<0x20>(low, high), _mm256_permute2x128_si256::<0x31>(low, high)];
        for (panel, sums) in (2 * strip..).zip(ordered) {
            // SAFETY: this row is this thread's.
            unsafe { product.store(row, &product.columns(panel), [sums]) };
        }
    }
}

/// The inputs that count, padded with zeros to whole groups.
#[inline]
fn active(bytes: &[u8], width: usize) -> Vec<Active> {
    let mut active = Vec::with_capacity(bytes.len() / 4);
    for (block, &bytes) in bytes.as_chunks::<PANEL>().0.iter().enumerate() {
        let mut left = u64::from_le_bytes(bytes);
        while left != 0 {
            let nth = left.trailing_zeros() as usize / 8;
            active.push(((block * PANEL + nth) * width, bytes[nth]));
            left &= !(0xff << (8 * nth));
        }
    }
    active.resize(active.len().next_multiple_of(GROUP), (0, 0));
    active
}

#[inline]
#[target_feature(enable = "avx2,fma")]
fn add_all(active: &[Active], weights: &[i8], width: usize, sums: &mut [[__m256i; 2]]) {
    for (nth, group) in active.as_chunks::<GROUP>().0.iter().enumerate() {
        for &(coming, _) in active.iter().skip((nth + 1) * GROUP).take(GROUP) {
            prefetch(&weights[coming..][..width]);
        }
        let [a, b, c, d] = group.map(|(start, _)| weights[start..][..width].as_chunks::<STRIP>().0);
        let pair = |at: usize| _mm256_set1_epi32(i32::from(group[at].1) | i32::from(group[at + 1].1) << 16);
        let values = [pair(0), pair(2)];
        for ((((sums, a), b), c), d) in sums.iter_mut().zip(a).zip(b).zip(c).zip(d) {
            add_strip(sums, values, [[*a, *b], [*c, *d]]);
        }
    }
}

#[inline]
#[target_feature(enable = "avx2,fma")]
fn add_strip([low, high]: &mut [__m256i; 2], values: [__m256i; 2], weights: [[[i8; STRIP]; 2]; 2]) {
    for (values, [first, second]) in values.into_iter().zip(weights) {
        let (first, second) = (_mm256_cvtepi8_epi16(cast(first)), _mm256_cvtepi8_epi16(cast(second)));
        *low = _mm256_add_epi32(*low, _mm256_madd_epi16(_mm256_unpacklo_epi16(first, second), values));
        *high = _mm256_add_epi32(*high, _mm256_madd_epi16(_mm256_unpackhi_epi16(first, second), values));
    }
}
