//! What all int8 products read and write.

use std::marker::PhantomData;
use std::ops::Range;
use std::slice;

use ort::{Error, Result};

use crate::model::functions::PANEL;
use crate::runtime::cpu::kernels::context::Context;
use crate::runtime::cpu::kernels::level::Level;
use crate::runtime::cpu::kernels::rows::{quantize_into, rescale_into};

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
        let floats = |index| context.input::<f32>(index).map(|view| view.values);
        let (x, factors) = (context.input::<f32>(0)?, [floats(3)?, floats(4)?, floats(5)?]);
        let [_, depth] = x.dims()?;
        Self::new(
            context.level,
            (x.values, depth),
            floats(1)?[0],
            context.input(2)?.values,
            factors,
            floats(6)?,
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

    /// Makes up for inputs that were each `offset` too low. A column's sum of weights is a whole number.
    #[inline(always)]
    pub fn add_offset(&self, offset: u8, columns: &Range<usize>, sums: &mut [i32]) {
        for (sum, &total) in sums.iter_mut().zip(&self.factors[1][columns.clone()]) {
            *sum += i32::from(offset) * total as i32;
        }
    }

    /// Scales a row's integer sums, and writes them out.
    ///
    /// # Safety
    /// No other thread may write these cells.
    #[inline(always)]
    pub unsafe fn store(&self, row: usize, columns: &Range<usize>, sums: &[i32], output: &Output) {
        let offset = row * output.columns.len() + columns.start - output.columns.start;
        assert!(offset + columns.len() <= output.length);
        // SAFETY: the cells are within the output, and this thread's.
        let products = unsafe { slice::from_raw_parts_mut(output.start.add(offset), columns.len()) };
        let [scales, totals, biases] = self.factors;
        let factors = [&scales[columns.start..], &totals[columns.start..], &biases[columns.start..]];
        let residual = self.residual.get(row * self.width() + columns.start..).unwrap_or(&[]);
        // With the length of a whole tile, which is a constant, the loops unroll.
        if products.len() == sums.len() {
            finish(sums, self.ranges[row], factors, residual, &mut products[..sums.len()]);
        } else {
            finish(sums, self.ranges[row], factors, residual, products);
        }
    }
}

#[inline(always)]
fn finish(sums: &[i32], range: [f32; 2], factors: [&[f32]; 3], residual: &[f32], products: &mut [f32]) {
    rescale_into(sums, range, factors, products);
    if let Some(residual) = residual.get(..products.len()) {
        products.iter_mut().zip(residual).for_each(|(product, residual)| *product += residual);
    }
}
