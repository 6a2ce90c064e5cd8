//! A model's graphs on a device, shared by all threads.

use once_cell::sync::OnceCell;
use parking_lot::Mutex;

use super::cache::CacheGraphs;
use super::decoder::Workspace;
use super::failed;
use super::library::{self, CUDA_NEEDS};
use super::session::{Gpu, Load, Session, Setup};
use crate::error::{ensure, error};
use crate::model::eam::Eam;
use crate::model::{self, Dimensions, Folder, onnx};
use crate::options::Kernels;
use crate::{Device, Options, Precision, Result};

pub struct Engine {
    /// Caches between calls. First, so that they are dropped before the sessions that allocated them.
    pub(super) idle: Mutex<Vec<Workspace>>,
    pub(super) cache_graphs: CacheGraphs,
    pub(super) encoder: Session,
    pub(super) decoder: Session,
    /// The names of the best scores, their tokens and the asked scores.
    pub(super) picks: [String; 3],
    pub(super) size: Dimensions,
    /// The decoder up to each layer, without the output layer, loaded on first use.
    lower_decoders: Vec<OnceCell<Session>>,
    decoder_graph: onnx::Model,
    setup: Setup,
    precision: Precision,
    /// Why [`Device::Auto`] did not get CUDA.
    pub cuda_failure: Option<String>,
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
            gpu: None,
            kernels: options.kernels,
            threads: if options.sentences_per_batch() == 1 { options.thread_count() } else { 1 },
        };
        let on_cpu =
            |setup| Self::load_on(setup, folder, options.precision.unwrap_or(Precision::Int8), options.exact);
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
            .and_then(|()| {
                Self::load_on(cuda, folder, options.precision.unwrap_or(Precision::F32), options.exact)
            });
        match attempt {
            Err(cause) if options.device == Device::Auto => {
                Ok(Self { cuda_failure: Some(cause.to_string()), ..on_cpu(cpu)? })
            }
            outcome => outcome,
        }
    }

    fn load_on(setup: Setup, folder: &Folder, precision: Precision, exact: bool) -> Result<Self> {
        folder.verify(model::weights_file(precision))?;
        let encoder = folder.read_graph(&model::graph_file("encoder", precision))?;
        let decoder = folder.read_graph(&model::graph_file("decoder", precision))?;
        let size = folder.manifest.dimensions;
        let has_shortlist = decoder.graph.output.iter().any(|output| output.name == "shortlisted_top_scores");
        let prefix = if has_shortlist && !exact { "shortlisted_" } else { "" };
        let picks = ["top_scores", "top_tokens", "asked_scores"].map(|name| format!("{prefix}{name}"));
        let mut outputs = layer_outputs(size.decoder_layers - 1);
        outputs.extend(picks.iter().cloned().chain(["hidden".to_owned()]));
        Ok(Self {
            idle: Mutex::default(),
            cache_graphs: CacheGraphs::new(&setup).map_err(failed)?,
            decoder: Session::new(&setup, decoder.part(&[], &outputs), Load::Heavy).map_err(failed)?,
            encoder: Session::new(&setup, encoder, Load::Heavy).map_err(failed)?,
            picks,
            size,
            lower_decoders: (0..size.decoder_layers).map(|_| OnceCell::new()).collect(),
            decoder_graph: decoder,
            setup,
            precision,
            cuda_failure: None,
        })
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

    pub(super) fn decoder_up_to(&self, layer: usize) -> ort::Result<&Session> {
        self.lower_decoders[layer].get_or_try_init(|| {
            Session::new(&self.setup, self.decoder_graph.part(&[], &layer_outputs(layer)), Load::Heavy)
        })
    }
}

fn layer_outputs(last: usize) -> Vec<String> {
    let each = (0..=last).flat_map(|layer| [format!("new_target_cache.{layer}"), format!("states.{layer}")]);
    each.chain([format!("alignment.{last}")]).collect()
}
