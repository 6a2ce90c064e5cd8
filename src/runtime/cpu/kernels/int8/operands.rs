//! What all int8 products read and write.

use std::marker::PhantomData;
use std::ops::Range;
use std::slice;

use ort::{Error, Result};

use crate::model::functions::PANEL;
use crate::runtime::cpu::kernels::fused::Context;
use crate::runtime::cpu::kernels::level::Level;
use crate::runtime::cpu::kernels::rows::{quantize_into, rescale_into};
use crate::runtime::cpu::kernels::vector::ROUNDER;

/// A matrix of results, of which each thread writes its own cells.
pub struct Output<'a> {
    start: *mut f32,
    length: usize,
    pub columns: Range<usize>,
    borrowed: PhantomData<&'a mut [f32]>,
}

// SAFETY: threads write disjoint cells, and nothing reads them until all are done.
unsafe impl Sync for Output<'_> {}

impl<'a> Output<'a> {
    /// `values` has these columns of a product.
    pub fn new(values: &'a mut [f32], columns: Range<usize>) -> Self {
        Self { start: values.as_mut_ptr(), length: values.len(), columns, borrowed: PhantomData }
    }
}

/// The operands of a multiplication, with its input quantised.
pub struct Operands<'a> {
    /// `[rows, depth]`, with each row's step and lowest value.
    bytes: Vec<u8>,
    ranges: Vec<[f32; 2]>,
    pub depth: usize,
    pub weights: &'a [i8],
    /// Each column's scale, sum and bias.
    factors: [&'a [f32]; 3],
    /// `[rows, width]`, or empty.
    residual: &'a [f32],
}

impl<'a> Operands<'a> {
    pub fn read(context: &'a Context) -> Result<Self> {
        let (x, factors) =
            (context.input::<f32>(0)?, [context.floats(3)?, context.floats(4)?, context.floats(5)?]);
        let [_, depth] = x.dims()?;
        Self::new(
            context.level,
            (x.values, depth),
            context.floats(1)?[0],
            context.input(2)?.values,
            factors,
            context.floats(6)?,
        )
    }

    /// The inputs of `Int8Product`.
    pub fn new(
        level: Level,
        (x, depth): (&[f32], usize),
        floor: f32,
        weights: &'a [i8],
        factors: [&'a [f32]; 3],
        residual: &'a [f32],
    ) -> Result<Self> {
        let (rows, width) = (x.len() / depth, factors[0].len());
        let fits = depth % PANEL == 0
            && weights.len() == width.next_multiple_of(PANEL) * depth
            && factors.iter().all(|factors| factors.len() == width);
        if !fits {
            return Err(Error::new("the weights do not fit their input"));
        }
        let (mut bytes, mut ranges) = (vec![0; rows * depth], vec![[0.0; 2]; rows]);
        quantize_into(level, x, floor, &mut bytes, &mut ranges);
        let residual = if residual.len() == rows * width { residual } else { &[] };
        Ok(Self { bytes, ranges, depth, weights, factors, residual })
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

    /// For instructions that need their inputs signed.
    pub fn take_offset(&mut self, offset: u8) {
        self.bytes.iter_mut().for_each(|byte| *byte = byte.wrapping_sub(offset));
    }

    /// The scales, sums and biases of these columns.
    #[inline(always)]
    pub fn factors<const PANELS: usize>(&self, columns: &Range<usize>) -> [Strip<f32, PANELS>; 3] {
        let [scales, totals, biases] = self.factors;
        [padded(&scales[columns.clone()]), padded(&totals[columns.clone()]), padded(&biases[columns.clone()])]
    }

    /// Scales a row's integer sums, of inputs that were each `offset` too low, and writes them out.
    ///
    /// # Safety
    /// No other thread may write these cells.
    #[inline(always)]
    pub unsafe fn store<const PANELS: usize>(
        &self,
        row: usize,
        columns: &Range<usize>,
        mut sums: Strip<i32, PANELS>,
        offset: u8,
        [scales, totals, biases]: &[Strip<f32, PANELS>; 3],
        output: &Output,
    ) {
        let (sums, totals, mut strip) =
            (sums.as_flattened_mut(), totals.as_flattened(), [[0.0; PANEL]; PANELS]);
        if offset != 0 {
            for (sum, &total) in sums.iter_mut().zip(totals) {
                *sum += i32::from(offset) * whole(total);
            }
        }
        let products = strip.as_flattened_mut();
        rescale_into(
            sums,
            self.ranges[row],
            [scales.as_flattened(), totals, biases.as_flattened()],
            products,
        );
        if !self.residual.is_empty() {
            let residual = padded::<PANELS>(&self.residual[row * self.width()..][columns.clone()]);
            products
                .iter_mut()
                .zip(residual.as_flattened())
                .for_each(|(product, residual)| *product += residual);
        }
        let start = row * output.columns.len() + columns.start - output.columns.start;
        assert!(start + columns.len() <= output.length);
        // SAFETY: the cells are within the output, and this thread's.
        let cells = unsafe { slice::from_raw_parts_mut(output.start.add(start), columns.len()) };
        match cells.as_chunks_mut().0.first_chunk_mut() {
            Some(whole) => *whole = strip,
            None => write_part(strip, cells),
        }
    }
}

/// A value for each column of some panels.
pub type Strip<T, const PANELS: usize> = [[T; PANEL]; PANELS];

/// Nearly always there is a whole strip of values, which stays in registers.
#[inline(always)]
fn padded<const PANELS: usize>(values: &[f32]) -> Strip<f32, PANELS> {
    match values.as_chunks().0.first_chunk() {
        Some(strip) => *strip,
        None => padded_part(values),
    }
}

#[cold]
#[inline(never)]
fn padded_part<const PANELS: usize>(values: &[f32]) -> Strip<f32, PANELS> {
    let mut strip = [[0.0; PANEL]; PANELS];
    strip.as_flattened_mut()[..values.len()].copy_from_slice(values);
    strip
}

#[cold]
#[inline(never)]
fn write_part<const PANELS: usize>(strip: Strip<f32, PANELS>, cells: &mut [f32]) {
    cells.copy_from_slice(&strip.as_flattened()[..cells.len()]);
}

/// A column's sum of weights, which is a whole number far below 2^22. `as` would saturate, one value at a time.
#[inline(always)]
fn whole(total: f32) -> i32 {
    (total + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}
