//! One mapping of the weights for all of a model's sessions. Left alone, ONNX Runtime maps each tensor
//! again for each, and the process is charged for every mapping.

use std::ffi::CString;

use ort::memory::MemoryInfo;
use ort::session::builder::SessionBuilder;
use ort::{AsPointer, Error, Result, ortsys};
use rustc_hash::FxHashSet;

use crate::model::WeightMap;
use crate::model::onnx::{self, DataType, Element, FUNCTION_DOMAIN};
use crate::runtime::tensor::Tensor;

/// Gives a session the tensors that only our kernels read, and all that no file holds. The result, and `weights`,
/// must outlive that session.
pub fn lend(weights: &WeightMap, builder: &mut SessionBuilder, graph: &onnx::Graph) -> Result<Vec<Tensor>> {
    // A standard operator may repack its weights, and then lets go of its own mapping.
    let standard = graph.node.iter().filter(|node| node.domain != FUNCTION_DOMAIN);
    let repacked = FxHashSet::from_iter(standard.flat_map(|node| &node.input));
    let mut lent = Vec::new();
    for tensor in &graph.initializer {
        let (name, is_int8) = (CString::new(&*tensor.name)?, tensor.data_type == DataType::I8 as i32);
        if !weights.is_stored {
            let value = borrow::<f32>(weights, tensor)?;
            let (names, values) = ([name.as_ptr()], [value.0.as_ptr().cast_const()]);
            ortsys![unsafe AddExternalInitializers(builder.ptr_mut(), names.as_ptr(), values.as_ptr(), 1)?];
            lent.push(value);
        } else if is_int8 || !repacked.contains(&tensor.name) {
            let value = if is_int8 { borrow::<i8>(weights, tensor) } else { borrow::<f32>(weights, tensor) }?;
            ortsys![unsafe AddInitializer(builder.ptr_mut(), name.as_ptr(), value.0.as_ptr())?];
            lent.push(value);
        }
    }
    Ok(lent)
}

fn borrow<T: Element>(weights: &WeightMap, tensor: &onnx::Tensor) -> Result<Tensor> {
    let values = weights.values::<T>(tensor).map_err(Error::wrap)?;
    let (data, bytes) = (values.as_ptr().cast_mut().cast(), size_of_val(values));
    // SAFETY: the caller of `lend` keeps the mapping, and no graph writes an initializer.
    unsafe { Tensor::over(&MemoryInfo::default(), T::TYPE, &tensor.shape(), data, bytes) }
}
