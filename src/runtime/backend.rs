//! What a decoder asks of each kind of graphs.

use super::focus::Focus;
use super::state::{Cells, State};
use crate::search::{Rows, Scores};

/// Runs one kind of graphs, and keeps what they computed for each cell.
pub trait Backend {
    fn encode(&mut self, context: &mut Context, states: &[State]) -> ort::Result<()>;

    fn step(&mut self, context: &mut Context, rows: &Rows<State>, scores: &mut Scores) -> ort::Result<()>;
}

pub struct Context<'a> {
    pub focus: Focus<'a>,
    pub head_mix: Vec<f32>,
    pub source_cells: Cells,
    pub target_cells: Cells,
    pub tapped: Vec<Vec<f32>>,
}
