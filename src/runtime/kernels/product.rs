//! The int8 weight multiplication for CPUs that have AVX2 and nothing better.
//!
//! A decoder step has few rows, so it is bound by reading the weights. They are read where the file is
//! mapped, in the order in which they are used and well ahead of use. `model::functions` has the layout.

use std::arch::x86_64::*;
use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::cast;
use ort::{Error, Result};

use super::Context;
use super::rows::quantize_into;
use crate::model::functions::PANEL;

/// How many bytes ahead the weights are prefetched.
const AHEAD: usize = 4096;
/// Panels that a thread takes at a time.
const SHARE: usize = 16;
const MOST_ROWS: usize = 8;

/// Where dot-product instructions exist, ONNX Runtime's own kernel uses them.
pub fn is_best() -> bool {
    super::vector::has_avx2()
        && !is_x86_feature_detected!("avx512vnni")
        && !is_x86_feature_detected!("avxvnni")
}

/// The result, of which each thread writes its own columns.
struct Output<'a>(*mut f32, PhantomData<&'a mut [f32]>);

// SAFETY: threads write disjoint columns, and nothing reads them until all are done.
unsafe impl Sync for Output<'_> {}

/// A multiplication whose input has been quantised.
pub struct Product<'a> {
    /// `[rows, depth]`, with each row's step and lowest value.
    bytes: &'a [u8],
    ranges: &'a [[f32; 2]],
    depth: usize,
    pub weights: &'a [i8],
    /// Each column's scale, sum and bias.
    columns: [&'a [f32]; 3],
    output: Output<'a>,
}

pub fn multiply(context: &Context) -> Result<()> {
    Product::prepare(context, PANEL, |product| {
        let panels = product.width().div_ceil(PANEL);
        // SAFETY: the CPU has AVX2, and each share of the panels is handed out once.
        context.in_parallel(panels.div_ceil(SHARE), &|share| unsafe {
            product.panels(share * SHARE..panels.min((share + 1) * SHARE))
        })
    })
}

impl Product<'_> {
    /// Calls `work` if the CPU has AVX2, and the weights fit with their columns padded to a `multiple`.
    pub fn prepare(context: &Context, multiple: usize, work: impl Fn(&Product) -> Result<()>) -> Result<()> {
        let (x, floor, weights) =
            (context.input::<f32>(0)?, context.input::<f32>(1)?.values[0], context.input::<i8>(2)?.values);
        let columns = [context.input(3)?.values, context.input(4)?.values, context.input(5)?.values];
        let ([rows, depth], width) = (x.dims()?, columns[0].len());
        let fits = depth % PANEL == 0
            && weights.len() == width.next_multiple_of(multiple) * depth
            && columns.iter().all(|column| column.len() == width);
        if !fits || !super::vector::has_avx2() {
            return Err(Error::new("the weights do not fit their input"));
        }
        let (mut bytes, mut ranges) = (vec![0; rows * depth], vec![[0.0; 2]; rows]);
        quantize_into(x.values, floor, &mut bytes, &mut ranges);
        let output = Output(context.output::<f32, 2>(0, [rows, width])?.as_mut_ptr(), PhantomData);
        work(&Product { bytes: &bytes, ranges: &ranges, depth, weights, columns, output })
    }

    pub fn rows(&self) -> usize {
        self.ranges.len()
    }

    pub fn width(&self) -> usize {
        self.columns[0].len()
    }

    pub fn row(&self, row: usize) -> &[u8] {
        &self.bytes[row * self.depth..][..self.depth]
    }

    /// # Safety
    /// No other thread may work on these panels.
    #[target_feature(enable = "avx2,fma")]
    unsafe fn panels(&self, panels: Range<usize>) {
        let rows = self.rows();
        // Tiles of equal height, since a last tile of one row would be the slowest.
        let height = rows.div_ceil(rows.div_ceil(MOST_ROWS));
        for panel in panels {
            for row in (0..rows).step_by(height) {
                macro_rules! by_height {
                    ($($rows:literal)+) => {
                        match height.min(rows - row) {
                            // SAFETY: these columns are this thread's.
                            $($rows => unsafe { self.store(row, panel, self.tile::<$rows>(row, panel)) },)+
                            _ => unreachable!("a tile has 1 to 8 rows"),
                        }
                    };
                }
                by_height!(1 2 3 4 5 6 7 8);
            }
        }
    }

    /// The integer sums of some rows with one panel.
    #[inline]
    #[target_feature(enable = "avx2,fma")]
    fn tile<const ROWS: usize>(&self, first_row: usize, panel: usize) -> [__m256i; ROWS] {
        let blocks = self.weights[panel * PANEL * self.depth..][..PANEL * self.depth].as_chunks::<64>().0;
        // Not `array::from_fn`, which is not inlined into a function with target features.
        let mut rows: [&[[u8; PANEL]]; ROWS] = [&[]; ROWS];
        for (nth, row) in rows.iter_mut().enumerate() {
            *row = &self.bytes[(first_row + nth) * self.depth..].as_chunks().0[..blocks.len()];
        }
        let mut sums = [_mm256_setzero_si256(); ROWS];
        for (nth, block) in blocks.iter().enumerate() {
            _mm_prefetch::<_MM_HINT_T0>(block.as_ptr().wrapping_add(AHEAD));
            let [first, second]: [__m256i; 2] = cast(*block);
            for (sum, row) in sums.iter_mut().zip(rows) {
                let bytes: &[u8; PANEL] = &row[nth];
                let four = |at: usize| _mm256_set1_epi32(bytemuck::pod_read_unaligned(&bytes[at..at + 4]));
                // The export keeps these four products within 16 bits, which saves a multiplication in four.
                let fours = _mm256_add_epi16(
                    _mm256_maddubs_epi16(four(0), first),
                    _mm256_maddubs_epi16(four(4), second),
                );
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(fours, _mm256_set1_epi16(1)));
            }
        }
        sums
    }

    /// Scales the integer sums of some rows with one panel, and writes them out.
    ///
    /// # Safety
    /// No other thread may write these columns of these rows.
    #[inline]
    #[target_feature(enable = "avx2,fma")]
    pub unsafe fn store<const ROWS: usize>(&self, first_row: usize, panel: usize, sums: [__m256i; ROWS]) {
        let columns = panel * PANEL..self.width().min((panel + 1) * PANEL);
        let [scale, total, bias] = &self.columns;
        let (scale, total, bias) = (
            of_panel(&scale[columns.start..]),
            of_panel(&total[columns.start..]),
            of_panel(&bias[columns.start..]),
        );
        for (row, sum) in (first_row..).zip(sums) {
            let [step, lowest] = self.ranges[row].map(|value| _mm256_set1_ps(value));
            let unscaled = _mm256_fmadd_ps(_mm256_cvtepi32_ps(sum), step, _mm256_mul_ps(lowest, total));
            let values: [f32; PANEL] = cast(_mm256_fmadd_ps(unscaled, scale, bias));
            // SAFETY: the row has a range and so is in the output, and the columns are within its width.
            unsafe {
                let place = self.output.0.add(row * self.width() + columns.start);
                match columns.len() {
                    PANEL => place.cast::<[f32; PANEL]>().write(values),
                    fewer => place.copy_from_nonoverlapping(values.as_ptr(), fewer),
                }
            }
        }
    }
}

/// The first values of a column's factors, padded with zeros.
#[inline(always)]
fn of_panel(factors: &[f32]) -> __m256 {
    cast::<[f32; PANEL], _>(match factors.first_chunk() {
        Some(whole) => *whole,
        None => std::array::from_fn(|nth| factors.get(nth).copied().unwrap_or(0.0)),
    })
}
