//! What the readers of both file formats give.

use std::ops::Range;

use safetensors::Dtype;

use crate::Error;
use crate::error::error;

/// Where a tensor is in its file.
pub struct Stored {
    pub dtype: Dtype,
    pub shape: Vec<usize>,
    /// In elements, unless the tensor is in row-major order.
    pub strides: Option<Vec<usize>>,
    /// From its first element to its last.
    pub bytes: Range<usize>,
}

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    error!(InvalidData, "the file is truncated or corrupt ({cause}); download it again")
}
