//! Memory on the device, and host memory that the device can reach.

use std::{ptr, slice};

use half::f16;
use ort::memory::{AllocationDevice, Allocator, AllocatorType, MemoryInfo, MemoryType};
use ort::{AsPointer, Result, ortsys};

use crate::model::graph::Builder;
use crate::model::onnx::{DataType, Element};
use crate::runtime::binding::Binding;
use crate::runtime::session::{Session, Setup};
use crate::runtime::tensor::{Tensor, element_type};

/// Allocates what outlives a run. A replayed graph writes to scratch memory that its session believes free, so
/// this has a session of its own. It must outlive all that it has allocated.
pub struct Memory {
    /// Pinned host memory, where there is a GPU.
    pinned: Option<Allocator>,
    copy: Session,
}

// SAFETY: ONNX Runtime's allocators are safe to use from any thread.
unsafe impl Sync for Memory {}

/// Bytes on the device.
pub struct Buffer {
    owner: Tensor,
    bytes: usize,
}

/// Values that the host writes or reads between runs.
pub struct Staged<T> {
    /// What a run is given.
    pub tensor: Tensor,
    _owner: Tensor,
    start: *mut T,
    length: usize,
}

// SAFETY: it owns the memory behind its pointer.
unsafe impl<T: Send> Send for Staged<T> {}

impl<T> Staged<T> {
    pub fn values(&mut self) -> &mut [T] {
        // SAFETY: the values were initialised and lie on the host. A run ends before it returns.
        unsafe { slice::from_raw_parts_mut(self.start, self.length) }
    }
}

impl Memory {
    pub fn new(setup: &Setup) -> Result<Self> {
        let mut g = Builder::default();
        let bytes = g.input("bytes", DataType::U8, "count");
        let copy = g.op("Identity", &[&bytes]);
        g.output(&copy, "copy", DataType::U8, "count");
        let copy = Session::as_built(&setup.on_one_thread(), &g.into_model("copy", Vec::new()), false)?;
        let pinned = setup.gpu.as_ref().and_then(|gpu| gpu.id).map(|id| {
            let memory = MemoryInfo::new(
                AllocationDevice::CUDA_PINNED,
                id,
                AllocatorType::Device,
                MemoryType::CPUOutput,
            )?;
            Allocator::new(&copy.session, memory)
        });
        Ok(Self { pinned: pinned.transpose()?, copy })
    }

    pub fn upload(&self, bytes: &[u8]) -> Result<Buffer> {
        let (mut binding, data) = (Binding::new(&self.copy)?, bytes.as_ptr().cast_mut().cast());
        // SAFETY: the bytes are borrowed until the run is over, and an input is only read.
        let given =
            unsafe { Tensor::over(&self.copy.host, DataType::U8, &[bytes.len()], data, bytes.len()) }?;
        binding.input("bytes", &given)?;
        binding.output_in("copy", &self.copy.device)?;
        binding.synchronize()?;
        binding.run(None)?;
        Ok(Buffer { owner: binding.outputs()?.remove(0), bytes: bytes.len() })
    }

    pub fn upload_floats(&self, kind: DataType, values: impl Iterator<Item = f32>) -> Result<Buffer> {
        if kind == DataType::F16 {
            return self.upload(bytemuck::cast_slice(&Vec::from_iter(values.map(f16::from_f32))));
        }
        self.upload(bytemuck::cast_slice(&Vec::from_iter(values)))
    }

    /// The start of a buffer as a tensor.
    ///
    /// # Safety
    /// The buffer must outlive the runs that use the tensor.
    pub unsafe fn view(&self, buffer: &Buffer, kind: DataType, shape: &[usize]) -> Result<Tensor> {
        // SAFETY: ONNX Runtime refuses a shape that needs more bytes, and the caller vouches for the rest.
        unsafe { Tensor::over(&self.copy.device, kind, shape, buffer.owner.address()?, buffer.bytes) }
    }

    /// Zeros on the host. If `in_place`, a run takes them for device memory: pinned memory has the same address on
    /// a GPU, so its kernels read and write it themselves, and a replayed graph needs no copy around it.
    pub fn staged<T: Element>(&self, shape: &[usize], in_place: bool) -> Result<Staged<T>> {
        let (length, usual, mut value) =
            (shape.iter().product::<usize>(), Allocator::default(), ptr::null_mut());
        let allocator = self.pinned.as_ref().filter(|_| in_place).unwrap_or(&usual).ptr().cast_mut();
        ortsys![unsafe CreateTensorAsOrtValue(allocator, &(length as i64), 1, element_type(T::TYPE), &mut value)?];
        let owner = Tensor::own(value)?;
        let (start, memory) =
            (owner.address()?.cast::<T>(), if in_place { &self.copy.device } else { &self.copy.host });
        // SAFETY: the owner has `length` values on the host, and stays with the tensor.
        let tensor = unsafe {
            start.write_bytes(0, length);
            Tensor::over(memory, T::TYPE, shape, start.cast(), length * size_of::<T>())?
        };
        Ok(Staged { tensor, _owner: owner, start, length })
    }
}
