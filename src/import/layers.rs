//! The layers that both stacks are made of, in each precision.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_PI};

use ndarray::{Array2, Axis, concatenate, s};

use super::checkpoint::Checkpoint;
use super::families::{
    Activation, Attention, Description, FeedForward, Norm, Positions, RelativePositions, Stack, Table,
    sinusoids,
};
use super::weights::{WeightFile, pack, quantize_matrix, quantize_table};
use crate::error::ensure;
use crate::model::functions::{PANEL, STRIP};
use crate::model::graph::{Builder, Value};
use crate::model::onnx::Attribute;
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

/// One matrix product. Several modules of one shape stand side by side in it.
struct Linear<'a> {
    /// Each module, and a factor for its weights and bias.
    modules: &'a [(&'a str, f32)],
    /// `[outputs, inputs]`
    shape: [usize; 2],
    /// Whether a ReLU comes first.
    rectified: bool,
    /// T5 overflows f16 in the second feed-forward product, which therefore stays in f32.
    may_overflow: bool,
}

impl<'a> Linear<'a> {
    fn new(modules: &'a [(&'a str, f32)], shape: [usize; 2]) -> Self {
        Self { modules, shape, rectified: false, may_overflow: false }
    }
}

impl Layers<'_> {
    pub fn attention_width(&self) -> usize {
        self.model.dimensions.heads * self.model.dimensions.head_width
    }

    fn module_of(&self, table: Table) -> &'static str {
        table.iter().find(|module| self.checkpoint.has(&format!("{module}.weight"))).unwrap_or(&table[0])
    }

    /// A `[tokens, width]` table as stored: its rows and, in int8, their scales.
    pub fn token_table(&mut self, table: Table, tokens: usize) -> Result<(Value, Option<Value>)> {
        let name = format!("{}.rows", self.module_of(table));
        let scale_name = format!("{name}.scale");
        if self.weights.get(&name).is_none() {
            let table = self.read_token_table(table, tokens)?;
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

    pub fn read_token_table(&self, table: Table, tokens: usize) -> Result<Array2<f32>> {
        self.checkpoint.matrix(
            &format!("{}.weight", self.module_of(table)),
            tokens,
            self.model.dimensions.width,
        )
    }

    fn stored(&mut self, name: &str) -> Option<Value> {
        self.weights.get(name).map(|tensor| self.g.weight(tensor))
    }

    pub fn vector(&mut self, name: &str, values: &[f32]) -> Result<Value> {
        Ok(self.g.weight(self.weights.put(name, &[values.len()], values)?))
    }

    /// A stack's input, and its self-attention bias if it has one.
    pub fn embed(&mut self, stack: &Stack, vocabulary: usize) -> Result<(Value, Option<Value>)> {
        let size = self.model.dimensions;
        let tokens = self.g.input("tokens", I32, "rows");
        let (table, scales) = self.token_table(stack.embedding, vocabulary)?;
        let mut x = self.g.op("Gather", &[&table, &tokens]);
        if let Some(scales) = scales {
            let rows = self.g.cast(&x, F32);
            let scales = self.g.op("Gather", &[&scales, &tokens]);
            let scales = self.g.op_listed("Unsqueeze", &scales, &[1]);
            x = self.g.op("Mul", &[&rows, &scales]);
        }
        let x = self.g.scaled(&x, self.model.embedding_scale);
        let (name, table) = match &stack.positions {
            Positions::Relative(relative) => return Ok((x, Some(self.position_bias(relative)?))),
            Positions::Sinusoidal { offset, steps } => ("sinusoids", sinusoids(size, *offset, *steps)),
            Positions::Learned { table, offset } => {
                let whole = self.checkpoint.matrix(
                    &format!("{table}.weight"),
                    offset + size.positions,
                    size.width,
                )?;
                (&**table, whole.slice_move(s![*offset.., ..]))
            }
        };
        let table = self.g.weight(self.weights.put_matrix(name, table.view())?);
        let positions = self.g.input("positions", I32, "rows, 1");
        let positions = self.g.op_listed("Squeeze", &positions, &[1]);
        // Terms can take a translation past the table's end, and must still be written.
        let positions = self.g.op_scalar("Min", &positions, size.positions as i32 - 1);
        let places = self.g.op("Gather", &[&table, &positions]);
        let x = self.g.op("Add", &[&x, &places]);
        Ok((self.norm_if(&x, stack.embedding_norm.as_deref())?, None))
    }

    /// The self-attention bias, `[rows, cells, heads]`. A row's cells are in order of position.
    fn position_bias(&mut self, relative: &RelativePositions) -> Result<Value> {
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

    /// `x` after a norm, if there is one.
    pub fn norm_if(&mut self, x: &str, module: Option<&str>) -> Result<Value> {
        let Some(module) = module else { return Ok(x.to_owned()) };
        let gain = self.norm_part(module, "weight")?;
        Ok(match self.model.norm {
            Norm::RootMeanSquare { epsilon } => {
                let epsilon = self.g.scalar(epsilon);
                let [normed] = self.g.call("RmsNorm", &[x, &gain, &epsilon]);
                normed
            }
            Norm::Layer { epsilon } => {
                let bias = self.norm_part(module, "bias")?;
                self.g.op_with(
                    "LayerNormalization",
                    &[x, &gain, &bias],
                    [Attribute::float("epsilon", epsilon)],
                )
            }
        })
    }

    fn norm_part(&mut self, module: &str, part: &str) -> Result<Value> {
        let name = format!("{module}.{part}");
        self.vector(&name, &self.checkpoint.vector(&name, self.model.dimensions.width)?)
    }

    /// What a block reads of the residual stream.
    pub fn enter(&mut self, x: &str, norm: &str) -> Result<Value> {
        self.norm_if(x, self.model.norm_first.then_some(norm))
    }

    /// The residual stream after a block.
    fn leave(&mut self, x: &str, added: &str, norm: &str) -> Result<Value> {
        let sum = self.g.op("Add", &[x, added]);
        self.norm_if(&sum, (!self.model.norm_first).then_some(norm))
    }

    /// Several projections of the model's width to the attention's, side by side in one product.
    pub fn project(&mut self, x: &str, modules: &[(&str, f32)]) -> Result<Value> {
        self.biased(x, Linear::new(modules, [self.attention_width(), self.model.dimensions.width]))
    }

    /// Returns the residual stream after an attention block, and the attention's weights.
    pub fn attend(
        &mut self,
        x: &str,
        attention: &Attention,
        query: &str,
        memory: Memory,
    ) -> Result<(Value, Value)> {
        let size = self.model.dimensions;
        let query = self.g.op_listed("Reshape", query, &[0, size.heads as i64, size.head_width as i64]);
        let bias = memory.bias.map_or_else(|| self.g.constant(&[1], &[0.0_f32]), str::to_owned);
        let [weights] = self.g.call("AttentionWeights", &[&query, memory.cache, memory.cells, &bias]);
        let [mixed] = self.g.call("AttentionMix", &[&weights, memory.cache, memory.cells]);
        let added = self
            .biased(&mixed, Linear::new(&[(&attention.output, 1.0)], [size.width, self.attention_width()]))?;
        Ok((self.leave(x, &added, &attention.norm)?, weights))
    }

    /// Returns the queries, and the keys beside the values.
    pub fn own_projections(&mut self, x: &str, attention: &Attention) -> Result<[Value; 2]> {
        let Attention { norm, query, key, value, .. } = attention;
        let read = self.enter(x, norm)?;
        let all = self.project(&read, &[(query, self.model.attention_scale), (key, 1.0), (value, 1.0)])?;
        let width = self.attention_width() as i64;
        let sizes = self.g.list(&[width, 2 * width]);
        Ok(self.g.op_along_last("Split", &[&all, &sizes]))
    }

    /// The residual stream after a feed-forward block.
    pub fn feed_forward(&mut self, x: &str, block: &FeedForward) -> Result<Value> {
        let (width, activation) = (self.model.dimensions.width, self.model.activation);
        let read = self.enter(x, &block.norm)?;
        let mut wide = self.biased(&read, Linear::new(&[(&block.up, 1.0)], [block.width, width]))?;
        // A plain ReLU is part of the next product.
        let rectified = activation == Activation::Relu && block.gate.is_none();
        if !rectified {
            wide = activate(&mut self.g, &wide, activation);
        }
        if let Some(gate) = &block.gate {
            let gate = self.biased(&read, Linear::new(&[(gate, 1.0)], [block.width, width]))?;
            wide = self.g.op("Mul", &[&wide, &gate]);
        }
        let down = Linear {
            modules: &[(&block.down, 1.0)],
            shape: [width, block.width],
            rectified,
            may_overflow: true,
        };
        let added = self.biased(&wide, down)?;
        self.leave(x, &added, &block.norm)
    }

    pub fn output_bias(&self) -> Result<Option<Vec<f32>>> {
        let name = self.model.output_bias.filter(|name| self.checkpoint.has(name));
        name.map(|name| {
            Ok(self.checkpoint.matrix(name, 1, self.model.dimensions.vocabulary)?.row(0).to_vec())
        })
        .transpose()
    }

    pub fn logits(&mut self, hidden: &str) -> Result<Value> {
        let (size, module) = (self.model.dimensions, self.module_of(self.model.output));
        self.linear(hidden, Linear::new(&[(module, 1.0)], [size.vocabulary, size.width]), self.output_bias()?)
    }

    /// A product with its modules' own biases, if the family has them.
    fn biased(&mut self, x: &str, linear: Linear) -> Result<Value> {
        let read = |&(module, factor): &(&str, f32)| {
            Ok(Vec::from_iter(
                self.checkpoint
                    .vector(&format!("{module}.bias"), linear.shape[0])?
                    .iter()
                    .map(|bias| bias * factor),
            ))
        };
        let parts = self.model.biases.then(|| linear.modules.iter().map(read).collect::<Result<Vec<_>>>());
        let bias = parts.transpose()?.map(|parts| parts.concat());
        self.linear(x, linear, bias)
    }

    fn linear(&mut self, x: &str, linear: Linear, bias: Option<Vec<f32>>) -> Result<Value> {
        let Linear { modules, shape, rectified, may_overflow } = linear;
        let name = Vec::from_iter(modules.iter().map(|(module, _)| *module)).join("+");
        if self.weights.get(&name).is_none() {
            let read = |&(module, factor): &(&str, f32)| {
                Ok(self.checkpoint.matrix(&format!("{module}.weight"), shape[0], shape[1])? * factor)
            };
            let parts = modules.iter().map(read).collect::<Result<Vec<_>>>()?;
            let views = Vec::from_iter(parts.iter().map(|part| part.view()));
            self.store_matrix(
                &name,
                &concatenate(Axis(0), &views).expect("the parts have one shape"),
                rectified,
            )?;
        }
        if self.precision == Precision::Int8 {
            return self.int8_product(
                x,
                &name,
                rectified,
                &bias.unwrap_or_else(|| vec![0.0; modules.len() * shape[0]]),
            );
        }
        let matrix = self.stored(&name).expect("stored above");
        let g = &mut self.g;
        let x = if rectified { g.op("Relu", &[x]) } else { x.to_owned() };
        let product = if self.precision == Precision::F16 && !may_overflow {
            let [x, matrix] = [&x, &matrix].map(|factor| g.cast(factor, F16));
            let product = g.op("MatMul", &[&x, &matrix]);
            g.cast(&product, F32)
        } else {
            g.op("MatMul", &[&x, &matrix])
        };
        let Some(bias) = bias else { return Ok(product) };
        let bias = self.vector(&format!("{name}.bias"), &bias)?;
        Ok(self.g.op("Add", &[&product, &bias]))
    }

    /// Stores an `[outputs, inputs]` matrix the way that the graph multiplies by it.
    pub fn store_matrix(&mut self, name: &str, matrix: &Array2<f32>, rectified: bool) -> Result<()> {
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
        if is_sparse(rectified, matrix.nrows()) {
            self.weights.put_matrix(name, steps.t())?;
        } else {
            let (shape, packed) = pack(&steps);
            self.weights.put(name, &shape, &packed)?;
        }
        self.weights.put(&format!("{name}.scale"), &[scales.len()], &scales)?;
        self.weights.put(&format!("{name}.sum"), &[sums.len()], &sums).map(drop)
    }

    /// `x` times a stored int8 matrix, plus `bias`.
    pub fn int8_product(&mut self, x: &str, name: &str, rectified: bool, bias: &[f32]) -> Result<Value> {
        let [matrix, scale, sum] =
            ["", ".scale", ".sum"].map(|part| self.stored(&format!("{name}{part}")).expect("stored"));
        let function = if is_sparse(rectified, bias.len()) { "SparseInt8Product" } else { "Int8Product" };
        let bias = self.vector(&format!("{name}.bias"), bias)?;
        let floor = self.g.scalar(if rectified { 0.0 } else { f32::MIN });
        let [product] = self.g.call(function, &[x, &floor, &matrix, &scale, &sum, &bias]);
        Ok(product)
    }
}

fn is_sparse(rectified: bool, outputs: usize) -> bool {
    rectified && outputs.is_multiple_of(STRIP)
}

fn activate(g: &mut Builder, x: &str, activation: Activation) -> Value {
    let share = match activation {
        Activation::Relu => return g.op("Relu", &[x]),
        Activation::Swish => g.op("Sigmoid", &[x]),
        Activation::Gelu => {
            let narrowed = g.scaled(x, FRAC_1_SQRT_2);
            let signed = g.op("Erf", &[&narrowed]);
            let doubled = g.op_scalar("Add", &signed, 1.0_f32);
            g.scaled(&doubled, 0.5)
        }
        // (1 + tanh(y)) / 2 is sigmoid(2y).
        Activation::GeluNew => {
            let twice = 2.0 * FRAC_2_PI.sqrt();
            let square = g.op("Mul", &[x, x]);
            let bend = g.scaled(&square, twice * 0.044_715);
            let slope = g.op_scalar("Add", &bend, twice);
            let argument = g.op("Mul", &[x, &slope]);
            g.op("Sigmoid", &[&argument])
        }
    };
    g.op("Mul", &[x, &share])
}
