//! One run of a session on borrowed slices.

use std::ffi::CStr;
use std::marker::PhantomData;

use ort::Result;

use super::binding::Binding;
use super::session::Session;
use super::tensor::{Tensor, view};
use crate::model::onnx::{DataType, Element};

/// A run that is being prepared. Inputs that this part of the graph does not use are ignored.
pub struct Call<'a> {
    session: &'a Session,
    binding: Binding<&'a Session>,
    /// The outputs, in the order in which they come back.
    bound: Vec<&'a CStr>,
    /// Bound inputs are not copied, so they stay borrowed until the run is over.
    borrowed: PhantomData<&'a mut &'a ()>,
}

/// Claims a result from [`Results`].
#[derive(Clone, Copy)]
pub struct OnHost(usize);

impl<'a> Call<'a> {
    pub fn new(session: &'a Session) -> Result<Self> {
        Ok(Self { session, binding: Binding::new(session)?, bound: Vec::new(), borrowed: PhantomData })
    }

    pub fn input<T: Element, const N: usize>(
        &mut self,
        name: &str,
        shape: [usize; N],
        values: &'a [T],
    ) -> Result<()> {
        if !self.session.has_input(name) {
            return Ok(());
        }
        let (data, bytes) = (values.as_ptr().cast_mut().cast(), size_of_val(values));
        // SAFETY: the values stay borrowed, and an input is only read.
        let tensor = unsafe { Tensor::over(&self.session.host, T::TYPE, &shape, data, bytes) }?;
        self.session.setup.on_device(|| self.binding.input(name, &tensor))
    }

    /// A cache on the host, which the output `updated` changes in place if the graph has it.
    pub fn cache(
        &mut self,
        [name, updated]: [&str; 2],
        kind: DataType,
        shape: [usize; 2],
        bytes: &'a mut [u8],
    ) -> Result<()> {
        // SAFETY: the bytes stay borrowed, and are ours to write.
        let tensor = unsafe {
            Tensor::over(&self.session.host, kind, &shape, bytes.as_mut_ptr().cast(), bytes.len())
        }?;
        self.cache_tensor([name, updated], &tensor)
    }

    pub fn cache_tensor(&mut self, [name, updated]: [&str; 2], tensor: &Tensor) -> Result<()> {
        if self.binding.cache(name, updated, tensor)? {
            self.bound.push(self.session.output_name(updated)?);
        }
        Ok(())
    }

    pub fn want_on_host(&mut self, name: &str) -> Result<OnHost> {
        let own = self.session.output_name(name)?.as_c_str();
        if let Some(earlier) = self.bound.iter().position(|bound| std::ptr::eq(*bound, own)) {
            return Ok(OnHost(earlier));
        }
        self.binding.output_in(name, &self.session.host)?;
        self.bound.push(own);
        Ok(OnHost(self.bound.len() - 1))
    }

    pub fn run(mut self) -> Result<Results> {
        let setup = &self.session.setup;
        setup.on_device(|| {
            if setup.gpu.is_some() {
                self.binding.synchronize()?;
            }
            self.binding.run(None)?;
            self.binding.outputs().map(Results)
        })
    }
}

pub struct Results(Vec<Tensor>);

impl Results {
    pub fn host<T: Element>(&self, claim: OnHost) -> Result<&[T]> {
        // SAFETY: the claim shows that the tensor was bound to the host, and it lives as long as `self`.
        unsafe { view(self.0[claim.0].0.as_ptr()) }.map(|view| view.values)
    }
}
