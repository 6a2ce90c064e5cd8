//! Keys and values on the host.

use ndarray::{ArrayView, s};
use ort::{Error, Result};

use crate::model::Dimensions;

/// A row for each cell, which the graphs read and write as `[batch, heads, length, width]`.
pub struct Store {
    pub input: String,
    pub output: String,
    pub heads: usize,
    pub width: usize,
    pub values: Vec<f32>,
}

impl Store {
    pub fn new(input: &str, output: &str, heads: usize, width: usize) -> Self {
        Self { input: input.to_owned(), output: output.to_owned(), heads, width, values: Vec::new() }
    }

    /// Each layer's keys and values of a stack.
    pub fn layers(size: Dimensions, stack: &str) -> impl Iterator<Item = Self> {
        let names = (0..size.decoder_layers)
            .flat_map(move |layer| ["key", "value"].map(|part| format!("{layer}.{stack}.{part}")));
        names.map(move |name| {
            Self::new(
                &format!("past_key_values.{name}"),
                &format!("present.{name}"),
                size.heads,
                size.head_width,
            )
        })
    }

    /// Keeps the positions from `first` on of each sequence in its cells.
    pub fn write(&mut self, tensor: &[f32], length: usize, first: usize, cells: &[&[i32]]) -> Result<()> {
        let tensor = shaped(&self.output, tensor, [cells.len(), self.heads, length, self.width])?;
        let stride = self.heads * self.width;
        for (sequence, cells) in tensor.outer_iter().zip(cells) {
            for (position, &cell) in (first..).zip(*cells) {
                let start = cell as usize * stride;
                self.values.resize(self.values.len().max(start + stride), 0.0);
                let own = sequence.slice(s![.., position, ..]);
                self.values[start..].iter_mut().zip(own).for_each(|(kept, value)| *kept = *value);
            }
        }
        Ok(())
    }

    pub fn gather(&self, length: usize, cells: &[&[i32]]) -> Vec<f32> {
        let mut tensor = Vec::with_capacity(cells.len() * self.heads * length * self.width);
        for (cells, head) in cells.iter().flat_map(|cells| (0..self.heads).map(move |head| (cells, head))) {
            for &cell in *cells {
                tensor.extend(&self.values[(cell as usize * self.heads + head) * self.width..][..self.width]);
            }
            tensor.resize(tensor.len() + (length - cells.len()) * self.width, 0.0);
        }
        tensor
    }
}

pub fn shaped<'a>(
    name: &str,
    values: &'a [f32],
    shape: [usize; 4],
) -> Result<ArrayView<'a, f32, ndarray::Ix4>> {
    let view = ArrayView::from_shape(shape, values).ok().filter(|view| view.len() == values.len());
    view.ok_or_else(|| {
        Error::new(format!(
            "`{name}` has {} values, but config.json and the inputs imply {shape:?}",
            values.len()
        ))
    })
}
