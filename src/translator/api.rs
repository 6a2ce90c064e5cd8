//! The handle that hosts use.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::inspect::{self, Inspection};
use super::loaded::{LoadedModel, Models};
use super::memories::piece_evidence::piece_evidence;
use super::{branches, pairs};
use crate::align::links::{Link, Links};
use crate::align::train::{Lesson, Trainer};
use crate::import::cross_attention;
use crate::language::lexicon::Lexicon;
use crate::model::Folder;
use crate::model::catalogue::{self, Route};
use crate::model::eam::Eam;
use crate::model::profile::Profile;
use crate::runtime::{Activity, library};
use crate::subwords::Token;
use crate::{Device, Options, Precision, Request, Result, SentencePair, Translation};

/// A loaded model. It never changes, and any number of threads may use it at once.
pub struct Translator {
    model: Arc<LoadedModel>,
    into_english: Option<Arc<LoadedModel>>,
}

impl Translator {
    /// Loads a model folder that [`import`](crate::import()) made. This touches no network.
    pub fn load(folder: impl AsRef<Path>, options: &Options) -> Result<Self> {
        Ok(Self { model: Arc::new(LoadedModel::load(folder.as_ref(), options)?), into_english: None })
    }

    /// Loads two model folders that translate through English: the `first` into it, and the `second` out of it. The
    /// two together translate, but cannot align or score.
    pub fn load_through_english(
        first: impl AsRef<Path>,
        second: impl AsRef<Path>,
        options: &Options,
    ) -> Result<Self> {
        Ok(Self::through(&Self::load(first, options)?, &Self::load(second, options)?))
    }

    /// The same of two that are loaded already, and that it then shares.
    #[doc(hidden)]
    pub fn through(first: &Self, second: &Self) -> Self {
        Self { model: second.model.clone(), into_english: Some(first.model.clone()) }
    }

    fn models(&self) -> Models<'_> {
        Models { into_english: self.into_english.as_deref(), last: &self.model }
    }

    /// Loads the model for these languages and the options' [`Quality`](crate::Quality) from the user's cache, where
    /// `termweave setup` has put it, or else the two that translate through English. This touches no network either.
    pub fn load_cached(from: &str, to: &str, options: &Options) -> Result<Self> {
        let quality = options.quality;
        let route = library::home().and_then(|home| catalogue::find_route(&home, from, to, quality));
        let translator =
            Self::load_route(&route.ok_or_else(|| catalogue::not_cached(from, to, quality))?, options)?;
        translator.check_languages(from, to).map(|()| translator)
    }

    #[doc(hidden)]
    pub fn load_route(Route { into_english, last }: &Route, options: &Options) -> Result<Self> {
        match into_english {
            Some(first) => Self::load_through_english(first, last, options),
            None => Self::load(last, options),
        }
    }

    /// The device in use: the CPU or CUDA. Under [`Device::Auto`] it becomes CUDA once there is enough work, and the CPU
    /// again if the GPU fails.
    pub fn device(&self) -> Device {
        self.model.engine.device()
    }

    /// Why [`Device::Auto`] came to the CPU, if it has tried CUDA.
    pub fn cuda_failure(&self) -> Option<&str> {
        self.model.engine.cuda_failure()
    }

    /// The number format in use.
    pub fn precision(&self) -> Precision {
        self.model.engine.precision()
    }

    /// Fails, with a list of what the model offers, unless it translates between these languages.
    pub fn check_languages(&self, from: &str, to: &str) -> Result<()> {
        self.models().route(from, to).map(drop)
    }

    /// Translates one request.
    pub fn translate(&self, request: &Request) -> Result<Translation> {
        self.translate_batch(std::slice::from_ref(request)).remove(0)
    }

    /// Translates requests together, which is faster and changes no result. Each succeeds or fails alone.
    pub fn translate_batch(&self, requests: &[Request]) -> Vec<Result<Translation>> {
        self.translate_each(requests.iter())
    }

    pub(crate) fn translate_each<'a>(
        &self,
        requests: impl Iterator<Item = &'a Request>,
    ) -> Vec<Result<Translation>> {
        branches::translate(self.models(), requests)
    }

    pub(crate) fn lexicon(&self, language: &str) -> Result<Option<Arc<Lexicon>>> {
        self.model.lexicons.get(language)
    }

    /// Links each target word of each pair to a source word.
    pub fn align(&self, pairs: &[SentencePair]) -> Vec<Result<Vec<Link>>> {
        pairs::located(self.word_links(pairs), pairs)
    }

    /// Aligns in both directions and merges the links by grow-diag. `reverse` translates from each
    /// pair's target language to its source language, and may be this translator.
    pub fn align_symmetrically(&self, reverse: &Self, pairs: &[SentencePair]) -> Vec<Result<Vec<Link>>> {
        pairs::located(self.symmetric_links(reverse, pairs), pairs)
    }

    /// The log-probability of each target token of each pair, and last that of its end.
    ///
    /// Their mean is comparable to a translation's score. Load the model with
    /// [`Options::exact`](crate::Options::exact) to have the whole vocabulary in the softmax.
    pub fn score(&self, pairs: &[SentencePair]) -> Vec<Result<Vec<f32>>> {
        pairs::score(&self.model, pairs)
    }

    /// [`Self::align`] by word numbers.
    #[doc(hidden)]
    pub fn word_links(&self, pairs: &[SentencePair]) -> Vec<Result<Links>> {
        pairs::word_links(&self.model, pairs)
    }

    /// [`Self::align_symmetrically`] by word numbers.
    #[doc(hidden)]
    pub fn symmetric_links(&self, reverse: &Self, pairs: &[SentencePair]) -> Vec<Result<Links>> {
        pairs::symmetric_links(&self.model, &reverse.model, pairs)
    }

    #[doc(hidden)]
    pub fn trainer(&self, from: &str, to: &str) -> Result<Trainer<'_>> {
        let LoadedModel { engine, folder, tokenizers, .. } = &*self.model;
        Trainer::new(engine, folder, self.model.direction(from, to)?.pair, tokenizers, cross_attention)
    }

    /// A pair to train on, with the given word links as its labels or else the model's own.
    #[doc(hidden)]
    pub fn lesson(&self, pair: &SentencePair, links: Option<&Links>) -> Result<Lesson> {
        pairs::lesson(&self.model, pair, links)
    }

    /// Saves a trained EAM for a target language in `folder`, or else in the model's own, and returns its path.
    #[doc(hidden)]
    pub fn save_eam(&self, eam: &Eam, to: &str, folder: Option<&Path>) -> Result<PathBuf> {
        let eam = eam.for_pair(self.model.direction(&eam.about.from, to)?.pair);
        let path = folder.unwrap_or(&self.model.folder.path).join(eam.file_name());
        eam.save(&path)?;
        if folder.is_none() {
            // The manifest is read again, since it may list an EAM that was saved after loading.
            let mut own = Folder::open(&self.model.folder.path)?;
            own.manifest.eams.insert(eam.file_name()).then(|| own.save_manifest()).transpose()?;
        }
        Ok(path)
    }

    /// What the encoder reads and what the decoder writes, with prompts and EOS.
    #[doc(hidden)]
    pub fn tokens(&self, pair: &SentencePair) -> Result<[Vec<Token>; 2]> {
        let forced = pairs::encode(&self.model, pair)?.forced;
        Ok([forced.source, forced.target])
    }

    #[doc(hidden)]
    pub fn folder(&self) -> &Folder {
        &self.model.folder
    }

    pub(crate) fn profile(&self) -> &Profile {
        &self.model.profile
    }

    /// For fitting it, while no other translator shares the model.
    #[doc(hidden)]
    pub fn profile_mut(&mut self) -> &mut Profile {
        Arc::make_mut(&mut Arc::get_mut(&mut self.model).expect("the model is not shared").profile)
    }

    /// What each mode that was tried on the GPU made of the probe.
    #[doc(hidden)]
    pub fn probes(&self) -> &[String] {
        self.model.engine.probes()
    }

    #[doc(hidden)]
    pub fn gpu_activity(&self) -> Option<Activity> {
        self.model.engine.gpu_activity()
    }

    /// The numbers that the rewards of a memory's pieces are fitted to.
    #[doc(hidden)]
    pub fn piece_evidence(&self, request: &Request, translation: &str) -> Result<Vec<Vec<f32>>> {
        piece_evidence(&self.model, request, translation)
    }

    #[doc(hidden)]
    pub fn inspect(&self, pairs: &[SentencePair]) -> Result<Vec<Inspection>> {
        inspect::inspect(&self.model, pairs)
    }
}

impl fmt::Debug for Translator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Translator")
            .field("folder", &self.model.folder.path)
            .field("device", &self.device())
            .finish_non_exhaustive()
    }
}
