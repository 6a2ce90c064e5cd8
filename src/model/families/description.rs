//! What the graph builder needs to know of a model.

use ndarray::Array2;

use crate::Result;
use crate::error::{ensure, error};
use crate::model::Dimensions;
use crate::subwords::Token;

/// An encoder-decoder Transformer. Its parts go by their module names in the checkpoint.
pub struct Description {
    pub dimensions: Dimensions,
    pub norm: Norm,
    /// Whether a block normalises its input. Otherwise it normalises its sum with the residual.
    pub norm_first: bool,
    /// Whether the projections within the layers have biases.
    pub biases: bool,
    pub activation: Activation,
    /// Whether so few values pass a ReLU that it pays to read only their weights.
    pub is_sparse: bool,
    /// Multiplies the queries.
    pub attention_scale: f32,
    pub embedding_scale: f32,
    pub output: Table,
    /// A `[1, vocabulary]` tensor that is added to the logits, if the checkpoint has it.
    pub output_bias: Option<&'static str>,
    /// Multiplies the decoder's last state before the output layer.
    pub output_scale: f32,
    pub encoder: Stack,
    pub decoder: Stack,
}

impl Description {
    /// Whether a feed-forward block's activation is a plain ReLU.
    pub fn rectifies(&self, block: &FeedForward) -> bool {
        self.activation == Activation::Relu && block.gate.is_none()
    }

    /// Whether the decoder carries a state from token to token, and keeps no keys and values of its own.
    pub fn is_recurrent(&self) -> bool {
        self.decoder.layers.iter().any(|layer| layer.recurrence.is_some())
    }

    pub fn cross_attentions(&self) -> impl Iterator<Item = &Attention> {
        self.decoder.layers.iter().filter_map(|layer| layer.cross_attention.as_ref())
    }
}

/// The modules that may hold a `[vocabulary, width]` table. A checkpoint keeps a tied one under any of them.
pub type Table = &'static [&'static str];

#[derive(Clone, Copy)]
pub enum Norm {
    RootMeanSquare { epsilon: f32 },
    Layer { epsilon: f32 },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Activation {
    Relu,
    Gelu,
    /// GELU approximated by tanh.
    GeluNew,
    Swish,
}

impl Activation {
    pub(super) fn named(name: &str) -> Result<Self> {
        match name {
            "relu" => Ok(Self::Relu),
            "gelu" => Ok(Self::Gelu),
            "gelu_new" | "gelu_pytorch_tanh" => Ok(Self::GeluNew),
            "swish" | "silu" => Ok(Self::Swish),
            other => Err(error!(Unsupported, "the activation `{other}` is not supported")),
        }
    }
}

pub struct Stack {
    pub embedding: Table,
    pub positions: Positions,
    pub embedding_norm: Option<String>,
    pub layers: Vec<Layer>,
    /// A module that one more layer would have.
    pub beyond: String,
    pub final_norm: Option<String>,
}

pub enum Positions {
    Relative(RelativePositions),
    /// A table whose first `offset` rows are not used.
    Learned {
        table: String,
        offset: usize,
    },
    /// Sines and then cosines, of wavelengths that grow to 10000 * 2 pi in `steps` steps.
    Sinusoidal {
        offset: usize,
        steps: usize,
        /// The token that stands first, if the model reads zeros there. The table's first row takes it away again.
        unread: Option<Token>,
    },
}

impl Positions {
    /// The name of its stored table.
    pub fn table(&self) -> String {
        match self {
            Self::Relative(relative) => format!("{}.weight", relative.table),
            Self::Learned { table, .. } => table.clone(),
            Self::Sinusoidal { unread: None, .. } => "sinusoids".to_owned(),
            Self::Sinusoidal { unread: Some(_), .. } => "sinusoids.from_zeros".to_owned(),
        }
    }
}

pub fn sinusoids(size: Dimensions, offset: usize, steps: usize) -> Array2<f32> {
    let half = size.width / 2;
    Array2::from_shape_fn((size.positions, size.width), |(position, column)| {
        let angle = (position + offset) as f64 / 1e4_f64.powf((column % half.max(1)) as f64 / steps as f64);
        (if column < half { angle.sin() } else { angle.cos() }) as f32
    })
}

/// T5's learned attention bias for each bucket of distances.
pub struct RelativePositions {
    pub table: String,
    pub buckets: usize,
    /// The bucket of each distance from query to key, from `-n` to `n`. Greater distances share the ends.
    pub bucket_by_distance: Vec<usize>,
}

/// Its blocks, in their order. It has one of the first two.
pub struct Layer {
    pub attention: Option<Attention>,
    pub recurrence: Option<Recurrence>,
    pub cross_attention: Option<Attention>,
    pub feed_forward: FeedForward,
}

pub struct Attention {
    pub norm: String,
    pub query: String,
    pub key: String,
    pub value: String,
    pub output: String,
}

impl Attention {
    /// The stored matrix that gives the queries, keys and values side by side.
    pub fn own_matrix(&self) -> String {
        format!("{}+{}", self.query, self.source_matrix())
    }

    /// The stored matrix that gives the keys beside the values.
    pub fn source_matrix(&self) -> String {
        format!("{}+{}", self.key, self.value)
    }
}

/// An SSRU: the state is `g c + (1 - g) input(x)` with `g = sigmoid(forget(x))`, and the result its ReLU.
pub struct Recurrence {
    pub norm: String,
    /// It has no bias.
    pub input: String,
    pub forget: String,
}

impl Recurrence {
    /// The stored matrix that gives both projections side by side.
    pub fn matrix(&self) -> String {
        format!("{}+{}", self.input, self.forget)
    }
}

pub struct FeedForward {
    pub norm: String,
    pub up: String,
    /// A second projection that multiplies the activated first.
    pub gate: Option<String>,
    pub down: String,
    pub width: usize,
}

/// A count in a configuration that sizes a loop or a table before any tensor has confirmed it.
pub(super) fn bounded(count: usize) -> Result<usize> {
    ensure!(
        (1..=1 << 12).contains(&count),
        InvalidData,
        "the sizes in the model's configuration are impossible"
    );
    Ok(count)
}
