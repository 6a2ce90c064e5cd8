//! The layers that both stacks are made of, in f16 and in f32.

use super::network::Network;
use super::ports::{Graph, Port, Role};
use crate::Result;
use crate::model::activation::activate;
use crate::model::families::{FeedForward, Norm, Positions, Recurrence, Stack};
use crate::model::graph::{Builder, Value};
use crate::model::onnx::{Attribute, DataType};

/// T5's residual stream outgrows f16. Only norms read it, and they undo any factor, so it is kept smaller by the
/// square of this. A power of two changes no result in f32.
const SHRINKING: f32 = 1.0 / 8.0;

/// A graph under construction.
pub struct Layers<'a> {
    pub g: Builder,
    pub network: &'a Network,
    ports: Vec<Port>,
    shrinking: f32,
    residual: Value,
    /// The last block's result and its bias, which the next norm adds to the residual stream in the same kernel.
    pending: Option<(Value, Option<Value>)>,
}

impl<'a> Layers<'a> {
    pub fn new(network: &'a Network) -> Self {
        let shrinks = network.model.norm_first && matches!(network.model.norm, Norm::RootMeanSquare { .. });
        Self {
            g: Builder::computing_in(network.float),
            network,
            ports: Vec::new(),
            shrinking: if shrinks { SHRINKING } else { 1.0 },
            residual: Value::new(),
            pending: None,
        }
    }

    pub fn input(&mut self, name: &str, kind: DataType, shape: &str, role: Role) -> Value {
        self.ports.push(Port {
            name: name.to_owned(),
            is_output: false,
            kind,
            shape: shape.to_owned(),
            role,
        });
        self.g.input(name, kind, shape)
    }

    pub fn output(&mut self, value: &str, name: &str, kind: DataType, shape: &str, role: Role) -> Value {
        self.ports.push(Port { name: name.to_owned(), is_output: true, kind, shape: shape.to_owned(), role });
        self.g.output(value, name, kind, shape)
    }

    /// An input that the host writes, and that many threads read. The cast is its copy to the device.
    pub fn copied(&mut self, name: &str, [sent, used]: [DataType; 2], shape: &str) -> Value {
        let input = self.input(name, sent, shape, Role::Exchanged);
        self.g.cast(&input, used)
    }

    fn weight(&mut self, name: &str, factor: f32) -> Result<Value> {
        let sizes = Vec::from_iter(self.network.tensors.get(name)?.shape().iter().map(usize::to_string));
        Ok(self.input(name, self.network.float, &sizes.join(","), Role::Weight(factor)))
    }

    /// Leaves out what leads to no output, as the last block does without an output layer.
    pub fn finish(self, name: &str) -> Graph {
        let model = self.g.into_model(name, Vec::new());
        let model = model.part(&[], &Vec::from_iter(model.graph.output.iter().map(|output| &output.name)));
        let is_used =
            |port: &Port| port.is_output || model.graph.input.iter().any(|own| own.name == port.name);
        Graph { ports: self.ports.into_iter().filter(is_used).collect(), model }
    }

    /// Starts the residual stream.
    pub fn embed(&mut self, stack: &Stack, tokens: &str, positions: &str) -> Result<()> {
        let factor = self.network.model.embedding_scale * self.shrinking.powi(2);
        let table = self.weight(&self.network.tensors.rows_of(stack.embedding), factor)?;
        self.residual = self.g.op("Gather", &[&table, tokens]);
        if let Positions::Relative(_) = stack.positions {
            return Ok(());
        }
        let table = self.weight(&stack.positions.table(), self.shrinking.powi(2))?;
        self.pending = Some((self.g.op("Gather", &[&table, positions]), None));
        self.residual = self.read(stack.embedding_norm.as_deref())?;
        Ok(())
    }

    /// The residual stream after a norm, if there is one.
    pub fn read(&mut self, norm: Option<&str>) -> Result<Value> {
        let pending = self.pending.take();
        let Some(module) = norm else {
            for added in pending.into_iter().flat_map(|(added, bias)| [added].into_iter().chain(bias)) {
                self.residual = self.g.op("Add", &[&self.residual, &added]);
            }
            return Ok(self.residual.clone());
        };
        let (op, epsilon, parts): (_, _, &[_]) = match self.network.model.norm {
            Norm::RootMeanSquare { epsilon } => ("SimplifiedLayerNormalization", epsilon, &["weight"]),
            Norm::Layer { epsilon } => ("LayerNormalization", epsilon, &["weight", "bias"]),
        };
        let (added, bias) = pending.unzip();
        let mut inputs = Vec::from_iter([self.residual.clone()].into_iter().chain(added.clone()));
        for part in parts {
            inputs.push(self.weight(&format!("{module}.{part}"), 1.0)?);
        }
        inputs.extend(bias.flatten());
        let inputs = Vec::from_iter(inputs.iter().map(String::as_str));
        let epsilon = [Attribute::float("epsilon", epsilon * self.shrinking.powi(4))];
        if added.is_none() {
            return Ok(self.g.op_with(op, &inputs, epsilon));
        }
        let [normed, mean, deviation, sum] = self.g.runtime_op(&format!("Skip{op}"), &inputs, epsilon);
        self.g.decline(&mean);
        self.g.decline(&deviation);
        self.residual = sum;
        Ok(normed)
    }

    /// What a block reads of the residual stream.
    pub fn enter(&mut self, norm: &str) -> Result<Value> {
        self.read(self.network.model.norm_first.then_some(norm))
    }

    /// Adds a block's result to the residual stream.
    fn leave(&mut self, added: Value, bias: Option<Value>, norm: &str) -> Result<()> {
        self.pending = Some((added, bias));
        if !self.network.model.norm_first {
            self.residual = self.read(Some(norm))?;
        }
        Ok(())
    }

    /// Ends a block with what `multiply` makes of its last matrix. Its input has `shrunk` already.
    pub fn leave_through(
        &mut self,
        [matrix, norm]: [&str; 2],
        shrunk: f32,
        multiply: impl FnOnce(&mut Builder, &str) -> Value,
    ) -> Result<()> {
        let factor = self.shrinking.powi(2);
        let (weights, bias) = (self.weight(matrix, factor / shrunk)?, self.bias(matrix, factor)?);
        let product = multiply(&mut self.g, &weights);
        self.leave(product, bias, norm)
    }

    fn bias(&mut self, matrix: &str, factor: f32) -> Result<Option<Value>> {
        let bias = format!("{matrix}.bias");
        self.network.tensors.has(&bias).then(|| self.weight(&bias, factor)).transpose()
    }

    /// `x` times a stored matrix, plus its bias, all times `factor`.
    pub fn product(&mut self, x: &str, name: &str, factor: f32) -> Result<Value> {
        let matrix = self.weight(name, factor)?;
        let product = self.g.op("MatMul", &[x, &matrix]);
        Ok(match self.bias(name, factor)? {
            Some(bias) => self.g.op("Add", &[&product, &bias]),
            None => product,
        })
    }

    /// An SSRU block, from the states `before` each row's token. Returns those after it.
    pub fn recur(&mut self, unit: &Recurrence, before: &str) -> Result<Value> {
        let read = self.enter(&unit.norm)?;
        let both = self.product(&read, &unit.matrix(), 1.0)?;
        let [fresh, forget] = self.g.split(&both, 2);
        let (gate, difference) = (self.g.op("Sigmoid", &[&forget]), self.g.op("Sub", &[before, &fresh]));
        let kept = self.g.op("Mul", &[&gate, &difference]);
        let states = self.g.op("Add", &[&fresh, &kept]);
        let rectified = self.g.op("Relu", &[&states]);
        self.leave(rectified, None, &unit.norm)?;
        Ok(states)
    }

    pub fn feed_forward(&mut self, block: &FeedForward) -> Result<()> {
        let (read, shrinking) = (self.enter(&block.norm)?, self.shrinking);
        // A ReLU and a gate pass a factor on, so the wide values shrink too.
        let mut shrunk = if self.network.model.rectifies(block) { shrinking } else { 1.0 };
        let wide = self.product(&read, &block.up, shrunk)?;
        let mut wide = activate(&mut self.g, &wide, self.network.model.activation);
        if let Some(gate) = &block.gate {
            let gate = self.product(&read, gate, shrinking)?;
            (wide, shrunk) = (self.g.op("Mul", &[&wide, &gate]), shrinking);
        }
        self.leave_through([&block.down, &block.norm], shrunk, |g, matrix| g.op("MatMul", &[&wide, matrix]))
    }
}
