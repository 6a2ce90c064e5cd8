//! One mapping of the int8 weights for all of a model's sessions. Left alone, ONNX Runtime maps them
//! again for each, and the process is charged for every mapping.

use std::ffi::CString;

use ort::memory::MemoryInfo;
use ort::session::builder::SessionBuilder;
use ort::{AsPointer, Error, Result, ortsys};

use crate::model::WeightMap;
use crate::model::onnx::{self, DataType};
use crate::runtime::tensor::Tensor;

/// Gives a session the graph's int8 tensors. The result, and `weights`, must outlive that session.
pub fn lend(weights: &WeightMap, builder: &mut SessionBuilder, graph: &onnx::Graph) -> Result<Vec<Tensor>> {
    let host = MemoryInfo::default();
    let stored = graph.initializer.iter().filter(|tensor| tensor.data_type == DataType::I8 as i32);
    let lent = stored.map(|tensor| {
        let bytes = weights.values::<i8>(tensor).map_err(Error::wrap)?;
        // SAFETY: the caller keeps the mapping, and no graph writes an initializer.
        let value = unsafe {
            Tensor::over(&host, DataType::I8, &tensor.shape(), bytes.as_ptr().cast_mut().cast(), bytes.len())
        }?;
        let name = CString::new(&*tensor.name)?;
        ortsys![unsafe AddInitializer(builder.ptr_mut(), name.as_ptr(), value.0.as_ptr())?];
        Ok(value)
    });
    lent.collect()
}
