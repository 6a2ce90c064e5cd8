//! What attention is made of in both stacks, and its caches.
//!
//! It is two strided products and a softmax, since each fused form in ONNX Runtime 1.28 asks for cuDNN.

use super::layers::Layers;
use super::network::PositionBias;
use super::ports::{Part, Role, Table};
use crate::Result;
use crate::model::eam::Eam;
use crate::model::graph::Value;
use crate::model::onnx::Attribute;
use crate::model::onnx::DataType::{I32, I64};

impl Layers<'_> {
    /// The attention of each row, `[slots, heads, rows, cells]`, from `[rows or cells, slots, heads, head width]`.
    pub fn weigh(&mut self, queries: &str, keys: &str, bias: &str) -> Value {
        let layout = ["transBatchA", "transBatchB", "transB"].map(|flag| Attribute::int(flag, 1));
        let [scores] = self.g.runtime_op("FusedMatMul", &[queries, keys], layout);
        let scores = self.g.op("Add", &[&scores, bias]);
        self.g.op("Softmax", &[&scores])
    }

    /// `[slots, heads, rows, head width]`
    pub fn mix(&mut self, weights: &str, values: &str) -> Value {
        let [mixed] =
            self.g.runtime_op("FusedMatMul", &[weights, values], [Attribute::int("transBatchB", 1)]);
        mixed
    }

    /// `[slots, heads, rows, cells]`, from the row of its table for each of `[rows, slots, cells]`.
    pub fn position_bias(&mut self, bias: &PositionBias, rows: &str) -> Value {
        let table = self.g.floats(&[bias.table.len() / bias.width, bias.width], &bias.table);
        let bias = self.g.op("Gather", &[&table, rows]);
        self.g.transpose(&bias, &[1, 3, 0, 2])
    }

    /// The bias that hides what lies past the end of each slot's source.
    pub fn source_mask(&mut self) -> Value {
        let table = self.input(
            "source_masks",
            self.network.float,
            "lengths, length",
            Role::Table(Table::SourceMasks),
        );
        let lengths = self.input("source_lengths", I32, "slots, 1, 1", Role::Exchanged);
        self.g.op("Gather", &[&table, &lengths])
    }

    pub fn eam_projection(&mut self, x: &str, eam: &Eam, name: &str) -> Result<Value> {
        let size = self.network.model.dimensions;
        let matrix = self.g.floats(&[size.width, size.attention_width()], &eam.projection(name, size)?);
        Ok(self.g.op("MatMul", &[x, &matrix]))
    }

    /// A part of the caches to attend to, whose first axes are `extent`.
    pub fn cache(&mut self, name: &str, extent: &str, part: Part, nth: usize) -> Value {
        let size = self.network.model.dimensions;
        let shape = format!("{extent}, {}, {}", size.heads, size.head_width);
        self.input(&format!("{name}.{nth}"), self.network.float, &shape, Role::Cache(part, nth))
    }

    /// The caches from the start of a part as so many lines, each of all heads.
    pub fn lines(&mut self, name: &str, count: &str, part: Part, nth: usize) -> Lines {
        let shape = format!("1, {count}, {}", self.network.model.dimensions.attention_width());
        let role = Role::Cache(part, nth);
        Lines { value: self.input(&format!("{name}.{nth}"), self.network.float, &shape, role), shape, role }
    }

    /// The line that the host has chosen for each of so many, repeated for each of its values. That gives each value
    /// a thread, where `ScatterND` has one thread copy a whole line.
    pub fn places_of_lines(&mut self, name: &str, count: &str) -> Value {
        let width = self.network.model.dimensions.attention_width();
        let lines = self.copied(name, [I64, I32], &format!("1, {count}, 1"));
        let zeros = self.g.constant(&[width], &vec![0_i32; width]);
        self.g.op("Add", &[&lines, &zeros])
    }

    /// The runtime binds the output to the input's memory, so only the new lines are written.
    pub fn write(&mut self, lines: Lines, places: &str, entries: &str) -> Value {
        let width = self.network.model.dimensions.attention_width();
        let entries = self.g.op_listed("Reshape", entries, &[1, -1, width as i64]);
        let after =
            self.g.op_with("ScatterElements", &[&lines.value, places, &entries], [Attribute::int("axis", 1)]);
        self.output(&after, &format!("new_{}", lines.value), self.network.float, &lines.shape, lines.role)
    }
}

pub struct Lines {
    pub value: Value,
    shape: String,
    role: Role,
}
