//! The int8 weight multiplication.
//!
//! A decoder step has few rows, so it is bound by reading the weights. They are read where the file is
//! mapped, in the order in which they are used and well ahead of use.

use std::ops::Range;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use ort::Result;

use super::amx;
use super::operands::{Operands, Output};
use super::tiles::{self, Ahead, Block, Tile};
use crate::model::functions::{PANEL, SHORTLIST_SIZE};
use crate::options::Kernels;
use crate::runtime::cpu::kernels::best::Best;
use crate::runtime::cpu::kernels::context::Context;
use crate::runtime::cpu::kernels::level::Level;
use crate::runtime::cpu::kernels::vector::Line;

/// Columns that a thread takes at a time.
const SHARE: usize = 256;
/// Weights are fetched a whole tile ahead, and at least as far as one with this many blocks of depth.
const LEAST_BLOCKS_AHEAD: usize = 32;
/// A shortlist looks at so many products at a time, which stay in the CPU's cache.
const PRODUCTS_AT_A_TIME: usize = 1 << 15;

pub fn multiply(context: &Context) -> Result<()> {
    let product = Product::new(context.level, Operands::read(context)?);
    let (rows, width) = (product.operands.rows(), product.operands.width());
    product.fill(context, &Output::new(context.output(0, [rows, width])?, 0..width))
}

pub fn shortlist(context: &Context) -> Result<()> {
    let product = Product::new(context.level, Operands::read(context)?);
    let (rows, width) = (product.operands.rows(), product.operands.width());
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

struct Product<'a> {
    operands: Operands<'a>,
    /// The inputs with the rows of each tile interleaved, and padded with rows of zeros.
    inputs: Vec<Line>,
    /// The rows of a tile.
    height: usize,
    /// Works out some columns. No other thread may work on them.
    kernel: unsafe fn(&Self, Range<usize>, &Output),
}

/// Writes the rows in tiles of `height`, each as `[depth / N, height, N]`.
fn interleave<const N: usize>(operands: &Operands, height: usize) -> Vec<Line> {
    let size = height * operands.depth;
    let mut lines =
        vec![Line::zeroed(); (operands.rows().div_ceil(height) * size).div_ceil(size_of::<Line>())];
    for row in 0..operands.rows() {
        let tile = cast_slice_mut::<_, u8>(&mut lines)[row / height * size..][..size].as_chunks_mut::<N>().0;
        tile[row % height..]
            .iter_mut()
            .step_by(height)
            .zip(operands.row(row).as_chunks().0)
            .for_each(|(to, from)| *to = *from);
    }
    lines
}

impl<'a> Product<'a> {
    fn new(level: Level, operands: Operands<'a>) -> Self {
        let rows = operands.rows();
        let (kernel, most_rows): (unsafe fn(&Self, Range<usize>, &Output), _) = match level.kernels() {
            // One tile of rows is as fast as the weights can be read.
            Kernels::Amx if rows > tiles::Avx512::MOST_ROWS && operands.depth.is_multiple_of(amx::DEPTH) => {
                let inputs = interleave::<{ amx::DEPTH }>(&operands, amx::LINES);
                return Self { operands, inputs, height: amx::LINES, kernel: Self::with_amx };
            }
            Kernels::Amx | Kernels::Avx512 => (Self::with_avx512, tiles::Avx512::MOST_ROWS),
            Kernels::AvxVnni => (Self::with_avx_vnni, tiles::AvxVnni::MOST_ROWS),
            Kernels::Avx2 => (Self::with_avx2, tiles::Avx2::MOST_ROWS),
            _ => unreachable!("only these levels multiply"),
        };
        // Tiles of equal height, since a last tile of one row would be the slowest.
        let height = rows.div_ceil(rows.div_ceil(most_rows));
        Self { inputs: interleave::<PANEL>(&operands, height), operands, height, kernel }
    }

    fn fill(&self, context: &Context, output: &Output) -> Result<()> {
        let Range { start, end } = output.columns;
        // SAFETY: the kernel was chosen by the level, and each share is handed out once.
        context.in_parallel((end - start).div_ceil(SHARE), &|share| unsafe {
            (self.kernel)(self, start + share * SHARE..end.min(start + (share + 1) * SHARE), output)
        })
    }

    /// The panels of these columns, and where those begin that come later.
    #[inline(always)]
    fn panels<const PANELS: usize>(&self, columns: &Range<usize>) -> ([&[Block]; PANELS], *const i8) {
        let (depth, blocks) = (self.operands.depth / PANEL, self.operands.weights.as_chunks().0);
        let mut panels: [&[Block]; PANELS] = [&[]; PANELS];
        for (nth, panel) in panels.iter_mut().enumerate() {
            // Past the last panel it is repeated, and its sums are dropped.
            *panel = &blocks[(columns.start / PANEL + nth).min((columns.end - 1) / PANEL) * depth..][..depth];
        }
        (panels, panels[0].as_ptr().wrapping_add(PANELS * depth.max(LEAST_BLOCKS_AHEAD)).cast())
    }

    /// # Safety
    /// The processor must have the tile's instructions, and no other thread may work on these columns.
    #[inline(always)]
    unsafe fn with_tiles<T: Tile<PANELS>, const PANELS: usize, const ROWS: usize>(
        &self,
        share: Range<usize>,
        output: &Output,
    ) {
        let (rows, depth) = (self.operands.rows(), self.operands.depth / PANEL);
        let tiles = cast_slice::<_, [u8; PANEL]>(&self.inputs).as_chunks::<ROWS>().0;
        let step = (PANELS * size_of::<Block>()).div_ceil(rows.div_ceil(ROWS));
        for first in share.clone().step_by(PANELS * PANEL) {
            let columns = first..share.end.min(first + PANELS * PANEL);
            let (panels, coming) = self.panels(&columns);
            for tile in 0..rows.div_ceil(ROWS) {
                let ahead = Ahead { start: coming.wrapping_add(tile * depth * step), step };
                // SAFETY: the inputs and the panels have `depth` blocks, and the caller vouches for the rest.
                unsafe {
                    for (row, sums) in
                        (tile * ROWS..rows).zip(&T::sums(&tiles[tile * depth..][..depth], panels, ahead))
                    {
                        self.operands.store(row, &columns, sums.as_flattened(), output);
                    }
                }
            }
        }
    }

    /// # Safety
    /// The process must be allowed to use AMX, and no other thread may work on these columns.
    #[target_feature(enable = "avx512f")]
    unsafe fn with_amx(&self, share: Range<usize>, output: &Output) {
        let (rows, depth) = (self.operands.rows(), self.operands.depth / amx::DEPTH);
        let pairs = self.inputs.as_chunks().0.chunks(2 * depth);
        let step = (amx::PANELS * PANEL * amx::DEPTH).div_ceil(pairs.len());
        // SAFETY: the caller vouches for it.
        let (mut unit, mut sums) =
            (unsafe { amx::Unit::new(self.operands.depth) }, [Line::zeroed(); 4 * amx::LINES]);
        let sums: &mut amx::Sums = bytemuck::cast_mut(&mut sums);
        for first in share.clone().step_by(amx::PANELS * PANEL) {
            let columns = first..share.end.min(first + amx::PANELS * PANEL);
            let (panels, coming) = self.panels(&columns);
            unit.set_weights(panels);
            for (pair, inputs) in pairs.clone().enumerate() {
                unit.multiply(inputs, Ahead { start: coming.wrapping_add(pair * depth * step), step }, sums);
                for (row, sums) in (pair * 2 * amx::LINES..rows).zip(&*sums) {
                    // SAFETY: these columns are this thread's.
                    unsafe { self.operands.store(row, &columns, sums, output) };
                }
            }
        }
    }
}

macro_rules! kernels {
    ($($name:ident: $tile:ident, $features:literal, $panels:literal panels, $($rows:literal)+ rows;)+) => {
        impl Product<'_> {
            $(
                /// # Safety
                /// No other thread may work on these columns.
                #[target_feature(enable = $features)]
                unsafe fn $name(&self, share: Range<usize>, output: &Output) {
                    match self.height {
                        // SAFETY: this function has the tile's instructions.
                        $($rows => unsafe { self.with_tiles::<tiles::$tile, $panels, $rows>(share, output) },)+
                        _ => unreachable!("no tile is higher than its `MOST_ROWS`"),
                    }
                }
            )+
        }
    };
}
kernels! {
    with_avx2: Avx2, "avx2", 2 panels, 1 2 3 4 rows;
    with_avx_vnni: AvxVnni, "avx2,avxvnni", 2 panels, 1 2 3 4 5 rows;
    with_avx512: Avx512, "avx512f,avx512vnni", 4 panels, 1 2 3 4 5 6 rows;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_gives_the_exact_sums_at_any_size() {
        let mut random = fastrand::Rng::with_seed(3);
        let sizes = (1..=13).chain([16, 17, 32, 33, 50]).flat_map(|rows| [(rows, 24, 13), (rows, 192, 100)]);
        for (rows, depth, width) in sizes {
            // Rows that span a byte's range are their own quantisation.
            let value = |nth| if nth % depth < 2 { 255 * (nth % 2) as u8 } else { random.u8(..) };
            let x = Vec::from_iter((0..rows * depth).map(value).map(f32::from));
            let weights = Vec::from_iter(
                (0..usize::next_multiple_of(width, PANEL) * depth).map(|_| random.i8(-32..=32)),
            );
            let weight = |column: usize, at: usize| {
                weights[column / 8 * 8 * depth + at / 4 * 32 + column % 8 * 4 + at % 4]
            };
            let residual = Vec::from_iter((0..rows * width).map(|nth| nth as f32));
            let expected = Vec::from_iter((0..rows * width).map(|nth| {
                (0..depth)
                    .map(|at| x[nth / width * depth + at] * f32::from(weight(nth % width, at)))
                    .sum::<f32>()
                    + residual[nth]
            }));
            let (ones, zeros) = (vec![1.0; width], vec![0.0; width]);
            for level in Level::all().filter(|level| level.kernels() != Kernels::Portable) {
                let operands =
                    Operands::new(level, (&x, depth), f32::MIN, &weights, [&ones, &zeros, &zeros], &residual);
                let (product, mut found) = (Product::new(level, operands.unwrap()), vec![0.0; rows * width]);
                // SAFETY: the kernel is the level's, and there is no other thread.
                unsafe { (product.kernel)(&product, 0..width, &Output::new(&mut found, 0..width)) };
                assert_eq!(found, expected, "{level:?}, {rows} by {depth} by {width}");
            }
        }
    }
}
