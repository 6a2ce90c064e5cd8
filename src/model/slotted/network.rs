//! A Transformer with its weights, in the form in which the GPU's graphs read them.

use super::columns::Columns;
use crate::Result;
use crate::error::ensure;
use crate::model::families::{Description, Positions, Stack};
use crate::model::onnx::DataType;
use crate::model::{Tensors, WeightMap};

/// The bias of what must not be seen or chosen. It fits f16, also with a score added.
pub const MASKED: f32 = -30_000.0;

/// The output layer's input gets so many ones, through which the product adds the bias. Tensor cores want eights.
pub const ONES: usize = 8;

/// The logit of a column without a token. CUDA's `MaxPool` starts from a group's first value less one, which in f16
/// is another number only above -2048.
const NO_TOKEN: f32 = -1000.0;

pub struct Network {
    pub model: Description,
    pub tensors: Tensors,
    pub stored: WeightMap,
    /// The type that it computes in.
    pub float: DataType,
    pub columns: Columns,
    pub encoder_bias: PositionBias,
    pub decoder_bias: PositionBias,
}

impl Network {
    pub fn new(model: Description, tensors: Tensors, stored: WeightMap, float: DataType) -> Result<Self> {
        let joins = stored.values::<f32>(tensors.get("joins")?)?;
        ensure!(
            joins.len() == model.dimensions.vocabulary,
            InvalidData,
            "`joins` does not fit the vocabulary"
        );
        Ok(Self {
            columns: Columns::new(&Vec::from_iter(joins.iter().map(|&joins| joins != 0.0))),
            encoder_bias: PositionBias::new(&model.encoder, &tensors, &stored)?,
            decoder_bias: PositionBias::new(&model.decoder, &tensors, &stored)?,
            model,
            tensors,
            stored,
            float,
        })
    }

    pub fn values(&self, name: &str) -> Result<&[f32]> {
        self.stored.values(self.tensors.get(name)?)
    }

    /// `[width + ONES, columns]`, with the bias in the first row after the weights.
    pub fn output_matrix(&self) -> Result<Vec<f32>> {
        let (name, size) = (self.tensors.matrix_of(self.model.output), self.model.dimensions);
        let (weights, bias) = (self.values(&name)?, format!("{name}.bias"));
        let bias = self.tensors.has(&bias).then(|| self.values(&bias)).transpose()?;
        ensure!(
            weights.len() == size.width * size.vocabulary
                && bias.is_none_or(|bias| bias.len() == size.vocabulary),
            InvalidData,
            "`{name}` does not fit the vocabulary"
        );
        let tokens =
            || (0..self.columns.len()).map(|column| self.columns.token(column).map(|token| token as usize));
        let mut matrix = Vec::with_capacity((size.width + ONES) * self.columns.len());
        for row in weights.chunks(size.vocabulary) {
            matrix.extend(
                tokens().map(|token| token.map_or(0.0, |token| row[token] * self.model.output_scale)),
            );
        }
        let bias_of = |token: usize| bias.map_or(0.0, |bias| bias[token].max(NO_TOKEN));
        matrix.extend(tokens().map(|token| token.map_or(NO_TOKEN, bias_of)));
        matrix.resize((size.width + ONES) * self.columns.len(), 0.0);
        Ok(matrix)
    }
}

/// The bias of self-attention, as a table with so few rows that a byte names one.
pub struct PositionBias {
    /// A value for each head, or one for all. The first row masks.
    pub table: Vec<f32>,
    pub width: usize,
    /// From the greatest distance back to the greatest ahead.
    row_by_distance: Vec<u8>,
}

impl PositionBias {
    pub const MASKING_ROW: u8 = 0;

    fn new(stack: &Stack, tensors: &Tensors, stored: &WeightMap) -> Result<Self> {
        let Positions::Relative(relative) = &stack.positions else {
            return Ok(Self { table: vec![MASKED, 0.0], width: 1, row_by_distance: vec![1] });
        };
        ensure!(
            relative.buckets < 256,
            Unsupported,
            "the GPU's graphs have at most 255 buckets of distances"
        );
        let by_distance = stored.matrix(tensors.get(&stack.positions.table())?)?;
        let width = by_distance.ncols();
        let mut table = vec![MASKED; (1 + relative.buckets) * width];
        for (values, bucket) in by_distance.rows().into_iter().zip(&relative.bucket_by_distance) {
            table[(1 + bucket) * width..].iter_mut().zip(values).for_each(|(to, from)| *to = *from);
        }
        let row_by_distance = relative.bucket_by_distance.iter().map(|&bucket| 1 + bucket as u8).collect();
        Ok(Self { table, width, row_by_distance })
    }

    /// The row for a key that stands `distance` positions after its query.
    pub fn row(&self, distance: i32) -> u8 {
        let reach = self.row_by_distance.len() as i32 / 2;
        self.row_by_distance[(distance.clamp(-reach, reach) + reach) as usize]
    }
}
