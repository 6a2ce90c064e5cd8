//! The int8 weight multiplication for CPUs that have AVX2 and nothing better.
//!
//! A decoder step has few rows, so it is bound by reading the weights. They are read where the file is
//! mapped, in the order in which they are used and well ahead of use. `model::functions` has the layout.

use std::arch::x86_64::*;
use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::cast;
use ort::{Error, Result};

use super::context::Context;
use super::rows::quantize_into;
use crate::model::functions::PANEL;

/// Panels that a thread takes at a time.
const SHARE: usize = 16;
const MOST_ROWS: usize = 4;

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
    factors: [&'a [f32]; 3],
    output: Output<'a>,
}

pub fn multiply(context: &Context) -> Result<()> {
    Product::prepare(context, |product| {
        let panels = product.width().div_ceil(PANEL);
        // SAFETY: the CPU has AVX2, and each share of the panels is handed out once.
        context.in_parallel(panels.div_ceil(SHARE), &|share| unsafe {
            product.panels(share * SHARE..panels.min((share + 1) * SHARE))
        })
    })
}

impl Product<'_> {
    /// Calls `work` if the CPU has AVX2, and the weights fit.
    pub fn prepare(context: &Context, work: impl Fn(&Product) -> Result<()>) -> Result<()> {
        let (x, floor, weights) =
            (context.input::<f32>(0)?, context.input::<f32>(1)?.values[0], context.input::<i8>(2)?.values);
        let factors = [context.input(3)?.values, context.input(4)?.values, context.input(5)?.values];
        let ([rows, depth], width) = (x.dims()?, factors[0].len());
        let fits = depth % PANEL == 0
            && weights.len() == width.next_multiple_of(PANEL) * depth
            && factors.iter().all(|factors| factors.len() == width);
        if !fits || !super::vector::has_avx2() {
            return Err(Error::new("the weights do not fit their input"));
        }
        let (mut bytes, mut ranges) = (vec![0; rows * depth], vec![[0.0; 2]; rows]);
        quantize_into(x.values, floor, &mut bytes, &mut ranges);
        let output = Output(context.output::<f32, 2>(0, [rows, width])?.as_mut_ptr(), PhantomData);
        work(&Product { bytes: &bytes, ranges: &ranges, depth, weights, factors, output })
    }

    pub fn rows(&self) -> usize {
        self.ranges.len()
    }

    pub fn width(&self) -> usize {
        self.factors[0].len()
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
        for left in panels.clone().step_by(2) {
            // An odd panel at the end is its own partner.
            let pair = [left, (left + 1).min(panels.end - 1)];
            let weights = pair.map(|panel| &self.weights[panel * PANEL * self.depth..][..PANEL * self.depth]);
            let columns = [self.columns(pair[0]), self.columns(pair[1])];
            for row in (0..rows).step_by(height) {
                macro_rules! by_height {
                    ($($rows:literal)+) => {
                        match height.min(rows - row) {
                            $($rows => {
                                let sums = self.tile::<$rows>(row, weights);
                                // SAFETY: these columns are this thread's.
                                unsafe {
                                    self.store(row, &columns[0], sums[0]);
                                    self.store(row, &columns[1], sums[1]);
                                }
                            })+
                            _ => unreachable!("a tile has 1 to 4 rows"),
                        }
                    };
                }
                by_height!(1 2 3 4);
            }
        }
    }

    /// The integer sums of some rows with two panels, which share each broadcast of an input.
    #[inline]
    #[target_feature(enable = "avx2,fma")]
    fn tile<const ROWS: usize>(&self, first_row: usize, panels: [&[i8]; 2]) -> [[__m256i; ROWS]; 2] {
        let (size, count) = (PANEL * self.depth, self.depth / PANEL);
        let blocks = [&panels[0].as_chunks::<64>().0[..count], &panels[1].as_chunks().0[..count]];
        // Not `array::from_fn`, which is not inlined into a function with target features.
        let mut rows: [&[[u8; PANEL]]; ROWS] = [&[]; ROWS];
        for (nth, row) in rows.iter_mut().enumerate() {
            *row = &self.bytes[(first_row + nth) * self.depth..].as_chunks().0[..count];
        }
        let mut sums = [[_mm256_setzero_si256(); ROWS]; 2];
        for nth in 0..count {
            for blocks in blocks {
                _mm_prefetch::<_MM_HINT_T0>(blocks[nth].as_ptr().wrapping_add(2 * size));
            }
            for (row, bytes) in rows.iter().enumerate() {
                let four =
                    |at: usize| _mm256_set1_epi32(bytemuck::pod_read_unaligned(&bytes[nth][at..at + 4]));
                for (sums, blocks) in sums.iter_mut().zip(blocks) {
                    let [first, second]: [__m256i; 2] = cast(blocks[nth]);
                    // The export keeps these four products within 16 bits, which saves a multiplication in four.
                    let fours = _mm256_add_epi16(
                        _mm256_maddubs_epi16(four(0), first),
                        _mm256_maddubs_epi16(four(4), second),
                    );
                    sums[row] = _mm256_add_epi32(sums[row], _mm256_madd_epi16(fours, _mm256_set1_epi16(1)));
                }
            }
        }
        sums
    }

    #[inline(always)]
    pub fn columns(&self, panel: usize) -> Columns {
        let range = panel * PANEL..self.width().min((panel + 1) * PANEL);
        let [scale, total, bias] = self.factors.map(|factors| {
            let mut padded = [0.0; PANEL];
            match factors[range.start..].first_chunk() {
                Some(whole) => padded = *whole,
                None => padded[..range.len()].copy_from_slice(&factors[range.clone()]),
            }
            padded
        });
        Columns { range, scale, total, bias }
    }

    /// Scales the integer sums of some rows with one panel, and writes them out.
    ///
    /// # Safety
    /// The CPU must have AVX2. The columns must be this product's, and no other thread may write these cells.
    #[inline(always)]
    pub unsafe fn store<const ROWS: usize>(
        &self,
        first_row: usize,
        columns: &Columns,
        sums: [__m256i; ROWS],
    ) {
        let Columns { ref range, scale, total, bias } = *columns;
        let ranges = &self.ranges[first_row..][..ROWS];
        for nth in 0..ROWS {
            let [step, lowest] = ranges[nth];
            // SAFETY: the row has a range and so is in the output, and the columns are within its width.
            unsafe {
                let offset = _mm256_mul_ps(_mm256_set1_ps(lowest), cast(total));
                let unscaled = _mm256_fmadd_ps(_mm256_cvtepi32_ps(sums[nth]), _mm256_set1_ps(step), offset);
                let values: [f32; PANEL] = cast(_mm256_fmadd_ps(unscaled, cast(scale), cast(bias)));
                let place = self.output.0.add((first_row + nth) * self.width() + range.start);
                match range.len() {
                    PANEL => place.cast::<[f32; PANEL]>().write(values),
                    fewer => place.copy_from_nonoverlapping(values.as_ptr(), fewer),
                }
            }
        }
    }
}

/// The columns of one panel with their factors, which are padded with zeros.
pub struct Columns {
    range: Range<usize>,
    scale: [f32; PANEL],
    total: [f32; PANEL],
    bias: [f32; PANEL],
}
