//! A model's graphs on a device, shared by all threads.

use super::cuda::{self, Gpu};
use super::eam::EamGraphs;
use super::library::{self, failed};
use super::session::Setup;
use super::{foreign, tuned};
use crate::error::ensure;
use crate::model::eam::Eam;
use crate::model::{Dimensions, FOREIGN_FAMILY, Folder};
use crate::options::Kernels;
use crate::subwords::Token;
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
    Foreign(Box<foreign::Graphs>),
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
        let on_gpu =
            Setup { gpu: Some(Gpu::new(options)), kernels: Kernels::None, threads: 1, ..cpu.clone() };
        // The small graphs fail at once where there is no GPU, before any weights are read.
        let probe = if cuda::is_built_in() {
            tuned::CacheGraphs::new(&on_gpu).map(drop)
        } else {
            Err(ort::Error::new("this ONNX Runtime was built without CUDA"))
        };
        let attempt = probe.map_err(cuda::unavailable).and_then(|()| Self::load_on(on_gpu, folder, options));
        match attempt {
            Err(cause) if options.device == Device::Auto => {
                Ok(Self { cuda_failure: Some(cause.to_string()), ..on_cpu(cpu)? })
            }
            outcome => outcome,
        }
    }

    fn load_on(setup: Setup, folder: &Folder, options: &Options) -> Result<Self> {
        let is_foreign = folder.manifest.family == FOREIGN_FAMILY;
        let precision = options.precision.unwrap_or(if is_foreign || setup.gpu.is_some() {
            Precision::F32
        } else {
            Precision::Int8
        });
        ensure!(
            !is_foreign || precision == Precision::F32,
            Unsupported,
            "this model was imported as ONNX and runs as it was exported; leave the precision unset"
        );
        let graphs = if is_foreign {
            Graphs::Foreign(Box::new(foreign::Graphs::load(&setup, folder)?))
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
            !matches!(&self.graphs, Graphs::Foreign(graphs) if !graphs.has_states()),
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
        EamGraphs::load(&self.setup, eam).map_err(failed)
    }
}
