//! Chooses the instructions for an int8 product.

use std::ops::Range;

use super::tiles::{Neon, NeonDot};
use crate::options::Kernels;
use crate::runtime::cpu::kernels::int8::operands::{Operands, Output};
use crate::runtime::cpu::kernels::int8::product::{Product, tiled_kernels};
use crate::runtime::cpu::kernels::level::Level;

pub fn arrange(level: Level, operands: Operands) -> Product {
    match level.kernels() {
        Kernels::NeonDot => Product::in_tiles::<NeonDot, _>(operands, with_dot_products),
        Kernels::Neon => Product::in_tiles::<Neon, _>(operands, with_neon),
        _ => unreachable!("only these levels multiply"),
    }
}

tiled_kernels! {
    with_neon: Neon, "neon", 1 panels, 1 2 3 4 5 rows;
    with_dot_products: NeonDot, "neon,dotprod", 2 panels, 1 2 3 4 5 rows;
}
