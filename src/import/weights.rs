//! The external data of the graphs, and int8 quantisation.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use ndarray::{Array2, Array5, ArrayView1, ArrayView2};

use crate::model::Tensors;
use crate::model::functions::{PANEL, TINY};
use crate::model::onnx::{Element, Entry, Tensor};
use crate::{Error, Result};

/// Tensors start on a page, so that ONNX Runtime can map them.
const ALIGNMENT: u64 = 4096;
const EXTERNAL: i32 = 1;

/// A file of named tensors. Graphs that name the same tensor share it.
pub struct WeightFile {
    name: &'static str,
    path: PathBuf,
    end: u64,
    pub tensors: Tensors,
}

impl WeightFile {
    pub fn create(folder: &Path, name: &'static str) -> Result<Self> {
        let path = folder.join(name);
        File::create(&path).map_err(|cause| Error::io("write", &path, cause))?;
        Ok(Self { name, path, end: 0, tensors: Tensors::default() })
    }

    /// It is not kept open, because on Windows ONNX Runtime cannot read a file that is open for writing.
    fn open(&self) -> std::io::Result<File> {
        File::options().write(true).open(&self.path)
    }

    /// Stores a tensor, unless one of this name is there.
    pub fn put<T: Element>(&mut self, name: &str, dims: &[usize], values: &[T]) -> Result<()> {
        if self.tensors.has(name) {
            return Ok(());
        }
        let bytes: &[u8] = bytemuck::cast_slice(values);
        let offset = self.end.next_multiple_of(ALIGNMENT);
        let written = self
            .open()
            .and_then(|mut file| file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(bytes)));
        written.map_err(|cause| Error::io("write", &self.path, cause))?;
        self.end = offset + bytes.len() as u64;
        let place = [
            Entry::new("location", self.name),
            Entry::new("offset", offset),
            Entry::new("length", bytes.len()),
        ];
        let tensor = Tensor {
            external_data: place.to_vec(),
            data_location: EXTERNAL,
            ..Tensor::inline::<T>(name, dims, &[])
        };
        self.tensors.insert(tensor);
        Ok(())
    }

    pub fn put_vector(&mut self, name: &str, values: &[f32]) -> Result<()> {
        self.put(name, &[values.len()], values)
    }

    pub fn put_matrix<T: Element>(&mut self, name: &str, matrix: ArrayView2<T>) -> Result<()> {
        let rows = matrix.as_standard_layout();
        self.put(name, matrix.shape(), rows.as_slice().expect("the layout is standard"))
    }

    pub fn sync(&self) -> Result<()> {
        self.open().and_then(|file| file.sync_all()).map_err(|cause| Error::io("write", &self.path, cause))
    }
}

fn in_steps(matrix: ArrayView2<f32>, step_of: impl Fn(ArrayView1<f32>) -> f32) -> (Array2<i8>, Vec<f32>) {
    let scales = Vec::from_iter(matrix.rows().into_iter().map(|row| step_of(row).max(TINY)));
    (
        Array2::from_shape_fn(matrix.dim(), |(row, column)| {
            (matrix[(row, column)] / scales[row]).round() as i8
        }),
        scales,
    )
}

/// Whole numbers with a scale for each row, for a table whose rows are looked up.
pub fn quantize_table(table: ArrayView2<f32>) -> (Array2<i8>, Vec<f32>) {
    in_steps(table, |row| row.fold(0.0, |most, value| value.abs().max(most)) / 127.0)
}

/// The same for a matrix `[outputs, depth]` that multiplies bytes.
///
/// AVX2 sums products of a byte and a weight in 16 bits, where plain int8 weights overflow. So the weights
/// of each sign in each group of four that share a sum add up to 128 at most, with 2 left for rounding.
pub fn quantize_matrix(matrix: ArrayView2<f32>) -> (Array2<i8>, Vec<f32>) {
    in_steps(matrix, |row| {
        let groups = (0..row.len())
            .step_by(PANEL)
            .flat_map(|at| [at, at + 2])
            .map(|at| [0, 1, 4, 5].map(|offset| row[at + offset]));
        let sums = groups.flat_map(|group| {
            [1.0, -1.0].map(|sign| group.iter().map(|weight| (sign * weight).max(0.0)).sum::<f32>())
        });
        sums.fold(0.0, f32::max) / 126.0
    })
}

/// Lays `[outputs, depth]` weights out as `Int8Product` reads them.
pub fn pack(steps: &Array2<i8>) -> ([usize; 5], Vec<i8>) {
    let shape = [steps.nrows().div_ceil(PANEL), steps.ncols() / PANEL, 2, PANEL, 4];
    let packed = Array5::from_shape_fn(shape, |(panel, block, half, column, nth)| {
        steps.get((panel * PANEL + column, block * PANEL + half * 4 + nth)).copied().unwrap_or(0)
    });
    (shape, packed.into_raw_vec_and_offset().0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_bytes_can_overflow_a_group_of_weights() {
        let mut random = fastrand::Rng::with_seed(2);
        let matrix =
            Array2::from_shape_fn((500, 16), |(row, _)| if row == 0 { 1.0 } else { random.f32() - 0.3 });
        let (_, packed) = pack(&quantize_matrix(matrix.view()).0);
        for block in packed.chunks(64) {
            for lane in 0..16 {
                let group = [0, 1, 32, 33].map(|offset| i32::from(block[2 * lane + offset]));
                assert!([1, -1].iter().all(|sign| {
                    group.iter().map(|weight| (sign * weight).max(0) * 255).sum::<i32>() <= 32_767
                }));
            }
        }
    }
}
