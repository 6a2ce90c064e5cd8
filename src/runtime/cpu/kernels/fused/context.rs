//! What a kernel reads and writes.

use std::cell::{OnceCell, RefCell};
use std::{ptr, slice};

use bytemuck::Zeroable;
use ort::sys::{ONNXTensorElementDataType, OrtKernelContext, OrtValue};
use ort::{Error, Result, ortsys};

use super::program::{Home, Program, Step};
use crate::model::onnx::Element;
use crate::runtime::cpu::kernels::level::Level;
use crate::runtime::cpu::kernels::vector::Line;
use crate::runtime::tensor::{self, View, element_type};

/// Packed weights have the most axes.
const MOST_AXES: usize = 5;

/// A tensor in memory that is ONNX Runtime's, or one of the run's buffers.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    kind: ONNXTensorElementDataType,
    axes: usize,
    sizes: [i64; MOST_AXES],
    length: usize,
    start: *mut u8,
}

impl Placed {
    fn new(kind: ONNXTensorElementDataType, shape: &[i64], start: *mut u8) -> Result<Self> {
        let mut sizes = [0; MOST_AXES];
        let own = sizes.get_mut(..shape.len()).ok_or_else(|| Error::new("a tensor has too many axes"))?;
        own.copy_from_slice(shape);
        let length = shape.iter().product::<i64>() as usize;
        let start = if length == 0 { ptr::dangling_mut::<Line>().cast() } else { start };
        Ok(Self { kind, axes: shape.len(), sizes, length, start })
    }

    /// # Safety
    /// `value` must be null, or a tensor on the host.
    pub unsafe fn of(value: *const OrtValue) -> Result<Self> {
        if value.is_null() {
            return Err(Error::new("a kernel lacks a tensor"));
        }
        // SAFETY: the caller vouches for it, and the shape is copied.
        let (kind, shape, start) = unsafe { tensor::untyped_parts(value) }?;
        Self::new(kind, shape, start.cast())
    }

    fn start_of<T: Element>(&self) -> Result<*mut T> {
        tensor::check_type::<T>(self.kind).map(|()| self.start.cast())
    }
}

/// The tensors of one kernel call.
pub struct Context<'a> {
    pub level: Level,
    pub(super) call: *mut OrtKernelContext,
    pub(super) program: &'a Program,
    pub(super) step: &'a Step,
    /// An input is looked up when it is first read, and a result is placed once.
    pub(super) values: &'a [OnceCell<Placed>],
    pub(super) buffers: &'a RefCell<Vec<Vec<Line>>>,
}

impl Context<'_> {
    fn value(&self, index: usize) -> Result<&Placed> {
        let number = self.step.inputs[index];
        if let Some(placed) = self.values[number].get() {
            return Ok(placed);
        }
        let mut value = ptr::null();
        if number < self.program.inputs {
            ortsys![unsafe KernelContext_GetInput(self.call, number, &mut value)?];
        }
        // SAFETY: a CPU kernel's inputs are on the host.
        let placed = unsafe { Placed::of(value) }?;
        Ok(self.values[number].get_or_init(|| placed))
    }

    pub fn input<T: Element>(&self, index: usize) -> Result<View<'_, T>> {
        let placed = self.value(index)?;
        // SAFETY: the elements are of this type, and no step writes them before the last that reads them is over.
        let values = unsafe { slice::from_raw_parts(placed.start_of()?, placed.length) };
        Ok(View { shape: &placed.sizes[..placed.axes], values })
    }

    pub fn floats(&self, index: usize) -> Result<&[f32]> {
        self.input(index).map(|view| view.values)
    }

    pub fn holds<T: Element>(&self, index: usize) -> bool {
        self.value(index).is_ok_and(|placed| placed.kind == element_type(T::TYPE))
    }

    /// The first output with the contents and the shape of the first input, which is often the very same buffer.
    /// So a kernel that calls this does not ask for that input.
    #[expect(clippy::mut_from_ref, reason = "an output is given out once")]
    pub fn updated<T: Element>(&self) -> Result<(&mut [T], [usize; 2])> {
        let placed = self.value(0)?;
        let &[rows, columns] = &placed.sizes[..placed.axes] else {
            return Err(Error::new("a cache is no matrix"));
        };
        let (before, shape) = (placed.start_of::<T>()?, [rows as usize, columns as usize]);
        let after = self.output::<T, 2>(0, shape)?;
        if !ptr::eq(before, after.as_ptr()) {
            // SAFETY: these are two buffers, each of that length.
            after.copy_from_slice(unsafe { slice::from_raw_parts(before, placed.length) });
        }
        Ok((after, shape))
    }

    /// Calls `work` with each number below `count`, on the session's threads.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub fn in_parallel(&self, count: usize, mut work: &(dyn Fn(usize) + Sync)) -> Result<()> {
        use std::ffi::c_void;

        extern "C" fn call(work: *mut c_void, number: usize) {
            // SAFETY: this is the pointer below, and that call returns only when all work is done.
            unsafe { (*work.cast::<&(dyn Fn(usize) + Sync)>())(number) }
        }
        ortsys![unsafe KernelContext_ParallelFor(self.call, call, count, 0, (&raw mut work).cast())?];
        Ok(())
    }

    fn home(&self, index: usize) -> Home {
        assert!(index < self.step.results.len());
        self.program.homes[self.step.results.start + index - self.program.inputs]
    }

    /// Whether anything reads an output. If not, the kernel need not ask for it.
    pub fn is_wanted(&self, index: usize) -> bool {
        !matches!(self.home(index), Home::Buffer { is_read: false, .. })
    }

    /// Finds room for an output. A kernel writes all of it.
    #[expect(clippy::mut_from_ref, reason = "an output is given out once")]
    pub fn output<T: Element, const N: usize>(&self, index: usize, shape: [usize; N]) -> Result<&mut [T]> {
        let (home, value) = (self.home(index), &self.values[self.step.results.start + index]);
        assert!(value.get().is_none());
        let sizes = shape.map(|size| size as i64);
        let placed = match home {
            Home::Output(output) => {
                let mut value = ptr::null_mut();
                ortsys![unsafe KernelContext_GetOutput(self.call, output, sizes.as_ptr(), N, &mut value)?];
                // SAFETY: a CPU kernel's outputs are on the host.
                unsafe { Placed::of(value) }?
            }
            Home::Buffer { number, .. } => {
                let lines = (shape.iter().product::<usize>() * size_of::<T>()).div_ceil(size_of::<Line>());
                let buffer = &mut self.buffers.borrow_mut()[number];
                if buffer.len() < lines {
                    *buffer = Vec::new();
                    buffer.resize(lines + lines / 4, Line::zeroed());
                }
                Placed::new(element_type(T::TYPE), &sizes, buffer.as_mut_ptr().cast())?
            }
        };
        let start = value.get_or_init(|| placed).start_of()?;
        // SAFETY: the memory has room for these elements, is no other living value's, and is given out once.
        Ok(unsafe { slice::from_raw_parts_mut(start, placed.length) })
    }
}
