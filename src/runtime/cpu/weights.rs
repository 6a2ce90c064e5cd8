//! One mapping of the int8 weights for all of a model's sessions. Left alone, ONNX Runtime maps them
//! again for each, and the process is charged for every mapping.

use std::ffi::CString;
use std::path::Path;
use std::ptr;

use memmap2::Mmap;
use ort::memory::{AllocationDevice, AllocatorType, MemoryInfo, MemoryType};
use ort::session::builder::SessionBuilder;
use ort::{AsPointer, Error, Result, ortsys};

use crate::model::onnx::{self, DataType};
use crate::runtime::tensor::{Tensor, element_type};

pub struct Weights(Mmap);

impl Weights {
    pub fn map(path: &Path) -> std::io::Result<Self> {
        crate::storage::map(path).map(Self)
    }

    /// Gives a session the graph's int8 tensors. The result, and `self`, must outlive that session.
    pub fn lend(&self, builder: &mut SessionBuilder, graph: &onnx::Graph) -> Result<Vec<Tensor>> {
        let host = MemoryInfo::new(AllocationDevice::CPU, 0, AllocatorType::Device, MemoryType::Default)?;
        let stored = graph.initializer.iter().filter(|tensor| tensor.data_type == DataType::I8 as i32);
        let lent = stored.map(|tensor @ onnx::Tensor { name, dims, .. }| {
            let bytes = tensor.external_range().and_then(|range| self.0.get(range));
            let bytes = bytes.ok_or_else(|| Error::new(format!("`{name}` is not in the weights file")))?;
            let (data, kind, mut value) = (bytes.as_ptr().cast_mut().cast(), element_type(DataType::I8), ptr::null_mut());
            ortsys![unsafe CreateTensorWithDataAsOrtValue(host.ptr(), data, bytes.len(), dims.as_ptr(), dims.len(), kind, &mut value)?];
            let (value, name) = (Tensor::own(value)?, CString::new(&**name)?);
            ortsys![unsafe AddInitializer(builder.ptr_mut(), name.as_ptr(), value.0.as_ptr())?];
            Ok(value)
        });
        lent.collect()
    }
}
