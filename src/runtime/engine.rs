//! A model on the best device that works, shared by all threads.

use once_cell::sync::OnceCell;

use super::cpu::kernels::Level;
use super::cuda;
use super::decoder::Decoder;
use super::eam::EamGraphs;
use super::focus::Focus;
use super::graphs::{Graphs, Kind, Mode};
use super::library::{self, failed};
use super::payoff::Payoff;
use super::process::Process;
use super::session::Setup;
use super::slotted::{Activity, Room};
use super::trial;
use crate::error::{ensure, error};
use crate::log::{LogLevel, log};
use crate::model::eam::Eam;
use crate::model::{FOREIGN_FAMILY, Folder, Tokenizers};
use crate::{Device, Error, Options, Precision, Result};

pub struct Engine {
    gpu: OnceCell<Graphs>,
    /// Only where [`Device::Auto`] has put the GPU off until there is work that pays for it.
    payoff: Option<Payoff>,
    /// Loaded at once, or beside a GPU when they are first needed.
    cpu: OnceCell<Graphs>,
    /// In f32, for a caller that wants activations of a model in f16.
    tapped: OnceCell<Graphs>,
    /// Why [`Device::Auto`] did not get CUDA, or has left it.
    cuda_failure: OnceCell<String>,
    /// What each mode that was tried on the GPU made of the probe.
    probes: OnceCell<Vec<String>>,
    setup: Setup,
    folder: Folder,
    options: Options,
}

impl Engine {
    pub fn load(folder: &Folder, tokenizers: &Tokenizers, options: &Options) -> Result<Self> {
        options.check()?;
        let is_int8 = options.precision == Some(Precision::Int8);
        ensure!(
            !(is_int8 && options.device == Device::Cuda),
            InvalidArgument,
            "CUDA has no kernels for the int8 graphs; choose f16 or f32"
        );
        ensure!(
            folder.manifest.family != FOREIGN_FAMILY
                || options.precision.is_none_or(|chosen| chosen == Precision::F32),
            Unsupported,
            "this model was imported as ONNX and runs as it was exported; leave the precision unset"
        );
        let lacking = || error!(Unsupported, "this processor cannot run the kernels for {}", options.kernels);
        let setup = Setup {
            environment: library::environment(options)?,
            folder: folder.path.clone(),
            weights: None,
            gpu: None,
            process: Process::current(),
            level: Level::of(options.kernels).ok_or_else(lacking)?,
            threads: if options.sentences_per_batch() == 1 { options.thread_count() } else { 1 },
        };
        let (gpu, cpu, tapped, cuda_failure, probes) = Default::default();
        let mut engine = Self {
            gpu,
            payoff: None,
            cpu,
            tapped,
            cuda_failure,
            probes,
            setup,
            folder: folder.clone(),
            options: options.clone(),
        };
        if options.device != Device::Cpu && !is_int8 {
            if options.device == Device::Auto && !options.tries_gpu_at_once && engine.has_cuda() {
                engine.payoff = Some(Payoff::new(folder.manifest.dimensions, options.thread_count()));
            } else {
                match engine.start_gpu(tokenizers) {
                    Ok(()) => return Ok(engine),
                    Err(cause) if options.device == Device::Auto => {
                        engine.cuda_failure = cause.to_string().into()
                    }
                    Err(cause) => return Err(cause),
                }
            }
        }
        engine.cpu()?;
        Ok(engine)
    }

    fn is_foreign(&self) -> bool {
        self.folder.manifest.family == FOREIGN_FAMILY
    }

    fn cpu_precision(&self) -> Precision {
        self.options.precision.unwrap_or(if self.folder.has(Precision::Int8) {
            Precision::Int8
        } else {
            Precision::F32
        })
    }

    fn cpu(&self) -> Result<&Graphs> {
        self.cpu.get_or_try_init(|| self.load_on_cpu(self.cpu_precision(), self.options.exact))
    }

    fn load_on_cpu(&self, precision: Precision, exact: bool) -> Result<Graphs> {
        Graphs::load(&self.setup, &self.folder, Mode { precision, exact, replays: false }, &self.options)
    }

    fn has_cuda(&self) -> bool {
        cuda::is_built_in() || self.options.simulates_gpu
    }

    /// It is called once at most.
    fn start_gpu(&self, tokenizers: &Tokenizers) -> Result<()> {
        if !self.has_cuda() {
            return Err(cuda::unavailable("this ONNX Runtime was built without CUDA"));
        }
        let mut reports = Vec::new();
        let graphs = trial::load_on_gpu(&self.setup, (&self.folder, tokenizers), &self.options, &mut reports);
        self.probes.get_or_init(|| reports);
        self.gpu.get_or_try_init(|| graphs).map(drop)
    }

    /// Hears of a call with so many source tokens, and starts the GPU if that pays by now. Other calls go on on the CPU
    /// meanwhile.
    pub fn expect(&self, tokens: usize, tokenizers: &Tokenizers) {
        let is_due = self.payoff.as_ref().is_some_and(|payoff| payoff.is_reached_by(tokens));
        if !is_due || self.setup.process.has_forked() {
            return;
        }
        match self.start_gpu(tokenizers) {
            Ok(()) => log(LogLevel::Info, &format!("using the GPU in {} from here on", self.precision())),
            Err(cause) => {
                let reason = self.cuda_failure.get_or_init(|| cause.to_string());
                log(LogLevel::Warning, &format!("staying on the CPU. {reason}"));
            }
        }
    }

    /// The GPU's graphs, unless they have been given up.
    fn gpu(&self) -> Option<&Graphs> {
        self.gpu.get().filter(|_| self.cuda_failure.get().is_none())
    }

    /// Under [`Device::Auto`], a decoder that fails on the GPU moves all later ones to the CPU.
    pub fn decoder<'a>(&'a self, focus: Focus<'a>) -> Result<Decoder<'a>> {
        self.check_process()?;
        let leave_gpu = |cause: &Error| {
            let reason = format!("CUDA failed while it ran: {cause}");
            if self.options.device == Device::Auto && self.cuda_failure.set(reason.clone()).is_ok() {
                log(LogLevel::Warning, &format!("using the CPU from here on. {reason}"));
            }
        };
        // Activations are for training, which is done on the CPU.
        let graphs = match self.gpu() {
            Some(gpu) if !focus.has_taps() => return Ok(Decoder::new(gpu, focus, leave_gpu)),
            _ if focus.has_taps() && self.cpu_precision() == Precision::F16 => {
                self.tapped.get_or_try_init(|| self.load_on_cpu(Precision::F32, true))?
            }
            _ => self.cpu()?,
        };
        Ok(Decoder::new(graphs, focus, |_| ()))
    }

    fn check_process(&self) -> Result<()> {
        ensure!(
            self.gpu.get().is_none() || !self.setup.process.has_forked(),
            DeviceUnavailable,
            "the GPU cannot be used after fork; load the model in a process that was spawned"
        );
        Ok(())
    }

    /// Fails unless the decoder gives the states that an EAM reads.
    pub fn check_states(&self) -> Result<()> {
        ensure!(
            !self.is_foreign() || matches!(&self.cpu()?.kind, Kind::Foreign(graphs) if graphs.has_states()),
            Unsupported,
            "an EAM needs the outputs `decoder_hidden_states.N`; export the model again with `output_hidden_states=True`"
        );
        Ok(())
    }

    pub fn device(&self) -> Device {
        if self.gpu().is_some() { Device::Cuda } else { Device::Cpu }
    }

    pub fn precision(&self) -> Precision {
        self.gpu().map_or(self.cpu_precision(), |graphs| graphs.precision)
    }

    pub fn cuda_failure(&self) -> Option<&str> {
        self.cuda_failure.get().map(String::as_str)
    }

    pub fn probes(&self) -> &[String] {
        self.probes.get().map_or(&[], Vec::as_slice)
    }

    /// What batches the GPU has room for, if it is in use and runs our own graphs.
    pub fn room(&self) -> Option<Room> {
        if let Kind::Slotted(shared) = &self.gpu()?.kind { Some(shared.room()) } else { None }
    }

    pub fn gpu_activity(&self) -> Option<Activity> {
        if let Kind::Slotted(shared) = &self.gpu.get()?.kind { Some(shared.activity()) } else { None }
    }

    pub fn load_eam(&self, eam: Eam) -> Result<EamGraphs> {
        self.check_process()?;
        EamGraphs::load(&self.setup, eam, self.folder.manifest.dimensions).map_err(failed)
    }
}
