//! The int8 weight multiplication.
//!
//! A decoder step has few rows, so it is bound by reading the weights. They are read where the file is
//! mapped, in the order in which they are used and well ahead of use.

use std::marker::PhantomData;
use std::ops::Range;
use std::slice;

use ort::{Error, Result};

use super::tiles::{self, Ahead, Block, Tile};
use crate::model::functions::{PANEL, SHORTLIST_SIZE};
use crate::options::Kernels;
use crate::runtime::cpu::kernels::best::Best;
use crate::runtime::cpu::kernels::context::Context;
use crate::runtime::cpu::kernels::level::Level;
use crate::runtime::cpu::kernels::rows::{quantize_into, rescale_into};

/// Columns that a thread takes at a time.
const SHARE: usize = 128;
/// Weights are fetched a whole tile ahead, and at least as far as one with this many blocks of depth.
const LEAST_BLOCKS_AHEAD: usize = 32;
/// A shortlist looks at so many products at a time, which stay in the CPU's cache.
const PRODUCTS_AT_A_TIME: usize = 1 << 15;

/// A matrix of results, of which each thread writes its own cells.
pub struct Output<'a> {
    start: *mut f32,
    length: usize,
    columns: Range<usize>,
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

/// A multiplication whose input has been quantised.
pub struct Product<'a> {
    pub level: Level,
    /// `[rows / height, depth / 8, height, 8]`, padded with zeros.
    bytes: Vec<u8>,
    /// The rows of a tile.
    height: usize,
    /// Each row's step and lowest value.
    ranges: Vec<[f32; 2]>,
    depth: usize,
    pub weights: &'a [i8],
    /// Each column's scale, sum and bias.
    factors: [&'a [f32]; 3],
    /// `[rows, width]`, or empty.
    residual: &'a [f32],
}

pub fn multiply(context: &Context) -> Result<()> {
    let product = Product::new(context)?.in_tiles();
    let output = Output::new(context.output(0, [product.rows(), product.width()])?, 0..product.width());
    product.fill(context, &output)
}

pub fn shortlist(context: &Context) -> Result<()> {
    let product = Product::new(context)?.in_tiles();
    let (rows, width) = (product.rows(), product.width());
    let step = (PRODUCTS_AT_A_TIME / rows).max(1).next_multiple_of(SHARE);
    let (mut products, mut best) = (vec![0.0; rows * step], vec![Best::new(SHORTLIST_SIZE); rows]);
    for start in (0..width).step_by(step) {
        let count = step.min(width - start);
        product.fill(context, &Output::new(&mut products, start..start + count))?;
        for (best, products) in best.iter_mut().zip(products.chunks_exact(count)) {
            best.offer(context.level, start, products);
        }
    }
    let listed = context.output(0, [rows, SHORTLIST_SIZE])?.chunks_exact_mut(SHORTLIST_SIZE);
    best.iter_mut().zip(listed).for_each(|(best, listed)| best.write_tokens(listed));
    Ok(())
}

impl<'a> Product<'a> {
    pub fn new(context: &'a Context) -> Result<Self> {
        let (x, floor, weights) =
            (context.input::<f32>(0)?, context.input::<f32>(1)?.values[0], context.input::<i8>(2)?.values);
        let factors = [context.input(3)?.values, context.input(4)?.values, context.input(5)?.values];
        let ([rows, depth], width) = (x.dims()?, factors[0].len());
        let fits = depth % PANEL == 0
            && weights.len() == width.next_multiple_of(PANEL) * depth
            && factors.iter().all(|factors| factors.len() == width);
        if !fits {
            return Err(Error::new("the weights do not fit their input"));
        }
        let (mut bytes, mut ranges) = (vec![0; rows * depth], vec![[0.0; 2]; rows]);
        quantize_into(context.level, x.values, floor, &mut bytes, &mut ranges);
        let residual =
            Some(context.input(6)?.values).filter(|values| values.len() == rows * width).unwrap_or(&[]);
        Ok(Self { level: context.level, bytes, height: 1, ranges, depth, weights, factors, residual })
    }

    /// Interleaves the rows of each tile. All have one height, since a last tile of one row would be the slowest.
    fn in_tiles(self) -> Self {
        let most = match self.level.kernels() {
            Kernels::Avx512 => tiles::Avx512::MOST_ROWS,
            Kernels::AvxVnni => tiles::AvxVnni::MOST_ROWS,
            _ => tiles::Avx2::MOST_ROWS,
        };
        let height = self.rows().div_ceil(self.rows().div_ceil(most));
        let mut bytes = vec![0; self.rows().next_multiple_of(height) * self.depth];
        for (tile, rows) in bytes.chunks_mut(height * self.depth).zip(self.bytes.chunks(height * self.depth))
        {
            for (nth, row) in rows.chunks(self.depth).enumerate() {
                let places = tile.as_chunks_mut::<PANEL>().0.chunks_exact_mut(height);
                places.zip(row.as_chunks().0).for_each(|(place, block)| place[nth] = *block);
            }
        }
        Self { bytes, height, ..self }
    }

    pub fn rows(&self) -> usize {
        self.ranges.len()
    }

    pub fn width(&self) -> usize {
        self.factors[0].len()
    }

    /// The inputs of a tile.
    #[inline(always)]
    pub fn tile(&self, nth: usize) -> &[u8] {
        &self.bytes[nth * self.height * self.depth..][..self.height * self.depth]
    }

    fn fill(&self, context: &Context, output: &Output) -> Result<()> {
        let Range { start, end } = output.columns;
        context.in_parallel((end - start).div_ceil(SHARE), &|share| {
            let columns = start + share * SHARE..end.min(start + (share + 1) * SHARE);
            // SAFETY: the level has the tile's instructions, and each share is handed out once.
            unsafe {
                match self.level.kernels() {
                    Kernels::Avx512 => self.with_avx512(columns, output),
                    Kernels::AvxVnni => self.with_avx_vnni(columns, output),
                    Kernels::Avx2 => self.with_avx2(columns, output),
                    _ => unreachable!("only these levels multiply"),
                }
            }
        })
    }

    /// # Safety
    /// The processor must have the tile's instructions, and no other thread may work on these columns.
    #[inline(always)]
    unsafe fn with_tiles<T: Tile<PANELS>, const PANELS: usize>(
        &self,
        columns: Range<usize>,
        output: &Output,
    ) {
        macro_rules! by_height {
            ($($rows:literal)+) => {
                match self.height {
                    // SAFETY: the caller vouches for it.
                    $($rows if $rows <= T::MOST_ROWS => unsafe { self.with_height::<T, PANELS, $rows>(columns, output) },)+
                    _ => unreachable!("a tile has 1 to 6 rows"),
                }
            };
        }
        by_height!(1 2 3 4 5 6)
    }

    /// # Safety
    /// As for [`Self::with_tiles`].
    #[inline(always)]
    unsafe fn with_height<T: Tile<PANELS>, const PANELS: usize, const ROWS: usize>(
        &self,
        columns: Range<usize>,
        output: &Output,
    ) {
        let (tiles, depth, blocks) =
            (self.rows().div_ceil(ROWS), self.depth / PANEL, self.weights.as_chunks().0);
        let step = (PANELS * size_of::<Block>()).div_ceil(tiles);
        for first in columns.clone().step_by(PANELS * PANEL) {
            let mut panels: [&[Block]; PANELS] = [&[]; PANELS];
            for (nth, panel) in panels.iter_mut().enumerate() {
                // Past the last panel it is repeated, and its sums are dropped.
                *panel = &blocks[(first / PANEL + nth).min((columns.end - 1) / PANEL) * depth..][..depth];
            }
            let coming = panels[0].as_ptr().wrapping_add(PANELS * depth.max(LEAST_BLOCKS_AHEAD)).cast::<i8>();
            let columns = first..columns.end.min(first + PANELS * PANEL);
            for tile in 0..tiles {
                let ahead = Ahead { start: coming.wrapping_add(tile * depth * step), step };
                let inputs = &self.tile(tile).as_chunks().0.as_chunks::<ROWS>().0[..depth];
                // SAFETY: the inputs and the panels have `depth` blocks, and the caller vouches for the rest.
                unsafe {
                    for (row, sums) in (tile * ROWS..self.rows()).zip(&T::sums(inputs, panels, ahead)) {
                        self.store(row, &columns, sums.as_flattened(), output);
                    }
                }
            }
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

macro_rules! levels {
    ($($name:ident: $tile:ident, $panels:literal, $features:literal;)+) => {
        impl Product<'_> {
            $(
                /// # Safety
                /// No other thread may work on these columns.
                #[target_feature(enable = $features)]
                unsafe fn $name(&self, columns: Range<usize>, output: &Output) {
                    // SAFETY: this function has the tile's instructions.
                    unsafe { self.with_tiles::<tiles::$tile, $panels>(columns, output) }
                }
            )+
        }
    };
}
levels! {
    with_avx2: Avx2, 2, "avx2";
    with_avx_vnni: AvxVnni, 2, "avx2,avxvnni";
    with_avx512: Avx512, 4, "avx512f,avx512vnni";
}
