//! One run of a session on borrowed slices.

use std::ffi::CStr;
use std::marker::PhantomData;
use std::ptr;

use ort::{AsPointer, Error, Result, ortsys};

use super::cuda::Gpu;
use super::session::Session;
use super::tensor::{Tensor, view};
use crate::model::onnx::{DataType, Element};

/// A run that is being prepared. Inputs that this part of the graph does not use are ignored.
pub struct Call<'a> {
    session: &'a Session,
    inputs: Vec<(&'a CStr, Tensor)>,
    /// Each with the input that it changes in place, if any.
    outputs: Vec<(&'a CStr, Option<usize>)>,
    /// Inputs are not copied, so they stay borrowed until the run is over.
    borrowed: PhantomData<&'a mut &'a ()>,
}

/// Claims a result from [`Results`].
#[derive(Clone, Copy)]
pub struct OnHost(usize);

impl<'a> Call<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self { session, inputs: Vec::new(), outputs: Vec::new(), borrowed: PhantomData }
    }

    pub fn input<T: Element, const N: usize>(
        &mut self,
        name: &str,
        shape: [usize; N],
        values: &'a [T],
    ) -> Result<()> {
        let Some(name) = self.session.input_name(name) else { return Ok(()) };
        let (data, bytes) = (values.as_ptr().cast_mut().cast(), size_of_val(values));
        // SAFETY: the values stay borrowed, and an input is only read.
        self.inputs.push((name, unsafe { Tensor::over(&self.session.host, T::TYPE, &shape, data, bytes) }?));
        Ok(())
    }

    /// A cache on the host, which the output `updated` changes in place if the graph has it.
    pub fn cache(
        &mut self,
        [name, updated]: [&str; 2],
        kind: DataType,
        shape: [usize; 2],
        bytes: &'a mut [u8],
    ) -> Result<()> {
        let Some(name) = self.session.input_name(name) else { return Ok(()) };
        if self.session.has_output(updated) {
            self.outputs.push((self.session.output_name(updated)?, Some(self.inputs.len())));
        }
        let (data, length) = (bytes.as_mut_ptr().cast(), bytes.len());
        // SAFETY: the bytes stay borrowed, and are ours to write.
        self.inputs.push((name, unsafe { Tensor::over(&self.session.host, kind, &shape, data, length) }?));
        Ok(())
    }

    pub fn want_on_host(&mut self, name: &str) -> Result<OnHost> {
        let own = self.session.output_name(name)?.as_c_str();
        if let Some(earlier) = self.outputs.iter().position(|(wanted, _)| ptr::eq(*wanted, own)) {
            return Ok(OnHost(earlier));
        }
        self.outputs.push((own, None));
        Ok(OnHost(self.outputs.len() - 1))
    }

    pub fn run(self) -> Result<Results> {
        let setup = &self.session.setup;
        setup.on_device(|| self.run_here()).inspect_err(|_| setup.gpu.iter().for_each(Gpu::note_failure))
    }

    fn run_here(&self) -> Result<Results> {
        let (names, values): (Vec<_>, Vec<_>) =
            self.inputs.iter().map(|(name, tensor)| (name.as_ptr(), tensor.0.as_ptr().cast_const())).unzip();
        let place = |input: Option<usize>| input.map_or(ptr::null_mut(), |nth| values[nth].cast_mut());
        let (wanted, mut results): (Vec<_>, Vec<_>) =
            self.outputs.iter().map(|&(name, input)| (name.as_ptr(), place(input))).unzip();
        let session = self.session.session.ptr().cast_mut();
        ortsys![unsafe Run(session, ptr::null(), names.as_ptr(), values.as_ptr(), values.len(), wanted.as_ptr(), wanted.len(), results.as_mut_ptr())?];
        let made = results.into_iter().zip(&self.outputs);
        let made = made.map(|(result, (_, input))| input.is_none().then(|| Tensor::own(result)).transpose());
        made.collect::<Result<_>>().map(Results)
    }
}

/// A cache that was changed in place is none of them.
pub struct Results(Vec<Option<Tensor>>);

impl Results {
    pub fn host<T: Element>(&self, claim: OnHost) -> Result<&[T]> {
        let tensor = self.0[claim.0].as_ref().ok_or_else(|| Error::new("a cache is no result"))?;
        // SAFETY: a run puts the results that it makes on the host, and the tensor lives as long as `self`.
        unsafe { view(tensor.0.as_ptr()) }.map(|view| view.values)
    }
}
