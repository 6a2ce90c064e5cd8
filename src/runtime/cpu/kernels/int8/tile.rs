//! The innermost loop of the int8 product: the integer sums of a few rows with a few panels, held in registers.
//! Every set of instructions gives the very same sums, as far as `Level::input_steps` says.
//! `model::functions` has the layout of the weights.

use crate::model::functions::PANEL;

/// Eight values of depth in a panel: two vectors, each with four weights of eight columns.
pub type Block = [i8; PANEL * PANEL];

/// The weights of the next panels, of which a tile fetches its part while it works.
#[derive(Clone, Copy)]
pub struct Ahead {
    pub start: *const i8,
    /// How many bytes it moves on with each block of depth.
    pub step: usize,
}

/// Sums with `PANELS` panels.
pub trait Tile<const PANELS: usize> {
    const MOST_ROWS: usize;
    /// What it takes off each input, for instructions that need it signed.
    const OFFSET: u8 = 0;

    /// # Safety
    /// The processor must have the tile's instructions, and the rows and the panels must be of one length.
    unsafe fn sums<const ROWS: usize>(
        rows: [&[[u8; PANEL]]; ROWS],
        panels: [&[Block]; PANELS],
        ahead: Ahead,
    ) -> [[[i32; PANEL]; PANELS]; ROWS];
}
