//! A Hugging Face checkpoint on disk.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use half::{bf16, f16};
use memmap2::Mmap;
use ndarray::Array2;
use safetensors::tensor::Metadata;
use safetensors::{Dtype, SafeTensors};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::error::{ensure, error};
use crate::{Error, Result};

const WEIGHTS: &str = "model.safetensors";

pub struct Checkpoint {
    folder: PathBuf,
    bytes: Mmap,
    data_start: usize,
    index: Metadata,
}

/// Reads one of a checkpoint's JSON files.
pub fn read_json<T: DeserializeOwned>(folder: &Path, name: &str) -> Result<T> {
    let path = folder.join(name);
    let bytes = fs::read(&path).map_err(|cause| Error::io("read the checkpoint's", &path, cause))?;
    serde_json::from_slice(&bytes)
        .map_err(|cause| error!(InvalidData, "{} is corrupt: {cause}", path.display()))
}

impl Checkpoint {
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(WEIGHTS);
        // SAFETY: the map is only read, and a checkpoint is not rewritten while it is imported.
        let mapped = File::open(&path).and_then(|file| unsafe { Mmap::map(&file) });
        let bytes = mapped.map_err(|cause| Error::io("read the checkpoint's", &path, cause))?;
        let (header, index) = SafeTensors::read_metadata(&bytes).map_err(|cause| {
            error!(InvalidData, "{} is truncated or corrupt ({cause}); download it again", path.display())
        })?;
        Ok(Self { folder: folder.to_owned(), bytes, data_start: size_of::<u64>() + header, index })
    }

    pub fn sha256(&self) -> String {
        Sha256::digest(&self.bytes[..]).iter().map(|byte| format!("{byte:02x}")).collect()
    }

    pub fn vector(&self, name: &str, length: usize) -> Result<Vec<f32>> {
        self.tensor(name, &[length])
    }

    pub fn matrix(&self, name: &str, rows: usize, columns: usize) -> Result<Array2<f32>> {
        let values = self.tensor(name, &[rows, columns])?;
        Ok(Array2::from_shape_vec((rows, columns), values).expect("the shape was checked"))
    }

    fn tensor(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let folder = self.folder.display();
        let Some(info) = self.index.info(name) else {
            return Err(error!(InvalidData, "the checkpoint in {folder} lacks the tensor `{name}`"));
        };
        ensure!(
            info.shape == shape,
            InvalidData,
            "the tensor `{name}` in {folder} has the shape {:?}, but config.json implies {shape:?}",
            info.shape
        );
        let bytes = &self.bytes[self.data_start..][info.data_offsets.0..info.data_offsets.1];
        let values: Vec<f32> = match info.dtype {
            Dtype::F32 => bytemuck::pod_collect_to_vec(bytes),
            Dtype::F16 => bytes.as_chunks().0.iter().map(|&two| f16::from_le_bytes(two).to_f32()).collect(),
            Dtype::BF16 => bytes.as_chunks().0.iter().map(|&two| bf16::from_le_bytes(two).to_f32()).collect(),
            other => {
                return Err(error!(Unsupported, "the tensor `{name}` holds {other:?}, not f32, f16 or bf16"));
            }
        };
        ensure!(
            values.iter().all(|value| value.is_finite()),
            InvalidData,
            "the tensor `{name}` is not finite"
        );
        Ok(values)
    }
}
