//! The layers that both stacks are made of, in int8 and in f32.

use crate::model::Tensors;
use crate::model::activation::activate;
use crate::model::families::{Attention, Description, FeedForward, Norm, Positions, Recurrence, Stack};
use crate::model::functions::PANEL;
use crate::model::graph::{Builder, Value};
use crate::model::onnx::DataType::I32;
use crate::{Precision, Result};

/// A graph under construction. Activations are `[rows, width]`.
pub struct Layers<'a> {
    pub g: Builder,
    pub model: &'a Description,
    pub tensors: &'a Tensors,
    pub precision: Precision,
}

/// What the rows attend to: a tensor that ends in keys and values, and the rows of it that each may see.
pub struct Memory<'a> {
    pub cache: &'a str,
    pub cells: &'a str,
    pub bias: Option<&'a str>,
}

/// What an int8 matrix is multiplied by: a value that is raised to a floor, so that a ReLU costs nothing.
pub struct Factor<'a> {
    value: &'a str,
    floor: f32,
}

impl<'a> Factor<'a> {
    pub fn whole(value: &'a str) -> Self {
        Self { value, floor: f32::MIN }
    }
}

impl Layers<'_> {
    fn or_zero(&mut self, value: Option<&str>) -> Value {
        value.map_or_else(|| self.g.constant(&[1], &[0.0_f32]), str::to_owned)
    }

    pub fn stored(&mut self, name: &str) -> Result<Value> {
        Ok(self.g.weight(self.tensors.get(name)?.clone()))
    }

    /// A stack's input, and its self-attention bias if it has one.
    pub fn embed(&mut self, stack: &Stack) -> Result<(Value, Option<Value>)> {
        let (tokens, name) = (self.g.input("tokens", I32, "rows"), self.tensors.rows_of(stack.embedding));
        let table = self.stored(&name)?;
        let x = if self.precision == Precision::Int8 {
            let (scales, factor) =
                (self.stored(&format!("{name}.scale"))?, self.g.scalar(self.model.embedding_scale));
            let [x] = self.g.call("Embed", &[&tokens, &table, &scales, &factor]);
            x
        } else {
            let rows = self.g.op("Gather", &[&table, &tokens]);
            self.g.scaled(&rows, self.model.embedding_scale)
        };
        let table = self.stored(&stack.positions.table())?;
        let positions = self.g.input("positions", I32, "rows, 1");
        if let Positions::Relative(_) = stack.positions {
            // A row's cells are in order of position.
            let cell_positions = self.g.input("cell_positions", I32, "cells");
            let [bias] = self.g.call("PositionBias", &[&table, &positions, &cell_positions]);
            return Ok((x, Some(bias)));
        }
        let [x] = self.g.call("AddPositions", &[&x, &table, &positions]);
        Ok((self.norm_if(&x, stack.embedding_norm.as_deref())?, None))
    }

    /// `x` after a norm, if there is one.
    pub fn norm_if(&mut self, x: &str, module: Option<&str>) -> Result<Value> {
        let Some(module) = module else { return Ok(x.to_owned()) };
        let gain = self.stored(&format!("{module}.weight"))?;
        Ok(match self.model.norm {
            Norm::RootMeanSquare { epsilon } => {
                let epsilon = self.g.scalar(epsilon);
                let [normed] = self.g.call("RmsNorm", &[x, &gain, &epsilon]);
                normed
            }
            Norm::Layer { epsilon } => {
                let bias = self.stored(&format!("{module}.bias"))?;
                let epsilon = self.g.scalar(epsilon);
                let [normed] = self.g.call("LayerNorm", &[x, &gain, &epsilon, &bias]);
                normed
            }
        })
    }

    /// What a block reads of the residual stream.
    pub fn enter(&mut self, x: &str, norm: &str) -> Result<Value> {
        self.norm_if(x, self.model.norm_first.then_some(norm))
    }

    /// The residual stream `x` after a block that ends in the product of `last` and a stored matrix.
    fn leave(&mut self, x: &str, last: Factor, matrix: &str, norm: &str) -> Result<Value> {
        let sum = if self.precision == Precision::Int8 {
            // Import leaves a matrix unpacked if it is to be read sparsely.
            let is_sparse = self.tensors.get(matrix)?.dims.len() == 2;
            self.call_int8(
                if is_sparse { "SparseInt8Product" } else { "Int8Product" },
                last,
                matrix,
                Some(x),
            )?
        } else {
            let added = self.product(last.value, matrix)?;
            self.g.op("Add", &[x, &added])
        };
        self.norm_if(&sum, (!self.model.norm_first).then_some(norm))
    }

    /// Returns the residual stream after an attention block, and the attention's weights.
    pub fn attend(
        &mut self,
        x: &str,
        attention: &Attention,
        queries: &str,
        memory: Memory,
    ) -> Result<(Value, Value)> {
        let size = self.model.dimensions;
        let bias = self.or_zero(memory.bias);
        let heads = self.g.list(&[size.heads as i64, size.head_width as i64]);
        let [mixed, weights] =
            self.g.call("AttendToCells", &[queries, memory.cache, memory.cells, &bias, &heads]);
        Ok((self.leave(x, Factor::whole(&mixed), &attention.output, &attention.norm)?, weights))
    }

    /// Returns the residual stream after an SSRU, and the rows' states.
    pub fn recur(
        &mut self,
        x: &str,
        unit: &Recurrence,
        [cache, origins, chains]: [&str; 3],
    ) -> Result<(Value, Value)> {
        let read = self.enter(x, &unit.norm)?;
        let projected = self.product(&read, &unit.matrix())?;
        let [states, sum] = self.g.call("Recur", &[&projected, cache, origins, chains, x]);
        Ok((self.norm_if(&sum, (!self.model.norm_first).then_some(&unit.norm))?, states))
    }

    /// The queries, keys and values side by side.
    pub fn own_projections(&mut self, x: &str, attention: &Attention) -> Result<Value> {
        let read = self.enter(x, &attention.norm)?;
        self.product(&read, &attention.own_matrix())
    }

    /// The residual stream after a feed-forward block.
    pub fn feed_forward(&mut self, x: &str, block: &FeedForward) -> Result<Value> {
        let read = self.enter(x, &block.norm)?;
        let mut wide = self.product(&read, &block.up)?;
        if self.precision == Precision::Int8 && self.model.rectifies(block) {
            return self.leave(x, Factor { value: &wide, floor: 0.0 }, &block.down, &block.norm);
        }
        wide = activate(&mut self.g, &wide, self.model.activation);
        if let Some(gate) = &block.gate {
            let gate = self.product(&read, gate)?;
            wide = self.g.op("Mul", &[&wide, &gate]);
        }
        self.leave(x, Factor::whole(&wide), &block.down, &block.norm)
    }

    /// `x` times a stored matrix, plus its bias.
    pub fn product(&mut self, x: &str, name: &str) -> Result<Value> {
        if self.precision == Precision::Int8 {
            return self.call_int8("Int8Product", Factor::whole(x), name, None);
        }
        let (matrix, bias) = (self.stored(name)?, format!("{name}.bias"));
        let product = self.g.op("MatMul", &[x, &matrix]);
        if !self.tensors.has(&bias) {
            return Ok(product);
        }
        let bias = self.stored(&bias)?;
        Ok(self.g.op("Add", &[&product, &bias]))
    }

    /// Calls a function of `x`, a stored int8 matrix and a residual.
    pub fn call_int8(
        &mut self,
        function: &str,
        x: Factor,
        name: &str,
        residual: Option<&str>,
    ) -> Result<Value> {
        let matrix = if self.tensors.has(name) { self.stored(name) } else { self.in_panels(name) };
        let [scale, sum, bias] =
            [".scale", ".sum", ".bias"].map(|part| self.stored(&format!("{name}{part}")));
        let floor = self.g.scalar(x.floor);
        let residual = self.or_zero(residual);
        let [result] = self.g.call(function, &[x.value, &floor, &matrix?, &scale?, &sum?, &bias?, &residual]);
        Ok(result)
    }

    /// An output layer that is stored only as its table of tokens. A graph that uses it packs it once, on loading.
    fn in_panels(&mut self, name: &str) -> Result<Value> {
        let (table, size) = (self.stored(&format!("{name}.rows"))?, self.model.dimensions);
        let missing = size.vocabulary.next_multiple_of(PANEL) - size.vocabulary;
        let padded = self.g.op_listed("Pad", &table, &[0, 0, missing as i64, 0]);
        let blocks =
            self.g.op_listed("Reshape", &padded, &[-1, PANEL as i64, (size.width / PANEL) as i64, 2, 4]);
        Ok(self.g.transpose(&blocks, &[0, 2, 3, 1, 4]))
    }
}
