//! The layers that both stacks are made of, in each precision.

use ndarray::{Array2, Axis, concatenate};

use super::checkpoint::Checkpoint;
use super::families::{Attention, Description, FeedForward, RelativePositions};
use super::weights::{WeightFile, pack, quantize_matrix, quantize_table};
use crate::error::ensure;
use crate::model::functions::PANEL;
use crate::model::graph::{Builder, Value};
use crate::model::onnx::DataType::{F16, F32, I32};
use crate::{Precision, Result};

/// A graph under construction. Activations are `[rows, width]`: sentences are packed, never padded.
pub struct Layers<'a> {
    pub g: Builder,
    pub model: &'a Description,
    pub checkpoint: &'a Checkpoint,
    pub weights: &'a mut WeightFile,
    pub precision: Precision,
}

/// What the rows attend to: a tensor of keys and values, and the rows of it that each may see.
pub struct Memory<'a> {
    pub cache: &'a str,
    pub cells: &'a str,
    pub bias: Option<&'a str>,
}

impl Layers<'_> {
    pub fn attention_width(&self) -> usize {
        self.model.dimensions.heads * self.model.dimensions.head_width
    }

    /// A `[vocabulary, width]` table as stored: its rows and, in int8, their scales.
    pub fn token_table(&mut self, module: &str) -> Result<(Value, Option<Value>)> {
        let name = format!("{module}.rows");
        let scale_name = format!("{name}.scale");
        if self.weights.get(&name).is_none() {
            let table = self.read_token_table(module)?;
            if self.precision == Precision::Int8 {
                let (steps, scales) = quantize_table(table.view());
                self.weights.put_matrix(&name, steps.view())?;
                self.weights.put(&scale_name, &[scales.len()], &scales)?;
            } else {
                self.weights.put_matrix(&name, table.view())?;
            }
        }
        let [rows, scales] = [name, scale_name].map(|name| self.stored(&name));
        Ok((rows.expect("stored above"), scales))
    }

    pub fn read_token_table(&self, module: &str) -> Result<Array2<f32>> {
        let size = self.model.dimensions;
        self.checkpoint.matrix(&format!("{module}.weight"), size.vocabulary, size.width)
    }

    fn stored(&mut self, name: &str) -> Option<Value> {
        self.weights.get(name).map(|tensor| self.g.weight(tensor))
    }

    pub fn vector(&mut self, name: &str, values: &[f32]) -> Result<Value> {
        Ok(self.g.weight(self.weights.put(name, &[values.len()], values)?))
    }

    pub fn embed(&mut self) -> Result<Value> {
        let tokens = self.g.input("tokens", I32, "rows");
        let (table, scales) = self.token_table(&self.model.embedding)?;
        let rows = self.g.op("Gather", &[&table, &tokens]);
        let Some(scales) = scales else { return Ok(rows) };
        let rows = self.g.cast(&rows, F32);
        let scales = self.g.op("Gather", &[&scales, &tokens]);
        let scales = self.g.op_listed("Unsqueeze", &scales, &[1]);
        Ok(self.g.op("Mul", &[&rows, &scales]))
    }

    /// The self-attention bias, `[rows, cells, heads]`. A row's cells are in order of position.
    pub fn position_bias(&mut self, relative: &RelativePositions) -> Result<Value> {
        let positions = self.g.input("positions", I32, "rows, 1");
        let cell_positions = self.g.input("cell_positions", I32, "cells");
        let name = format!("{}.weight", relative.table);
        let by_bucket = self.checkpoint.matrix(&name, relative.buckets, self.model.dimensions.heads)?;
        let by_distance = by_bucket.select(Axis(0), &relative.bucket_by_distance);
        let table = self.g.weight(self.weights.put_matrix(&name, by_distance.view())?);
        let reach = by_distance.nrows() as i32 / 2;
        let distance = self.g.op("Sub", &[&cell_positions, &positions]);
        let row = self.g.op_scalar("Add", &distance, reach);
        let row = self.g.op_scalar("Max", &row, 0_i32);
        let row = self.g.op_scalar("Min", &row, 2 * reach);
        Ok(self.g.op("Gather", &[&table, &row]))
    }

    pub fn norm(&mut self, x: &str, module: &str) -> Result<Value> {
        let name = format!("{module}.weight");
        let gain = self.vector(&name, &self.checkpoint.vector(&name, self.model.dimensions.width)?)?;
        let epsilon = self.g.scalar(self.model.norm_epsilon);
        let [normed] = self.g.call("RmsNorm", &[x, &gain, &epsilon]);
        Ok(normed)
    }

    /// Several projections of the model's width to the attention's, side by side in one product.
    pub fn project(&mut self, x: &str, modules: &[&str]) -> Result<Value> {
        self.linear(x, modules, [self.attention_width(), self.model.dimensions.width], false)
    }

    /// Returns the attention's output and its weights.
    pub fn attend(&mut self, attention: &Attention, query: &str, memory: Memory) -> Result<(Value, Value)> {
        let size = self.model.dimensions;
        let query = self.g.op_listed("Reshape", query, &[0, size.heads as i64, size.head_width as i64]);
        let bias = memory.bias.map_or_else(|| self.g.constant(&[1], &[0.0_f32]), str::to_owned);
        let [weights] = self.g.call("AttentionWeights", &[&query, memory.cache, memory.cells, &bias]);
        let [mixed] = self.g.call("AttentionMix", &[&weights, memory.cache, memory.cells]);
        Ok((self.linear(&mixed, &[&attention.output], [size.width, self.attention_width()], false)?, weights))
    }

    /// Returns the queries, and the keys beside the values.
    pub fn own_projections(&mut self, x: &str, attention: &Attention) -> Result<[Value; 2]> {
        let normed = self.norm(x, &attention.norm)?;
        let all = self.project(&normed, &[&attention.query, &attention.key, &attention.value])?;
        let width = self.attention_width() as i64;
        let sizes = self.g.list(&[width, 2 * width]);
        Ok(self.g.op_along_last("Split", &[&all, &sizes]))
    }

    /// The feed-forward block with its residual connection.
    pub fn feed_forward(&mut self, x: &str, block: &FeedForward) -> Result<Value> {
        let width = self.model.dimensions.width;
        let normed = self.norm(x, &block.norm)?;
        let wide = self.linear(&normed, &[&block.up], [block.width, width], false)?;
        let narrow = self.linear(&wide, &[&block.down], [width, block.width], true)?;
        Ok(self.g.op("Add", &[x, &narrow]))
    }

    /// `x` times the modules' weights, each `[outputs, inputs]`, after a ReLU if `rectify`.
    pub fn linear(&mut self, x: &str, modules: &[&str], shape: [usize; 2], rectify: bool) -> Result<Value> {
        let name = modules.join("+");
        if self.weights.get(&name).is_none() {
            let read = |module| self.checkpoint.matrix(&format!("{module}.weight"), shape[0], shape[1]);
            let parts = modules.iter().map(read).collect::<Result<Vec<_>>>()?;
            let views = Vec::from_iter(parts.iter().map(|part| part.view()));
            self.store_matrix(&name, &concatenate(Axis(0), &views).expect("the parts have one shape"))?;
        }
        if self.precision == Precision::Int8 {
            return self.int8_product(x, &name, rectify, &vec![0.0; modules.len() * shape[0]]);
        }
        let matrix = self.stored(&name).expect("stored above");
        let g = &mut self.g;
        Ok(match (self.precision, rectify) {
            // T5 overflows f16 in the second feed-forward product, which therefore stays in f32.
            (_, true) => {
                let positive = g.op("Relu", &[x]);
                g.op("MatMul", &[&positive, &matrix])
            }
            (Precision::F16, false) => {
                let [x, matrix] = [x, &matrix].map(|factor| g.cast(factor, F16));
                let product = g.op("MatMul", &[&x, &matrix]);
                g.cast(&product, F32)
            }
            (_, false) => g.op("MatMul", &[x, &matrix]),
        })
    }

    /// Stores an `[outputs, inputs]` matrix the way that the graph multiplies by it.
    pub fn store_matrix(&mut self, name: &str, matrix: &Array2<f32>) -> Result<()> {
        if self.precision != Precision::Int8 {
            return self.weights.put_matrix(name, matrix.t()).map(drop);
        }
        ensure!(
            matrix.ncols().is_multiple_of(PANEL),
            Unsupported,
            "`{name}` has a width that is no multiple of {PANEL}"
        );
        let (steps, scales) = quantize_matrix(matrix.view());
        let sums = Vec::from_iter(
            steps.rows().into_iter().map(|row| row.iter().copied().map(f32::from).sum::<f32>()),
        );
        let (shape, packed) = pack(&steps);
        self.weights.put(name, &shape, &packed)?;
        self.weights.put(&format!("{name}.scale"), &[scales.len()], &scales)?;
        self.weights.put(&format!("{name}.sum"), &[sums.len()], &sums).map(drop)
    }

    /// `x` times a stored int8 matrix, plus `bias`.
    pub fn int8_product(&mut self, x: &str, name: &str, rectify: bool, bias: &[f32]) -> Result<Value> {
        let [matrix, scale, sum] =
            ["", ".scale", ".sum"].map(|part| self.stored(&format!("{name}{part}")).expect("stored"));
        let bias = self.vector(&format!("{name}.bias"), bias)?;
        let floor = self.g.scalar(if rectify { 0.0 } else { f32::MIN });
        let [product] = self.g.call("Int8Product", &[x, &floor, &matrix, &scale, &sum, &bias]);
        Ok(product)
    }
}
