//! Tensors through ONNX Runtime's C API. `ort`'s own wrapper allocates for each value that it touches,
//! which a decoder step of 200 small operators cannot afford.

use std::ffi::c_void;
use std::ptr::{self, NonNull};
use std::slice;

use ort::memory::MemoryInfo;
use ort::sys::{ONNXTensorElementDataType, OrtValue};
use ort::{AsPointer, Error, Result, ortsys};

use crate::model::onnx::{DataType, Element};

/// An owned tensor on any device.
pub struct Tensor(pub(super) NonNull<OrtValue>);

// SAFETY: an `OrtValue` is not tied to the thread that made it.
unsafe impl Send for Tensor {}
// SAFETY: through a shared reference it is only read.
unsafe impl Sync for Tensor {}

impl Tensor {
    /// Takes over a value that ONNX Runtime has just made.
    pub(super) fn own(value: *mut OrtValue) -> Result<Self> {
        NonNull::new(value).map(Self).ok_or_else(|| Error::new("a tensor is missing"))
    }

    /// A tensor in memory that it does not own.
    ///
    /// # Safety
    /// `data` must be `bytes` long and lie in `memory` for as long as a run uses the tensor, and be writable if a
    /// run writes it.
    pub(super) unsafe fn over(
        memory: &MemoryInfo,
        kind: DataType,
        shape: &[usize],
        data: *mut c_void,
        bytes: usize,
    ) -> Result<Self> {
        let (shape, mut value) = (Vec::from_iter(shape.iter().map(|&size| size as i64)), ptr::null_mut());
        ortsys![unsafe CreateTensorWithDataAsOrtValue(memory.ptr(), data, bytes, shape.as_ptr(), shape.len(), element_type(kind), &mut value)?];
        Self::own(value)
    }

    /// Where its elements are, on whatever device.
    pub(super) fn address(&self) -> Result<*mut c_void> {
        let mut data = ptr::null_mut();
        ortsys![unsafe GetTensorMutableData(self.0.as_ptr(), &mut data)?];
        Ok(data)
    }
}

impl Drop for Tensor {
    fn drop(&mut self) {
        ortsys![unsafe ReleaseValue(self.0.as_ptr())];
    }
}

#[derive(Clone, Copy)]
pub struct View<'a, T> {
    pub shape: &'a [i64],
    pub values: &'a [T],
}

impl<T> View<'_, T> {
    /// The sizes of a tensor that must have `N` axes, none of them empty.
    pub fn dims<const N: usize>(&self) -> Result<[usize; N]> {
        let dims = <[i64; N]>::try_from(self.shape).ok().filter(|_| !self.values.is_empty());
        let dims =
            dims.ok_or_else(|| Error::new(format!("a tensor has the unexpected shape {:?}", self.shape)))?;
        Ok(dims.map(|dim| dim as usize))
    }
}

pub fn element_type(kind: DataType) -> ONNXTensorElementDataType {
    use ONNXTensorElementDataType::*;
    match kind {
        DataType::Any => ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED,
        DataType::I16 => ONNX_TENSOR_ELEMENT_DATA_TYPE_INT16,
        DataType::F32 => ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT,
        DataType::U8 => ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT8,
        DataType::I8 => ONNX_TENSOR_ELEMENT_DATA_TYPE_INT8,
        DataType::I32 => ONNX_TENSOR_ELEMENT_DATA_TYPE_INT32,
        DataType::I64 => ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64,
        DataType::F16 => ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16,
    }
}

pub fn check_type<T: Element>(kind: ONNXTensorElementDataType) -> Result<()> {
    match kind == element_type(T::TYPE) {
        true => Ok(()),
        false => Err(Error::new(format!("a tensor holds {kind:?}, not {:?}", T::TYPE))),
    }
}

/// # Safety
/// `value` must be a tensor in host memory that lives, unchanged, for `'a`.
pub unsafe fn view<'a, T: Element>(value: *const OrtValue) -> Result<View<'a, T>> {
    // SAFETY: the caller vouches for it.
    let (kind, shape, data) = unsafe { untyped_parts(value) }?;
    check_type::<T>(kind)?;
    let length = shape.iter().product::<i64>() as usize;
    // SAFETY: the tensor has so many elements of this type.
    let values = if length == 0 { &[] } else { unsafe { slice::from_raw_parts(data.cast(), length) } };
    Ok(View { shape, values })
}

/// The type, the shape and the first element.
///
/// # Safety
/// `value` must be a tensor that lives for `'a`.
pub unsafe fn untyped_parts<'a>(
    value: *const OrtValue,
) -> Result<(ONNXTensorElementDataType, &'a [i64], *mut c_void)> {
    let mut kind = ONNXTensorElementDataType::ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED;
    let (mut dims, mut rank, mut data) = (ptr::null(), 0, ptr::null_mut());
    ortsys![unsafe GetTensorElementTypeAndShapeDataReference(value, &mut kind, &mut dims, &mut rank)?];
    ortsys![unsafe GetTensorMutableData(value.cast_mut(), &mut data)?];
    // SAFETY: ONNX Runtime keeps `rank` sizes at `dims` for as long as the value lives.
    Ok((kind, if rank == 0 { &[] } else { unsafe { slice::from_raw_parts(dims, rank) } }, data))
}
