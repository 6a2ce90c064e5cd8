//! A model on the best device that works, shared by all threads.

use once_cell::sync::OnceCell;

use super::cpu::kernels::Level;
use super::cuda::{self, Gpu};
use super::decoder::Decoder;
use super::eam::EamGraphs;
use super::focus::Focus;
use super::graphs::{Graphs, Kind, Mode};
use super::library::{self, failed};
use super::probe::{self, Probe};
use super::process::Process;
use super::session::Setup;
use super::slotted::{Activity, Memory};
use crate::error::{ensure, error};
use crate::log::{LogLevel, log};
use crate::model::eam::{Eam, Side};
use crate::model::{FOREIGN_FAMILY, Folder, Tokenizers};
use crate::{Device, Error, Options, Precision, Result};

pub struct Engine {
    gpu: Option<Graphs>,
    /// Loaded at once, or beside a GPU when they are first needed.
    cpu: OnceCell<Graphs>,
    /// In f32, for a caller that wants activations of a model in f16.
    tapped: OnceCell<Graphs>,
    /// Why [`Device::Auto`] did not get CUDA, or has left it.
    cuda_failure: OnceCell<String>,
    /// What each mode that was tried on the GPU made of the probe.
    pub probes: Vec<String>,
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
            cpu,
            tapped,
            cuda_failure,
            probes,
            setup,
            folder: folder.clone(),
            options: options.clone(),
        };
        if options.device != Device::Cpu && !is_int8 {
            match engine.load_on_gpu(tokenizers) {
                Ok(graphs) => return Ok(Self { gpu: Some(graphs), ..engine }),
                Err(cause) if options.device == Device::Auto => {
                    engine.cuda_failure = cause.to_string().into()
                }
                Err(cause) => return Err(cause),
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
        Graphs::load(&self.setup, &self.folder, Mode { precision, exact, replays: false })
    }

    /// The fastest mode that passes the probe. A precision that the caller has chosen is kept.
    fn load_on_gpu(&mut self, tokenizers: &Tokenizers) -> Result<Graphs> {
        if !cuda::is_built_in() && !self.options.simulates_gpu {
            return Err(cuda::unavailable("this ONNX Runtime was built without CUDA"));
        }
        let setup = Setup { gpu: Some(Gpu::new(&self.options)?), threads: 1, ..self.setup.clone() };
        // The smallest graph fails at once where there is no GPU, before any weights are read.
        Memory::new(&setup).map_err(|cause| cuda::unavailable(cause.message()))?;

        let manifest = &self.folder.manifest;
        // A damaged EAM is reported to the request that needs it, as on the CPU.
        let eam = Eam::load(&self.folder, &manifest.pairs[0], Side::Output).ok().flatten();
        let eam = eam.map(|eam| self.load_eam(eam)).transpose()?;
        let probe = Probe::new(manifest, tokenizers, eam.as_ref())?;
        let expected = probe.run(&self.load_on_cpu(Precision::F32, true)?)?;
        let is_foreign = self.is_foreign();
        let precisions = [Precision::F16, Precision::F32].into_iter().skip(is_foreign.into());
        for precision in
            precisions.filter(|&offered| self.options.precision.is_none_or(|chosen| chosen == offered))
        {
            for replays in [true, false].into_iter().skip(is_foreign.into()) {
                let name = format!("{precision} {} graph replay", if replays { "with" } else { "without" });
                let outcome = Graphs::load(&setup, &self.folder, Mode { precision, exact: true, replays })
                    .and_then(|graphs| Ok((probe::compare(&probe.run(&graphs)?, &expected)?, graphs)));
                let (level, report) = match &outcome {
                    Ok((summary, _)) => (LogLevel::Info, format!("{name} passed the probe: {summary}")),
                    Err(cause) => (LogLevel::Warning, format!("{name} failed the probe: {cause}")),
                };
                log(level, &report);
                self.probes.push(report);
                if let Ok((_, graphs)) = outcome {
                    return Ok(graphs);
                }
            }
        }
        Err(error!(DeviceUnavailable, "CUDA cannot be used: {}", self.probes.join("; ")))
    }

    /// The GPU's graphs, unless they have been given up.
    fn gpu(&self) -> Option<&Graphs> {
        self.gpu.as_ref().filter(|_| self.cuda_failure.get().is_none())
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
            self.gpu.is_none() || !self.setup.process.has_forked(),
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

    pub fn gpu_activity(&self) -> Option<Activity> {
        if let Kind::Slotted(shared) = &self.gpu.as_ref()?.kind { Some(shared.activity()) } else { None }
    }

    pub fn load_eam(&self, eam: Eam) -> Result<EamGraphs> {
        self.check_process()?;
        EamGraphs::load(&self.setup, eam, self.folder.manifest.dimensions).map_err(failed)
    }
}
