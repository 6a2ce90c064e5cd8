//! Features wait in a temporary file, so that they are computed once and memory stays bounded.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};

use half::f16;
use half::slice::HalfFloatSliceExt;
use ndarray::Array2;

use super::loss::Example;
use crate::model::eam::Side;

/// One sentence pair, with what both EAMs are trained on.
pub struct Features {
    pub encoded: Array2<f32>,
    pub output_states: Array2<f32>,
    pub input_states: Array2<f32>,
    pub labels: Array2<f32>,
}

impl Features {
    pub fn example(&self, side: Side) -> Example<'_> {
        let states = if side == Side::Input { &self.input_states } else { &self.output_states };
        Example { encoded: self.encoded.view(), states: states.view(), labels: self.labels.view() }
    }
}

pub struct Spool {
    file: File,
    pub len: usize,
}

impl Spool {
    pub fn new() -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile()?, len: 0 })
    }

    pub fn push(&mut self, features: &Features) -> io::Result<()> {
        for matrix in [&features.encoded, &features.output_states, &features.input_states, &features.labels] {
            let halves = Vec::from_iter(matrix.iter().map(|&value| f16::from_f32(value)));
            self.file.write_all(bytemuck::cast_slice(matrix.shape()))?;
            self.file.write_all(bytemuck::cast_slice(&halves))?;
        }
        self.len += 1;
        Ok(())
    }

    /// Reads all from the start.
    pub fn read(&mut self) -> io::Result<impl Iterator<Item = io::Result<Features>>> {
        self.file.rewind()?;
        let mut reader = BufReader::new(&self.file);
        let mut matrix = move || {
            let mut shape = [0_usize; 2];
            reader.read_exact(bytemuck::cast_slice_mut(&mut shape))?;
            let mut halves = vec![f16::ZERO; shape[0] * shape[1]];
            reader.read_exact(bytemuck::cast_slice_mut(&mut halves))?;
            Array2::from_shape_vec(shape, halves.to_f32_vec()).map_err(io::Error::other)
        };
        Ok((0..self.len).map(move |_| {
            Ok(Features {
                encoded: matrix()?,
                output_states: matrix()?,
                input_states: matrix()?,
                labels: matrix()?,
            })
        }))
    }
}
