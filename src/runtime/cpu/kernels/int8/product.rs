//! The int8 weight multiplication.
//!
//! A decoder step has few rows, so it is bound by reading the weights. They are read where the file is
//! mapped, in the order in which they are used and well ahead of use.

use std::ops::Range;

use ort::Result;

use super::operands::{Operands, Output};
use super::tile::{Ahead, Block, Tile};
use crate::model::functions::PANEL;
use crate::runtime::cpu::kernels::fused::Context;

/// Columns that a thread takes at a time.
pub const SHARE: usize = 256;
/// Weights are fetched a whole tile ahead, and at least as far as one with this many blocks of depth.
const LEAST_BLOCKS_AHEAD: usize = 32;

/// Works out some columns. No other thread may work on them.
pub type Columns = unsafe fn(&Product, Range<usize>, &Output);

pub struct Product<'a> {
    pub operands: Operands<'a>,
    /// The inputs again, for a matrix unit that loads them in another order.
    #[cfg(target_arch = "x86_64")]
    pub registers: Vec<crate::runtime::cpu::kernels::vector::Line>,
    /// The rows of a tile.
    pub height: usize,
    pub kernel: Columns,
}

impl<'a> Product<'a> {
    /// For a `kernel` that works in tiles of the kind `T`.
    pub fn in_tiles<T: Tile<PANELS>, const PANELS: usize>(
        mut operands: Operands<'a>,
        kernel: Columns,
    ) -> Self {
        // Tiles of equal height, since a last tile of one row would be the slowest.
        let height = operands.rows().div_ceil(operands.rows().div_ceil(T::MOST_ROWS));
        if T::OFFSET != 0 {
            operands.take_offset(T::OFFSET);
        }
        Self {
            operands,
            #[cfg(target_arch = "x86_64")]
            registers: Vec::new(),
            height,
            kernel,
        }
    }

    pub fn fill(&self, context: &Context, output: &Output) -> Result<()> {
        let Range { start, end } = output.columns;
        // SAFETY: the kernel was chosen by the level, and each share is handed out once.
        context.in_parallel((end - start).div_ceil(SHARE), &|share| unsafe {
            (self.kernel)(self, start + share * SHARE..end.min(start + (share + 1) * SHARE), output)
        })
    }

    /// The panels of these columns, and where those begin that come later.
    #[inline(always)]
    pub fn panels<const PANELS: usize>(&self, columns: &Range<usize>) -> ([&[Block]; PANELS], *const i8) {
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
    pub unsafe fn with_tiles<T: Tile<PANELS>, const PANELS: usize, const ROWS: usize>(
        &self,
        share: Range<usize>,
        output: &Output,
    ) {
        let (rows, depth) = (self.operands.rows(), self.operands.depth / PANEL);
        let step = (PANELS * size_of::<Block>()).div_ceil(rows.div_ceil(ROWS));
        for first in share.clone().step_by(PANELS * PANEL) {
            let columns = first..share.end.min(first + PANELS * PANEL);
            let (panels, coming) = self.panels(&columns);
            let factors = self.operands.factors::<PANELS>(&columns);
            for tile in 0..rows.div_ceil(ROWS) {
                let ahead = Ahead { start: coming.wrapping_add(tile * depth * step), step };
                let mut inputs: [&[_]; ROWS] = [&[]; ROWS];
                for (nth, input) in inputs.iter_mut().enumerate() {
                    // Past the last row it is repeated, and its sums are dropped.
                    *input = self.operands.row((tile * ROWS + nth).min(rows - 1)).as_chunks().0;
                }
                // SAFETY: the inputs and the panels have `depth` blocks, and the caller vouches for the rest.
                let sums = unsafe { T::sums(inputs, panels, ahead) };
                for (row, &sums) in (tile * ROWS..rows).zip(&sums) {
                    // SAFETY: these columns are this thread's.
                    unsafe { self.operands.store(row, &columns, sums, T::OFFSET, &factors, output) };
                }
            }
        }
    }
}

/// Defines a [`Columns`] for each kind of tile, with its loops unrolled for each height.
macro_rules! tiled_kernels {
    ($($name:ident: $tile:ty, $features:literal, $panels:literal panels, $($rows:literal)+ rows;)+) => {
        $(
            /// # Safety
            /// No other thread may work on these columns.
            #[target_feature(enable = $features)]
            unsafe fn $name(product: &Product, share: Range<usize>, output: &Output) {
                match product.height {
                    // SAFETY: this function has the tile's instructions.
                    $($rows => unsafe { product.with_tiles::<$tile, $panels, $rows>(share, output) },)+
                    _ => unreachable!("no tile is higher than its `MOST_ROWS`"),
                }
            }
        )+
    };
}
pub(crate) use tiled_kernels;
