//! Memory on the device, and host memory that the device can reach.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{ptr, slice};

use half::f16;
use half::slice::HalfFloatSliceExt;
use ort::memory::{AllocationDevice, Allocator, AllocatorType, MemoryInfo, MemoryType};
use ort::{AsPointer, Error, Result, ortsys};

use crate::model::graph::Builder;
use crate::model::onnx::{DataType, Element};
use crate::runtime::binding::Binding;
use crate::runtime::session::{Session, Setup};
use crate::runtime::tensor::{Tensor, element_type};

/// Allocates what outlives a run. A replayed graph writes to scratch memory that its session believes free, so
/// this has a session of its own. It must outlive all that it has allocated.
pub struct Memory {
    device: Allocator,
    /// Pinned host memory, where there is a GPU.
    pinned: Option<Allocator>,
    copy: Session,
    /// The bytes of all buffers so far.
    pub allocated: AtomicUsize,
}

// SAFETY: ONNX Runtime's allocators are safe to use from any thread.
unsafe impl Sync for Memory {}

/// Bytes on the device.
pub struct Buffer {
    owner: Tensor,
    bytes: usize,
}

/// Values that the host writes or reads between runs.
pub struct Staged {
    /// What a run is given.
    pub tensor: Tensor,
    _owner: Tensor,
    start: *mut u8,
    pub bytes: usize,
    kind: DataType,
}

// SAFETY: it owns the memory behind its pointer.
unsafe impl Send for Staged {}

impl Staged {
    pub fn values<T: Element>(&mut self) -> &mut [T] {
        // SAFETY: the bytes were initialised and lie on the host. A run ends before it returns.
        bytemuck::cast_slice_mut(unsafe { slice::from_raw_parts_mut(self.start, self.bytes) })
    }

    /// Replaces `floats` with its values, which are in f16 or in f32.
    pub fn read_floats(&mut self, floats: &mut Vec<f32>) {
        floats.resize(self.bytes / self.kind.size(), 0.0);
        match self.kind {
            DataType::F16 => self.values::<f16>().convert_to_f32_slice(floats),
            _ => floats.copy_from_slice(self.values()),
        }
    }
}

impl Memory {
    pub fn new(setup: &Setup) -> Result<Self> {
        let mut g = Builder::default();
        let bytes = g.input("bytes", DataType::U8, "count");
        let copy = g.op("Identity", &[&bytes]);
        g.output(&copy, "copy", DataType::U8, "count");
        let copy = Session::as_built(&setup.on_one_thread(), &g.into_model("copy", Vec::new()), false)?;
        let allocator = |device, id, kind| {
            Allocator::new(&copy.session, MemoryInfo::new(device, id, AllocatorType::Device, kind)?)
        };
        let (device, pinned) = match setup.gpu.as_ref().and_then(|gpu| gpu.id) {
            Some(id) => (
                allocator(AllocationDevice::CUDA, id, MemoryType::Default)?,
                Some(allocator(AllocationDevice::CUDA_PINNED, id, MemoryType::CPUOutput)?),
            ),
            None => (Allocator::default(), None),
        };
        Ok(Self { device, pinned, copy, allocated: AtomicUsize::new(0) })
    }

    /// Its contents are undefined.
    pub fn allocate(&self, bytes: usize) -> Result<Buffer> {
        self.allocated.fetch_add(bytes, Relaxed);
        Ok(Buffer { owner: new_bytes(&self.device, bytes)?, bytes })
    }

    pub fn upload<T: Element>(&self, values: &[T]) -> Result<Buffer> {
        let buffer = self.allocate(size_of_val(values))?;
        self.write(&buffer, 0, bytemuck::cast_slice(values))?;
        Ok(buffer)
    }

    pub fn upload_floats(&self, kind: DataType, values: &[f32]) -> Result<Buffer> {
        if kind != DataType::F16 {
            return self.upload(values);
        }
        let mut halves = vec![f16::ZERO; values.len()];
        halves.convert_from_f32_slice(values);
        self.upload(&halves)
    }

    /// Copies bytes into a buffer. They go in pieces, since each first gets memory of its own on the device.
    pub fn write(&self, buffer: &Buffer, start: usize, bytes: &[u8]) -> Result<()> {
        const PIECE: usize = 4 << 20;
        for (at, piece) in (start..).step_by(PIECE).zip(bytes.chunks(PIECE)) {
            let (mut binding, data) = (Binding::new(&self.copy)?, piece.as_ptr().cast_mut().cast());
            // SAFETY: the piece and the buffer are borrowed until the run is over, and an input is only read.
            let (given, place) = unsafe {
                let given = Tensor::over(&self.copy.host, DataType::U8, &[piece.len()], data, piece.len())?;
                (given, self.view(buffer, at, DataType::U8, &[piece.len()])?)
            };
            binding.input("bytes", &given)?;
            binding.output("copy", &place)?;
            binding.synchronize()?;
            binding.run(None)?;
        }
        Ok(())
    }

    /// A buffer from the value at `start` on, as a tensor.
    ///
    /// # Safety
    /// The buffer must outlive the runs that use the tensor.
    pub unsafe fn view(
        &self,
        buffer: &Buffer,
        start: usize,
        kind: DataType,
        shape: &[usize],
    ) -> Result<Tensor> {
        let skipped = start * kind.size();
        let left =
            buffer.bytes.checked_sub(skipped).ok_or_else(|| Error::new("a view lies outside its buffer"))?;
        let data = buffer.owner.address()?.wrapping_byte_add(skipped);
        // SAFETY: ONNX Runtime refuses a shape that needs more bytes than are left, and the caller vouches for the rest.
        unsafe { Tensor::over(&self.copy.device, kind, shape, data, left) }
    }

    /// Zeros on the host. If `in_place`, a run takes them for device memory: pinned memory has the same address on
    /// a GPU, so its kernels read and write it themselves, and a replayed graph needs no copy around it.
    pub fn staged(&self, kind: DataType, shape: &[usize], in_place: bool) -> Result<Staged> {
        let (bytes, usual) = (shape.iter().product::<usize>() * kind.size(), Allocator::default());
        let owner = new_bytes(self.pinned.as_ref().filter(|_| in_place).unwrap_or(&usual), bytes)?;
        let (start, memory) =
            (owner.address()?.cast::<u8>(), if in_place { &self.copy.device } else { &self.copy.host });
        // SAFETY: the owner has these bytes on the host, and stays with the tensor.
        let tensor = unsafe {
            start.write_bytes(0, bytes);
            Tensor::over(memory, kind, shape, start.cast(), bytes)?
        };
        Ok(Staged { tensor, _owner: owner, start, bytes, kind })
    }
}

fn new_bytes(allocator: &Allocator, count: usize) -> Result<Tensor> {
    let (allocator, mut value) = (allocator.ptr().cast_mut(), ptr::null_mut());
    ortsys![unsafe CreateTensorAsOrtValue(allocator, &(count as i64), 1, element_type(DataType::U8), &mut value)?];
    Tensor::own(value)
}
