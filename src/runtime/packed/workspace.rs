//! The caches and input buffers of one thread.

use std::iter::repeat_n;

use super::cache::Cache;
use crate::model::Dimensions;
use crate::model::onnx::DataType;
use crate::runtime::call::Call;
use crate::subwords::Token;

pub const PADDING: i32 = -1;

/// The memory of one thread's call, kept for the next.
pub struct Workspace {
    pub source: Cache,
    pub target: Cache,
    /// For each EAM, a row of keys for each source cell.
    pub eam_keys: Vec<Vec<f32>>,
    pub inputs: Inputs,
}

impl Workspace {
    pub fn new(size: Dimensions, kind: DataType) -> Self {
        let [source, target] = ["source_cache", "target_cache"]
            .map(|name| Cache::new(name, size.decoder_layers, kind, 2 * size.attention_width()));
        Self { source, target, eam_keys: Vec::new(), inputs: Inputs::default() }
    }
}

#[derive(Default)]
pub struct Inputs {
    pub tokens: Vec<i32>,
    pub positions: Vec<i32>,
    pub cell_positions: Vec<i32>,
    pub new_cells: Vec<i64>,
    pub cells: Vec<i32>,
    pub source_cells: Vec<i32>,
    pub source_tokens: Vec<i32>,
    pub asked: Vec<i32>,
    pub word_end: Vec<f32>,
}

impl Inputs {
    /// Empties the buffers, for rows that attend to at most `width` cells.
    pub fn reset(&mut self, width: usize) {
        let Self {
            tokens,
            positions,
            cell_positions,
            new_cells,
            cells,
            source_cells,
            source_tokens,
            asked,
            word_end,
        } = self;
        [tokens, positions, cell_positions, cells, source_cells, source_tokens, asked]
            .into_iter()
            .for_each(Vec::clear);
        new_cells.clear();
        word_end.clear();
        self.cell_positions.extend(0..width as i32);
    }

    pub fn push(&mut self, token: Token, position: i32, cell: i32) {
        self.tokens.push(token as i32);
        self.positions.push(position);
        self.new_cells.push(cell.into());
    }

    pub fn bind<'a>(&'a self, call: &mut Call<'a>) -> ort::Result<()> {
        let rows = self.tokens.len();
        call.input("tokens", [rows], &self.tokens)?;
        call.input("cell_positions", [self.cell_positions.len()], &self.cell_positions)?;
        call.input("new_cells", [rows, 1], &self.new_cells)?;
        call.input("word_end", [rows, 1], &self.word_end)?;
        let tables = [
            ("positions", &self.positions),
            ("cells", &self.cells),
            ("source_cells", &self.source_cells),
            ("source_tokens", &self.source_tokens),
            ("asked", &self.asked),
        ];
        tables.into_iter().try_for_each(|(name, table)| call.input(name, [rows, table.len() / rows], table))
    }
}

pub fn push_padded(table: &mut Vec<i32>, row: &[i32], width: usize) {
    table.extend_from_slice(row);
    table.extend(repeat_n(PADDING, width - row.len()));
}
