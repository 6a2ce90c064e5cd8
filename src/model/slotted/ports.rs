//! A graph's inputs and outputs, and what the runtime is to bind to each.

use crate::model::onnx::{self, DataType};

pub struct Graph {
    pub model: onnx::Model,
    pub ports: Vec<Port>,
}

#[derive(Clone)]
pub struct Port {
    pub name: String,
    pub is_output: bool,
    pub kind: DataType,
    /// Sizes and names between commas.
    pub shape: String,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The stored tensor of that name, times a factor.
    Weight(f32),
    /// [`super::Network::output_matrix`]
    OutputMatrix,
    /// What depends on the shape alone.
    Table(Table),
    /// What the host writes before a run, or reads after it.
    Exchanged,
    /// The caches of this layer or EAM, from the start of a part. An output there updates them in place.
    Cache(Part, usize),
    /// One of two results that are too large for each graph to have memory of its own for them.
    Scratch(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Table {
    /// For each length of a source, the bias of each position.
    SourceMasks,
    /// For each query and key of the encoder, the row of the position bias.
    Distances,
    /// How many of attention's results lie between those of a slot's first head and each other's.
    HeadOffsets,
}

/// The source's parts lie together in this order, and so do the target's.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    SourceKeys,
    SourceValues,
    /// Or the states of a recurrent decoder, which go on into the next part and need no queries.
    TargetKeys,
    TargetValues,
    /// Those of the step that is running.
    Queries,
    EamKeys,
}

impl Port {
    /// Its shape, given the size that each name stands for.
    pub fn sizes(&self, named: impl Fn(&str) -> usize) -> Vec<usize> {
        self.shape
            .split(',')
            .map(str::trim)
            .map(|size| size.parse().unwrap_or_else(|_| named(size)))
            .collect()
    }
}
