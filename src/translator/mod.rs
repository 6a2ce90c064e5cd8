//! The safe Rust API. A request is planned as sentences with terms, searched, rendered and assembled.

mod assemble;
mod batch;
mod control;
mod inspect;
mod kept;
mod nouns;
mod pairs;
mod plan;
mod prepare;
mod render;
mod request;
mod terms;
mod translation;
mod workers;

use std::fmt;
use std::path::Path;

use once_cell::sync::OnceCell;

pub use self::control::Cancel;
pub use self::request::{Inflect, Request, SentencePair, Split};
pub use self::translation::{Alternative, Link, TermReport, TermStatus, Translation};
use crate::error::error;
use crate::log::{LogLevel, log};
use crate::model::Folder;
use crate::model::eam::{Eam, Side};
use crate::runtime::{Aligner, EamGraphs, Engine};
use crate::subwords::Tokenizers;
use crate::{Device, Options, Precision, Result};

/// A loaded model. It never changes, and any number of threads may use it at once.
pub struct Translator {
    /// For each direction, the input and the output EAM, loaded on first use.
    eams: Vec<[OnceCell<Option<Box<EamGraphs>>>; 2]>,
    engine: Engine,
    folder: Folder,
    tokenizers: Tokenizers,
    workers: usize,
    batch_size: usize,
    exact: bool,
}

impl Translator {
    /// Loads a model folder that [`import`](crate::import) made. This touches no network.
    pub fn load(folder: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let folder = Folder::open(folder.as_ref())?;
        let manifest = &folder.manifest;
        let tokenizers = Tokenizers::load(&folder)?;
        let engine = Engine::load(&folder, options)?;
        if let Some(reason) = &engine.cuda_failure {
            log(LogLevel::Info, reason);
        }
        log(
            LogLevel::Info,
            &format!("loaded {} in {} on {}", folder.path.display(), engine.precision(), engine.device()),
        );
        let batch_size = options.sentences_per_batch();
        let shares_sentences = batch_size > 1 && engine.device() == Device::Cpu;
        Ok(Self {
            eams: manifest.pairs.iter().map(|_| Default::default()).collect(),
            workers: if shares_sentences { options.thread_count() } else { 1 },
            engine,
            folder,
            tokenizers,
            batch_size,
            exact: options.exact,
        })
    }

    /// The device in use: the CPU or CUDA.
    pub fn device(&self) -> Device {
        self.engine.device()
    }

    /// Why [`Device::Auto`] came to the CPU, if it tried CUDA.
    pub fn cuda_failure(&self) -> Option<&str> {
        self.engine.cuda_failure.as_deref()
    }

    /// The number format in use.
    pub fn precision(&self) -> Precision {
        self.engine.precision()
    }

    /// Fails, with a list of what the model offers, unless it translates between these languages.
    pub fn check_languages(&self, from: &str, to: &str) -> Result<()> {
        self.folder.manifest.find_pair(from, to).map(drop)
    }

    /// Translates one request.
    pub fn translate(&self, request: &Request) -> Result<Translation> {
        self.translate_batch(std::slice::from_ref(request)).remove(0)
    }

    fn eam(&self, pair: usize, side: Side) -> Result<Option<&EamGraphs>> {
        let load = || {
            Eam::load(&self.folder, &self.folder.manifest.pairs[pair], side)?
                .map(|eam| self.engine.load_eam(&eam).map(Box::new))
                .transpose()
        };
        self.eams[pair][side as usize].get_or_try_init(load).map(Option::as_deref)
    }

    fn eam_aligner(&self, pair: usize, side: Side) -> Result<Aligner<'_>> {
        let languages = &self.folder.manifest.pairs[pair];
        self.eam(pair, side)?.map(Aligner::Eam).ok_or_else(|| {
            error!(Unsupported, "this model has no EAM for {} to {}; train one with `termweave train-eam`, or use the default method", languages.from, languages.to)
        })
    }

    fn head_aligner(&self, side: Side) -> Aligner<'_> {
        let heads = &self.folder.manifest.alignment;
        Aligner::Heads(if side == Side::Input { heads.input.clone() } else { heads.output.clone() })
    }

    fn best_aligner(&self, pair: usize, side: Side) -> Result<Aligner<'_>> {
        Ok(self.eam(pair, side)?.map_or_else(|| self.head_aligner(side), Aligner::Eam))
    }
}

impl fmt::Debug for Translator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Translator")
            .field("folder", &self.folder.path)
            .field("device", &self.device())
            .finish_non_exhaustive()
    }
}
