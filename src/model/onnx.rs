//! The messages of `onnx.proto` that termweave writes and reads, with their field numbers.

use prost::Message;

/// The domain of the functions that our graphs define in standard operators.
pub const FUNCTION_DOMAIN: &str = "org.termweave";

/// The domain of ONNX Runtime's own operators.
pub const RUNTIME_DOMAIN: &str = "com.microsoft";

/// `TensorProto.DataType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataType {
    /// For a kernel that takes several types.
    Any = 0,
    F32 = 1,
    U8 = 2,
    I8 = 3,
    I16 = 5,
    I32 = 6,
    I64 = 7,
    F16 = 10,
}

impl DataType {
    /// The bytes of one element.
    pub fn size(self) -> usize {
        match self {
            Self::Any | Self::U8 | Self::I8 => 1,
            Self::I16 | Self::F16 => 2,
            Self::F32 | Self::I32 => 4,
            Self::I64 => 8,
        }
    }
}

/// A Rust type that a tensor can hold.
pub trait Element: bytemuck::Pod {
    const TYPE: DataType;
}

macro_rules! elements {
    ($($rust:ty => $onnx:ident),+) => {
        $(impl Element for $rust { const TYPE: DataType = DataType::$onnx; })+
    };
}
elements!(f32 => F32, u8 => U8, i8 => I8, i16 => I16, i32 => I32, i64 => I64, half::f16 => F16);

#[derive(Clone, PartialEq, Message)]
pub struct Model {
    #[prost(int64, tag = "1")]
    pub ir_version: i64,
    #[prost(string, tag = "2")]
    pub producer_name: String,
    #[prost(message, required, tag = "7")]
    pub graph: Graph,
    #[prost(message, repeated, tag = "8")]
    pub opset_import: Vec<OperatorSet>,
    #[prost(message, repeated, tag = "14")]
    pub metadata_props: Vec<Entry>,
    #[prost(message, repeated, tag = "25")]
    pub functions: Vec<Function>,
}

#[derive(Clone, PartialEq, Message)]
pub struct OperatorSet {
    #[prost(string, required, tag = "1")]
    pub domain: String,
    #[prost(int64, tag = "2")]
    pub version: i64,
}

#[derive(Clone, PartialEq, Message)]
pub struct Entry {
    #[prost(string, tag = "1")]
    pub key: String,
    #[prost(string, tag = "2")]
    pub value: String,
}

#[derive(Clone, PartialEq, Message)]
pub struct Graph {
    #[prost(message, repeated, tag = "1")]
    pub node: Vec<Node>,
    #[prost(string, tag = "2")]
    pub name: String,
    #[prost(message, repeated, tag = "5")]
    pub initializer: Vec<Tensor>,
    #[prost(message, repeated, tag = "11")]
    pub input: Vec<ValueInfo>,
    #[prost(message, repeated, tag = "12")]
    pub output: Vec<ValueInfo>,
    #[prost(message, repeated, tag = "13")]
    pub value_info: Vec<ValueInfo>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Function {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(string, repeated, tag = "4")]
    pub input: Vec<String>,
    #[prost(string, repeated, tag = "5")]
    pub output: Vec<String>,
    #[prost(message, repeated, tag = "7")]
    pub node: Vec<Node>,
    #[prost(message, repeated, tag = "9")]
    pub opset_import: Vec<OperatorSet>,
    #[prost(string, tag = "10")]
    pub domain: String,
}

#[derive(Clone, PartialEq, Message)]
pub struct Node {
    #[prost(string, repeated, tag = "1")]
    pub input: Vec<String>,
    #[prost(string, repeated, tag = "2")]
    pub output: Vec<String>,
    #[prost(string, tag = "4")]
    pub op_type: String,
    #[prost(message, repeated, tag = "5")]
    pub attribute: Vec<Attribute>,
    #[prost(string, tag = "7")]
    pub domain: String,
}

#[derive(Clone, PartialEq, Message)]
pub struct Attribute {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(float, optional, tag = "2")]
    pub f: Option<f32>,
    #[prost(int64, optional, tag = "3")]
    pub i: Option<i64>,
    #[prost(message, optional, tag = "5")]
    pub t: Option<Tensor>,
    #[prost(int64, repeated, packed = "false", tag = "8")]
    pub ints: Vec<i64>,
    #[prost(int32, tag = "20")]
    pub kind: i32,
}

#[derive(Clone, PartialEq, Message)]
pub struct Tensor {
    #[prost(int64, repeated, packed = "false", tag = "1")]
    pub dims: Vec<i64>,
    #[prost(int32, tag = "2")]
    pub data_type: i32,
    #[prost(string, tag = "8")]
    pub name: String,
    #[prost(bytes = "vec", tag = "9")]
    pub raw_data: Vec<u8>,
    #[prost(message, repeated, tag = "13")]
    pub external_data: Vec<Entry>,
    #[prost(int32, tag = "14")]
    pub data_location: i32,
}

#[derive(Clone, PartialEq, Message)]
pub struct ValueInfo {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(message, required, tag = "2")]
    pub kind: Type,
}

#[derive(Clone, PartialEq, Message)]
pub struct Type {
    #[prost(message, required, tag = "1")]
    pub tensor_type: TensorType,
}

#[derive(Clone, PartialEq, Message)]
pub struct TensorType {
    #[prost(int32, tag = "1")]
    pub elem_type: i32,
    #[prost(message, optional, tag = "2")]
    pub shape: Option<Shape>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Shape {
    #[prost(message, repeated, tag = "1")]
    pub dim: Vec<Dimension>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Dimension {
    #[prost(int64, optional, tag = "1")]
    pub dim_value: Option<i64>,
    #[prost(string, optional, tag = "2")]
    pub dim_param: Option<String>,
}

impl ValueInfo {
    pub fn of_any_shape(name: &str, kind: DataType) -> Self {
        Self {
            name: name.to_owned(),
            kind: Type { tensor_type: TensorType { elem_type: kind as i32, shape: None } },
        }
    }
}

impl Entry {
    pub fn new(key: &str, value: impl ToString) -> Self {
        Self { key: key.to_owned(), value: value.to_string() }
    }
}

impl Attribute {
    pub fn float(name: &str, value: f32) -> Self {
        Self { name: name.to_owned(), f: Some(value), kind: 1, ..Self::default() }
    }

    pub fn int(name: &str, value: i64) -> Self {
        Self { name: name.to_owned(), i: Some(value), kind: 2, ..Self::default() }
    }

    pub fn tensor(name: &str, value: Tensor) -> Self {
        Self { name: name.to_owned(), t: Some(value), kind: 4, ..Self::default() }
    }

    pub fn ints(name: &str, values: &[i64]) -> Self {
        Self { name: name.to_owned(), ints: values.to_vec(), kind: 7, ..Self::default() }
    }
}

impl Tensor {
    pub fn shape(&self) -> Vec<usize> {
        self.dims.iter().map(|&size| size as usize).collect()
    }

    /// Its bytes in the file of external data.
    pub fn external_range(&self) -> Option<std::ops::Range<usize>> {
        let number =
            |key| self.external_data.iter().find(|entry| entry.key == key)?.value.parse::<usize>().ok();
        Some(number("offset")?..number("offset")?.checked_add(number("length")?)?)
    }

    /// A tensor whose values are in a file, from `offset` on.
    pub fn external<T: Element>(name: &str, dims: &[usize], file: &str, offset: usize) -> Self {
        const EXTERNAL: i32 = 1;
        let length = dims.iter().product::<usize>() * size_of::<T>();
        let place =
            [Entry::new("location", file), Entry::new("offset", offset), Entry::new("length", length)];
        Self { external_data: place.to_vec(), data_location: EXTERNAL, ..Self::inline::<T>(name, dims, &[]) }
    }

    /// A tensor whose values are stored in the graph.
    pub fn inline<T: Element>(name: &str, dims: &[usize], values: &[T]) -> Self {
        Self {
            dims: dims.iter().map(|&dim| dim as i64).collect(),
            data_type: T::TYPE as i32,
            name: name.to_owned(),
            raw_data: bytemuck::cast_slice(values).to_vec(),
            ..Self::default()
        }
    }
}

impl Model {
    /// Replaces each call of a function with its body.
    pub fn inline(&mut self, name: &str) {
        let Some(function) = self.functions.extract_if(.., |function| function.name == name).next() else {
            return;
        };
        let expand = |call: Node| {
            if call.op_type != name {
                return vec![call];
            }
            let outer =
                || function.input.iter().zip(&call.input).chain(function.output.iter().zip(&call.output));
            let rename = |own: &String| match outer().find(|(inner, _)| *inner == own) {
                Some((_, outer)) => outer.clone(),
                None => format!("{}.{own}", call.output[0]),
            };
            let renamed = |names: &[String]| names.iter().map(rename).collect();
            function
                .node
                .iter()
                .map(|node| Node {
                    input: renamed(&node.input),
                    output: renamed(&node.output),
                    ..node.clone()
                })
                .collect()
        };
        self.graph.node = self.graph.node.drain(..).flat_map(expand).collect();
    }

    /// The part of the graph that computes `outputs`. The outputs named in `given` become inputs.
    ///
    /// ONNX Runtime runs every node whatever is fetched, so each kind of pass gets its own part.
    pub fn part(&self, given: &[&str], outputs: &[impl AsRef<str>]) -> Self {
        let is_output = |value: &&ValueInfo| outputs.iter().any(|name| name.as_ref() == value.name);
        let mut needed: rustc_hash::FxHashSet<&str> = outputs.iter().map(AsRef::as_ref).collect();
        let mut node = Vec::new();
        for candidate in self.graph.node.iter().rev() {
            if candidate.output.iter().any(|name| needed.contains(&**name) && !given.contains(&&**name)) {
                needed.extend(candidate.input.iter().map(String::as_str));
                node.push(candidate.clone());
            }
        }
        node.reverse();
        let Graph { name, initializer, input, output, .. } = &self.graph;
        let inputs = input.iter().chain(output.iter().filter(|value| given.contains(&&*value.name)));
        let graph = Graph {
            node,
            name: name.clone(),
            initializer: initializer
                .iter()
                .filter(|tensor| needed.contains(&*tensor.name))
                .cloned()
                .collect(),
            input: inputs.filter(|value| needed.contains(&*value.name)).cloned().collect(),
            output: output.iter().filter(is_output).cloned().collect(),
            value_info: Vec::new(),
        };
        Self { graph, ..self.clone() }
    }
}
