//! A model's graphs on a device, shared by all threads.

use super::cache::CacheGraphs;
use super::library::{self, CUDA_NEEDS};
use super::session::{Gpu, Load, Session, Setup};
use super::{failed, plain, tuned};
use crate::error::{ensure, error};
use crate::model::eam::Eam;
use crate::model::{Dimensions, Folder, PLAIN_FAMILY};
use crate::options::Kernels;
use crate::search::Token;
use crate::{Device, Options, Precision, Result};

pub struct Engine {
    pub(super) graphs: Graphs,
    pub(super) size: Dimensions,
    pub(super) lead: Option<Token>,
    setup: Setup,
    precision: Precision,
    /// Why [`Device::Auto`] did not get CUDA.
    pub cuda_failure: Option<String>,
}

pub(super) enum Graphs {
    Tuned(Box<tuned::Graphs>),
    Plain(Box<plain::Graphs>),
}

/// An EAM on the engine's device.
pub struct EamGraphs {
    pub(super) keys: Session,
    pub(super) attention: Session,
    pub(super) layer: usize,
}

impl Engine {
    pub fn load(folder: &Folder, options: &Options) -> Result<Self> {
        options.check()?;
        let is_int8 = options.precision == Some(Precision::Int8);
        ensure!(
            !(is_int8 && options.device == Device::Cuda),
            InvalidArgument,
            "CUDA has no kernels for the int8 graphs; choose f16 or f32"
        );
        let cpu = Setup {
            environment: library::environment(options)?,
            folder: folder.path.clone(),
            weights: None,
            gpu: None,
            kernels: options.kernels,
            threads: if options.sentences_per_batch() == 1 { options.thread_count() } else { 1 },
        };
        let on_cpu = |setup| Self::load_on(setup, folder, options);
        if options.device == Device::Cpu || is_int8 {
            return on_cpu(cpu);
        }
        let gpu = Gpu {
            id: options.device_id as i32,
            memory_limit: options.device_memory_limit,
            turn: Default::default(),
        };
        let cuda = Setup { gpu: Some(gpu), kernels: Kernels::None, threads: 1, ..cpu.clone() };
        // The small graphs fail at once where there is no GPU, before any weights are read.
        let probe = if library::has_cuda() {
            CacheGraphs::new(&cuda).map(drop)
        } else {
            Err(ort::Error::new("this ONNX Runtime was built without CUDA"))
        };
        let attempt = probe
            .map_err(|cause| {
                // ONNX Runtime's message starts with its own file and function.
                let reason = cause.message().rsplit(" : ").next().unwrap_or_default().trim();
                error!(DeviceUnavailable, "CUDA cannot be used: {reason}. It needs {CUDA_NEEDS}")
            })
            .and_then(|()| Self::load_on(cuda, folder, options));
        match attempt {
            Err(cause) if options.device == Device::Auto => {
                Ok(Self { cuda_failure: Some(cause.to_string()), ..on_cpu(cpu)? })
            }
            outcome => outcome,
        }
    }

    fn load_on(setup: Setup, folder: &Folder, options: &Options) -> Result<Self> {
        let is_plain = folder.manifest.family == PLAIN_FAMILY;
        let precision = options.precision.unwrap_or(if is_plain || setup.gpu.is_some() {
            Precision::F32
        } else {
            Precision::Int8
        });
        ensure!(
            !is_plain || precision == Precision::F32,
            Unsupported,
            "this model was imported as ONNX and runs as it was exported; leave the precision unset"
        );
        let graphs = if is_plain {
            Graphs::Plain(Box::new(plain::Graphs::load(&setup, folder)?))
        } else {
            Graphs::Tuned(Box::new(tuned::Graphs::load(&setup, folder, precision, options.exact)?))
        };
        Ok(Self {
            graphs,
            size: folder.manifest.dimensions,
            lead: folder.manifest.lead(),
            setup,
            precision,
            cuda_failure: None,
        })
    }

    /// Fails unless the decoder gives the states that an EAM reads.
    pub fn check_states(&self) -> Result<()> {
        ensure!(
            !matches!(&self.graphs, Graphs::Plain(graphs) if !graphs.has_states()),
            Unsupported,
            "an EAM needs the outputs `decoder_hidden_states.N`; export the model again with `output_hidden_states=True`"
        );
        Ok(())
    }

    pub fn device(&self) -> Device {
        if self.setup.gpu.is_some() { Device::Cuda } else { Device::Cpu }
    }

    pub fn precision(&self) -> Precision {
        self.precision
    }

    pub fn load_eam(&self, eam: &Eam) -> Result<EamGraphs> {
        let session = |given, output| {
            Session::new(&self.setup, eam.graph.part(given, &[output]), Load::Light).map_err(failed)
        };
        Ok(EamGraphs {
            keys: session(&[], "keys")?,
            attention: session(&["keys"], "alignment")?,
            layer: eam.about.layer,
        })
    }
}
