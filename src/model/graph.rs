//! A builder for ONNX graphs and functions.

use half::f16;

use super::onnx::{self, Attribute, DataType, Element, FUNCTION_DOMAIN, RUNTIME_DOMAIN};

/// The newest operator set for which every operator that we use has long had a CUDA kernel.
const OPSET: i64 = 18;
const IR_VERSION: i64 = 8;

/// The name of a value in a graph.
pub type Value = String;

#[derive(Default)]
pub struct Builder {
    graph: onnx::Graph,
    in_f16: bool,
}

impl Builder {
    /// A graph whose activations are of this type.
    pub fn computing_in(float: DataType) -> Self {
        Self { in_f16: float == DataType::F16, ..Self::default() }
    }

    pub fn float_type(&self) -> DataType {
        if self.in_f16 { DataType::F16 } else { DataType::F32 }
    }

    /// A constant of the activations' type.
    pub fn floats(&mut self, dims: &[usize], values: &[f32]) -> Value {
        if self.in_f16 {
            return self.constant(dims, &Vec::from_iter(values.iter().copied().map(f16::from_f32)));
        }
        self.constant(dims, values)
    }

    /// Declares an input. A shape is sizes and names between commas, such as `rows, 512`.
    pub fn input(&mut self, name: &str, kind: DataType, shape: &str) -> Value {
        self.graph.input.push(value_info(name, kind, shape));
        name.to_owned()
    }

    /// Makes `value` an output. From here on it goes by `name`, which is returned.
    pub fn output(&mut self, value: &str, name: &str, kind: DataType, shape: &str) -> Value {
        for node in &mut self.graph.node {
            for used in node.input.iter_mut().chain(&mut node.output).filter(|used| *used == value) {
                name.clone_into(used);
            }
        }
        self.graph.output.push(value_info(name, kind, shape));
        name.to_owned()
    }

    pub fn weight(&mut self, tensor: onnx::Tensor) -> Value {
        let name = tensor.name.clone();
        if !self.graph.initializer.iter().any(|known| known.name == name) {
            self.graph.initializer.push(tensor);
        }
        name
    }

    pub fn scalar<T: Element>(&mut self, value: T) -> Value {
        self.constant(&[], &[value])
    }

    pub fn list(&mut self, values: &[i64]) -> Value {
        self.constant(&[values.len()], values)
    }

    pub fn constant<T: Element>(&mut self, dims: &[usize], values: &[T]) -> Value {
        self.op_with("Constant", &[], [Attribute::tensor("value", onnx::Tensor::inline("", dims, values))])
    }

    pub fn op(&mut self, op: &str, inputs: &[&str]) -> Value {
        self.op_with(op, inputs, [])
    }

    pub fn op_with(&mut self, op: &str, inputs: &[&str], attributes: impl Into<Vec<Attribute>>) -> Value {
        let [output] = self.node("", op, inputs, attributes.into());
        output
    }

    /// An operator with several outputs that works along the last axis.
    pub fn op_along_last<const N: usize>(&mut self, op: &str, inputs: &[&str]) -> [Value; N] {
        self.node("", op, inputs, vec![Attribute::int("axis", -1)])
    }

    /// Equal parts along an axis.
    pub fn split<const N: usize>(&mut self, value: &str, axis: i64) -> [Value; N] {
        self.node(
            "",
            "Split",
            &[value],
            vec![Attribute::int("axis", axis), Attribute::int("num_outputs", N as i64)],
        )
    }

    /// Calls one of the functions in [`super::functions`].
    pub fn call<const N: usize>(&mut self, function: &str, inputs: &[&str]) -> [Value; N] {
        self.node(FUNCTION_DOMAIN, function, inputs, Vec::new())
    }

    /// One of ONNX Runtime's own operators.
    pub fn runtime_op<const N: usize>(
        &mut self,
        op: &str,
        inputs: &[&str],
        attributes: impl Into<Vec<Attribute>>,
    ) -> [Value; N] {
        self.node(RUNTIME_DOMAIN, op, inputs, attributes.into())
    }

    /// Declines an optional output of the last node.
    pub fn decline(&mut self, output: &str) {
        let outputs = self.graph.node.last_mut().into_iter().flat_map(|node| &mut node.output);
        outputs.filter(|name| *name == output).for_each(String::clear);
    }

    /// An operator whose last input is a constant list of axes or sizes.
    pub fn op_listed(&mut self, op: &str, input: &str, list: &[i64]) -> Value {
        let list = self.list(list);
        self.op(op, &[input, &list])
    }

    /// An operator whose last input is a constant scalar.
    pub fn op_scalar<T: Element>(&mut self, op: &str, input: &str, scalar: T) -> Value {
        let scalar = self.scalar(scalar);
        self.op(op, &[input, &scalar])
    }

    pub fn scaled(&mut self, value: &str, factor: f32) -> Value {
        if factor == 1.0 { value.to_owned() } else { self.op_float("Mul", value, factor) }
    }

    /// An operator whose last input is a constant scalar of the activations' type.
    pub fn op_float(&mut self, op: &str, input: &str, scalar: f32) -> Value {
        let scalar = self.floats(&[], &[scalar]);
        self.op(op, &[input, &scalar])
    }

    pub fn cast(&mut self, value: &str, to: DataType) -> Value {
        self.op_with("Cast", &[value], [Attribute::int("to", to as i64)])
    }

    pub fn transpose(&mut self, value: &str, order: &[i64]) -> Value {
        self.op_with("Transpose", &[value], [Attribute::ints("perm", order)])
    }

    /// Columns `start..end` of a matrix.
    pub fn columns(&mut self, matrix: &str, start: usize, end: usize) -> Value {
        let [start, end, axis] = [start, end, 1].map(|bound| self.list(&[bound as i64]));
        self.op("Slice", &[matrix, &start, &end, &axis])
    }

    fn node<const N: usize>(
        &mut self,
        domain: &str,
        op: &str,
        inputs: &[&str],
        attribute: Vec<Attribute>,
    ) -> [Value; N] {
        let outputs = std::array::from_fn(|nth| format!("{op}_{}_{nth}", self.graph.node.len()));
        self.graph.node.push(onnx::Node {
            input: inputs.iter().map(|&input| input.to_owned()).collect(),
            output: outputs.to_vec(),
            op_type: op.to_owned(),
            attribute,
            domain: domain.to_owned(),
        });
        outputs
    }

    /// The finished graph, with those of `functions` that it needs. A function comes after those that it calls.
    pub fn into_model(self, name: &str, offered: Vec<onnx::Function>) -> onnx::Model {
        let mut functions = Vec::<onnx::Function>::new();
        for function in offered.into_iter().rev() {
            let mut callers = self.graph.node.iter().chain(functions.iter().flat_map(|caller| &caller.node));
            if callers.any(|node| node.op_type == function.name) {
                functions.insert(0, function);
            }
        }
        onnx::Model {
            ir_version: IR_VERSION,
            producer_name: "termweave".to_owned(),
            graph: onnx::Graph { name: name.to_owned(), ..self.graph },
            opset_import: operator_sets(),
            metadata_props: Vec::new(),
            functions,
        }
    }

    pub fn function<const I: usize, const O: usize>(
        name: &str,
        inputs: [&str; I],
        body: impl FnOnce(&mut Self, [&str; I]) -> [Value; O],
    ) -> onnx::Function {
        let mut builder = Self::default();
        let output = body(&mut builder, inputs).to_vec();
        onnx::Function {
            name: name.to_owned(),
            input: inputs.map(str::to_owned).to_vec(),
            output,
            node: builder.graph.node,
            opset_import: operator_sets(),
            domain: FUNCTION_DOMAIN.to_owned(),
        }
    }
}

fn operator_sets() -> Vec<onnx::OperatorSet> {
    [("", OPSET), (FUNCTION_DOMAIN, 1), (RUNTIME_DOMAIN, 1)]
        .map(|(domain, version)| onnx::OperatorSet { domain: domain.to_owned(), version })
        .to_vec()
}

fn value_info(name: &str, kind: DataType, shape: &str) -> onnx::ValueInfo {
    let dim = shape.split(',').map(str::trim).map(|size| {
        let dim_value = size.parse().ok();
        onnx::Dimension { dim_value, dim_param: dim_value.is_none().then(|| size.to_owned()) }
    });
    let tensor_type =
        onnx::TensorType { elem_type: kind as i32, shape: Some(onnx::Shape { dim: dim.collect() }) };
    onnx::ValueInfo { name: name.to_owned(), kind: onnx::Type { tensor_type } }
}
