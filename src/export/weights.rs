//! The external data of the graphs, and int8 quantisation.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use ndarray::{Array2, ArrayView2};
use rustc_hash::FxHashMap;

use crate::error::error;
use crate::model::functions::TINY;
use crate::model::onnx::{Element, Entry, Tensor};
use crate::model::{self, Folder};
use crate::{Error, Precision, Result};

/// AVX2 adds two products of a byte and a weight in 16 bits, which weights beyond 63 overflow.
pub const MATMUL_LIMIT: f32 = 63.0;
/// For weights that are converted to f32 before use.
pub const LOOKUP_LIMIT: f32 = 127.0;
/// Tensors start on a page, so that ONNX Runtime can map them.
const ALIGNMENT: u64 = 4096;
const EXTERNAL: i32 = 1;

/// A file of named tensors. Graphs that name the same tensor share it.
pub struct WeightFile {
    name: &'static str,
    path: PathBuf,
    file: File,
    end: u64,
    stored: FxHashMap<String, Tensor>,
}

impl WeightFile {
    pub fn create(folder: &Path, name: &'static str) -> Result<Self> {
        let path = folder.join(name);
        let file = File::create(&path).map_err(|cause| Error::io("write", &path, cause))?;
        Ok(Self { name, path, file, end: 0, stored: FxHashMap::default() })
    }

    pub fn get(&self, name: &str) -> Option<Tensor> {
        self.stored.get(name).cloned()
    }

    pub fn put<T: Element>(&mut self, name: &str, dims: &[usize], values: &[T]) -> Result<Tensor> {
        if let Some(tensor) = self.get(name) {
            return Ok(tensor);
        }
        let bytes: &[u8] = bytemuck::cast_slice(values);
        let offset = self.end.next_multiple_of(ALIGNMENT);
        let written = self.file.seek(SeekFrom::Start(offset)).and_then(|_| self.file.write_all(bytes));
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
        self.stored.insert(name.to_owned(), tensor.clone());
        Ok(tensor)
    }

    pub fn put_matrix<T: Element>(&mut self, name: &str, matrix: ArrayView2<T>) -> Result<Tensor> {
        let rows = matrix.as_standard_layout();
        self.put(name, matrix.shape(), rows.as_slice().expect("the layout is standard"))
    }

    pub fn sync(&self) -> Result<()> {
        self.file.sync_all().map_err(|cause| Error::io("write", &self.path, cause))
    }
}

/// Whole numbers up to `limit`, with a scale for each row.
pub fn quantize_rows(matrix: ArrayView2<f32>, limit: f32) -> (Array2<i8>, Vec<f32>) {
    let largest = matrix.rows().into_iter().map(|row| row.fold(TINY, |most, value| most.max(value.abs())));
    let scales: Vec<f32> = largest.map(|most| most / limit).collect();
    let steps = Array2::from_shape_fn(matrix.dim(), |(row, column)| {
        (matrix[(row, column)] / scales[row]).round() as i8
    });
    (steps, scales)
}

/// Reads an f32 matrix back from a model folder, by its name in one of the graphs.
pub fn read_matrix(folder: &Folder, stack: &str, name: &str) -> Result<Array2<f32>> {
    let graph = folder.read_graph(&model::graph_file(stack, Precision::F32))?.graph;
    let found = graph.initializer.iter().find(|tensor| tensor.name == name).and_then(|tensor| {
        let offset = tensor.external_data.iter().find(|entry| entry.key == "offset")?.value.parse().ok()?;
        Some((offset, <[i64; 2]>::try_from(&tensor.dims[..]).ok()?.map(|size| size as usize)))
    });
    let (offset, shape) = found.ok_or_else(|| error!(InvalidData, "the {stack} has no matrix `{name}`"))?;
    let (path, mut values) =
        (folder.path.join(model::weights_file(Precision::F32)), vec![0.0; shape[0] * shape[1]]);
    let read = File::open(&path).and_then(|mut file| {
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(bytemuck::cast_slice_mut(&mut values))
    });
    read.map_err(|cause| Error::io("read", &path, cause))?;
    Ok(Array2::from_shape_vec(shape, values).expect("the length is the shape's"))
}
