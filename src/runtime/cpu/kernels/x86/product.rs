//! Chooses the instructions for an int8 product.

use std::ops::Range;

use bytemuck::Zeroable;

use super::amx;
use super::tiles::{Avx2, Avx512, AvxVnni};
use crate::model::functions::PANEL;
use crate::options::Kernels;
use crate::runtime::cpu::kernels::int8::operands::{Operands, Output};
use crate::runtime::cpu::kernels::int8::product::{Product, tiled_kernels};
use crate::runtime::cpu::kernels::int8::tile::{Ahead, Tile};
use crate::runtime::cpu::kernels::level::Level;
use crate::runtime::cpu::kernels::vector::Line;

pub fn arrange(level: Level, operands: Operands) -> Product {
    match level.kernels() {
        // One tile of rows is as fast as the weights can be read.
        Kernels::Amx if operands.rows() > Avx512::MOST_ROWS && operands.depth.is_multiple_of(amx::DEPTH) => {
            Product { registers: in_registers(&operands), operands, height: amx::LINES, kernel: with_amx }
        }
        Kernels::Amx | Kernels::Avx512 => Product::in_tiles::<Avx512, _>(operands, with_avx512),
        Kernels::AvxVnni => Product::in_tiles::<AvxVnni, _>(operands, with_avx_vnni),
        Kernels::Avx2 => Product::in_tiles::<Avx2, _>(operands, with_avx2),
        _ => unreachable!("only these levels multiply"),
    }
}

/// The inputs as `[rows / 16, depth / 64, 16]` lines, padded with rows of zeros.
fn in_registers(operands: &Operands) -> Vec<Line> {
    let size = amx::LINES * (operands.depth / amx::DEPTH);
    let mut lines = vec![Line::zeroed(); operands.rows().div_ceil(amx::LINES) * size];
    for row in 0..operands.rows() {
        let own = lines[row / amx::LINES * size + row % amx::LINES..].iter_mut().step_by(amx::LINES);
        own.zip(operands.row(row).as_chunks().0).for_each(|(line, bytes)| *line = Line(*bytes));
    }
    lines
}

tiled_kernels! {
    with_avx2: Avx2, "avx2", 2 panels, 1 2 3 4 rows;
    with_avx_vnni: AvxVnni, "avx2,avxvnni", 2 panels, 1 2 3 4 5 rows;
    with_avx512: Avx512, "avx512f,avx512vnni", 4 panels, 1 2 3 4 5 6 rows;
}

/// # Safety
/// The process must be allowed to use AMX, and no other thread may work on these columns.
#[target_feature(enable = "avx512f")]
unsafe fn with_amx(product: &Product, share: Range<usize>, output: &Output) {
    let (rows, depth) = (product.operands.rows(), product.operands.depth / amx::DEPTH);
    let pairs = product.registers.as_chunks().0.chunks(2 * depth);
    let step = (amx::PANELS * PANEL * amx::DEPTH).div_ceil(pairs.len());
    // SAFETY: the caller vouches for it.
    let (mut unit, mut sums) =
        (unsafe { amx::Unit::new(product.operands.depth) }, [Line::zeroed(); 4 * amx::LINES]);
    let sums: &mut amx::Sums = bytemuck::cast_mut(&mut sums);
    for first in share.clone().step_by(amx::PANELS * PANEL) {
        let columns = first..share.end.min(first + amx::PANELS * PANEL);
        let (panels, coming) = product.panels(&columns);
        let factors = product.operands.factors::<{ amx::PANELS }>(&columns);
        unit.set_weights(panels);
        for (pair, inputs) in pairs.clone().enumerate() {
            unit.multiply(inputs, Ahead { start: coming.wrapping_add(pair * depth * step), step }, sums);
            for (row, sums) in (pair * 2 * amx::LINES..rows).zip(&*sums) {
                // SAFETY: these columns are this thread's.
                unsafe { product.operands.store(row, &columns, bytemuck::cast(*sums), 0, &factors, output) };
            }
        }
    }
}
