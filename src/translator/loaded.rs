//! A model folder in memory, with its aligners.

use std::panic::resume_unwind;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use once_cell::sync::OnceCell;

use super::direction::Direction;
use crate::error::error;
use crate::log::{LogLevel, log};
use crate::model::catalogue::PIVOT;
use crate::model::eam::{Eam, Side};
use crate::model::profile::Profile;
use crate::model::{Folder, Lexicons, Tokenizers};
use crate::runtime::{Aligner, EamGraphs, Engine, library};
use crate::search::AlignerKind;
use crate::{Device, Options, Result};

/// One searches on the host while the GPU takes the step of the other's batch.
const GPU_WORKERS: usize = 2;

pub struct LoadedModel {
    /// For each direction, the input and the output EAM, loaded on first use.
    eams: Vec<[OnceCell<Option<Box<EamGraphs>>>; 2]>,
    pub engine: Engine,
    pub folder: Folder,
    pub tokenizers: Tokenizers,
    pub lexicons: Lexicons,
    pub profile: Arc<Profile>,
    /// As on the CPU.
    pub pace: Pace,
}

/// The models of one translator.
#[derive(Clone, Copy)]
pub struct Models<'a> {
    /// Translates into English the languages that the last does not read.
    pub into_english: Option<&'a LoadedModel>,
    pub last: &'a LoadedModel,
}

impl<'a> Models<'a> {
    pub fn route(self, from: &str, to: &str) -> Result<Direction<'a>> {
        match (self.last.direction(from, to), self.into_english) {
            (Err(_), Some(first)) => {
                let Direction { reader, longest_source, .. } = first.direction(from, PIVOT)?;
                Ok(Direction { reader, longest_source, is_relayed: true, ..self.last.direction(PIVOT, to)? })
            }
            (direct, _) => direct,
        }
    }
}

/// How the options have a model searched.
#[derive(Clone, Copy)]
pub struct Pace {
    /// How many threads share the sentences of a call.
    pub workers: usize,
    pub batch_size: usize,
    pub is_exact: bool,
    pub is_narrow: bool,
}

/// Reading the tokenizers and starting ONNX Runtime each take a third of a small model's loading.
fn tokenizers_beside_runtime(folder: &Folder, options: &Options) -> Result<Tokenizers> {
    thread::scope(|scope| {
        let reader = thread::Builder::new().spawn_scoped(scope, || Tokenizers::load(folder));
        library::start_early(options);
        match reader {
            Ok(reader) => reader.join().unwrap_or_else(|panic| resume_unwind(panic)),
            Err(_) => Tokenizers::load(folder),
        }
    })
}

impl LoadedModel {
    pub fn load(path: &Path, options: &Options) -> Result<Self> {
        let folder = Folder::open(path)?;
        let tokenizers = tokenizers_beside_runtime(&folder, options)?;
        let profile = Arc::new(Profile::of(&folder)?);
        let engine = Engine::load(&folder, &tokenizers, options)?;
        if let Some(reason) = engine.cuda_failure() {
            log(LogLevel::Info, reason);
        }
        log(
            LogLevel::Info,
            &format!("loaded {} in {} on {}", folder.path.display(), engine.precision(), engine.device()),
        );
        Ok(Self {
            eams: folder.manifest.pairs.iter().map(|_| Default::default()).collect(),
            pace: Pace {
                workers: if options.sentences_per_batch() == 1 { 1 } else { options.thread_count() },
                batch_size: options.sentences_per_batch(),
                is_exact: options.exact,
                is_narrow: profile.search.narrow_at.iter().any(|name| name == options.quality.name()),
            },
            lexicons: Lexicons::in_folder(folder.path.clone()),
            engine,
            folder,
            tokenizers,
            profile,
        })
    }

    pub fn workers(&self) -> usize {
        if self.engine.device() == Device::Cuda {
            self.pace.workers.min(GPU_WORKERS)
        } else {
            self.pace.workers
        }
    }

    /// Does some work, and once more on the CPU if the GPU failed meanwhile.
    pub fn with_fallback<T>(&self, work: impl Fn() -> T) -> T {
        let (device, outcome) = (self.engine.device(), work());
        if self.engine.device() == device { outcome } else { work() }
    }

    pub fn direction(&self, from: &str, to: &str) -> Result<Direction<'_>> {
        Direction::find(&self.folder.manifest, &self.tokenizers, &self.profile, from, to)
    }

    pub fn aligner(&self, direction: Direction, kind: AlignerKind, side: Side) -> Result<Aligner<'_>> {
        let eam = if kind == AlignerKind::Attention { None } else { self.eam(direction, side)? };
        let heads = &self.folder.manifest.alignment;
        match eam {
            Some(eam) => Ok(Aligner::Eam(eam)),
            None if kind == AlignerKind::Eam => Err(error!(
                Unsupported,
                "this model has no EAM for {} to {}; train one with `termweave train-eam`, or use the default method",
                direction.pair.from,
                direction.pair.to
            )),
            None => {
                Ok(Aligner::Heads(if side == Side::Input { &heads.input } else { &heads.output }.clone()))
            }
        }
    }

    fn eam(&self, direction: Direction, side: Side) -> Result<Option<&EamGraphs>> {
        let load = || {
            let eam = Eam::load(&self.folder, direction.pair, side)?;
            eam.map(|eam| self.engine.load_eam(eam).map(Box::new)).transpose()
        };
        self.eams[direction.index][side as usize].get_or_try_init(load).map(Option::as_deref)
    }
}
