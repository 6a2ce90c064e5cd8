//! The safe Rust API. A request is planned as sentences with terms, searched, rendered and assembled.

mod assemble;
mod pairs;
mod plan;
mod render;
mod request;
mod terms;
mod translation;
mod workers;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::path::Path;

use once_cell::sync::OnceCell;

use self::plan::Plan;
use self::render::Rendered;
pub use self::request::{Inflect, Request, SentencePair, Split};
pub use self::translation::{Alternative, Link, TermReport, TermStatus, Translation};
use crate::error::error;
use crate::model::eam::{Eam, Side};
use crate::model::{Folder, TOKENIZER};
use crate::runtime::{Aligner, Decoder, EamGraphs, Engine, Focus};
use crate::search::{Settings, search};
use crate::subwords::Subwords;
use crate::{Device, Method, Options, Precision, Result};

/// A loaded model. It never changes, and any number of threads may use it at once.
pub struct Translator {
    /// For each direction, the input and the output EAM, loaded on first use.
    eams: Vec<[OnceCell<Option<EamGraphs>>; 2]>,
    engine: Engine,
    folder: Folder,
    subwords: Subwords,
    workers: usize,
    batch_size: usize,
    exact: bool,
}

/// A sentence of a call: the index of its request, and its index there.
type Place = (usize, usize);

impl Translator {
    /// Loads a model folder that [`import`](crate::import) made. This touches no network.
    pub fn load(folder: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let folder = Folder::open(folder.as_ref())?;
        let manifest = &folder.manifest;
        let subwords =
            Subwords::new(&folder.read(TOKENIZER)?, &manifest.tokens, manifest.dimensions.vocabulary)?;
        let engine = Engine::load(&folder, options)?;
        let batch_size = options.sentences_per_batch();
        let shares_sentences = batch_size > 1 && engine.device() == Device::Cpu;
        Ok(Self {
            eams: manifest.pairs.iter().map(|_| Default::default()).collect(),
            workers: if shares_sentences { options.thread_count() } else { 1 },
            engine,
            folder,
            subwords,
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

    /// Translates requests together, which is faster and changes no result. Each succeeds or fails alone.
    pub fn translate_batch(&self, requests: &[Request]) -> Vec<Result<Translation>> {
        let plans = Vec::from_iter(requests.iter().map(|request| self.plan(request)));
        let mut groups = BTreeMap::<_, Vec<Place>>::new();
        for (nth, plan) in plans.iter().enumerate() {
            let Ok(Plan { request, pair, sentences, .. }) = plan else { continue };
            let key = (*pair, request.method, request.beam.max(request.n_best), request.n_best);
            groups.entry(key).or_default().extend((0..sentences.len()).map(|sentence| (nth, sentence)));
        }

        let mut rendered = Vec::new();
        for ((pair, method, beam, n_best), mut places) in groups {
            let plan_of = |place: &Place| plans[place.0].as_ref().expect("only plans have places");
            // Like lengths end together, and the short ones at the end leave no thread waiting.
            places.sort_by_key(|place| std::cmp::Reverse(plan_of(place).sentences[place.1].tokens));
            let has_terms = places.iter().any(|place| !plan_of(place).sentences[place.1].terms.is_empty());
            let settings = Settings {
                // Without terms `guided` is plain search, and can do without its aligners.
                method: if method == Method::Guided && !has_terms { Method::None } else { method },
                beam,
                n_best,
                prune: !self.exact,
                batch_size: self.batch_size.min(places.len().div_ceil(self.workers)).max(1),
                start: self.folder.manifest.tokens.start,
            };
            let outcome = workers::share(&places, self.workers, |queue| {
                self.search(pair, &settings, queue.map(|place| (*place, plan_of(place))))
            });
            rendered.extend(
                outcome.unwrap_or_else(|error| {
                    places.iter().map(|&place| (place, Err(error.clone()))).collect()
                }),
            );
        }
        rendered.sort_by_key(|(place, _)| *place);

        let mut rendered = rendered.into_iter().map(|(_, ranked)| ranked);
        let assembled = Vec::from_iter(plans.iter().map(|plan| {
            let plan = plan.as_ref().map_err(Clone::clone)?;
            let own = Vec::from_iter(rendered.by_ref().take(plan.sentences.len()));
            Ok((plan, assemble::assemble(plan, &own.into_iter().collect::<Result<Vec<_>>>()?)))
        }));
        self.with_links(assembled)
    }

    /// One thread's share of a group of sentences.
    fn search<'a>(
        &self,
        pair: usize,
        settings: &Settings,
        sentences: impl Iterator<Item = (Place, &'a Plan<'a>)>,
    ) -> Result<Vec<(Place, Result<Vec<Rendered>>)>> {
        let aligners = settings.method.sides().iter().map(|&side| match settings.method {
            Method::EamOutput | Method::EamInput => self.eam_aligner(pair, side),
            Method::Guided if side == Side::Output || crate::search::tune::p("eamin", 0.0) > 0.0 => {
                self.best_aligner(pair, side)
            }
            _ => Ok(self.head_aligner(side)),
        });
        let mut decoder = Decoder::new(&self.engine, Focus::on(aligners.collect::<Result<Vec<_>>>()?));
        let (mut searched, mut unsearched) = (Vec::new(), Vec::new());
        let jobs = sentences.filter_map(|(place, plan)| {
            let sentence = &plan.sentences[place.1];
            match self.prepare(plan, sentence) {
                Ok(Some((task, prepared))) => return Some(((place, plan, prepared), task)),
                Ok(None) => unsearched.push((place, Ok(vec![self.render_unchanged(plan, sentence)]))),
                Err(error) => unsearched.push((place, Err(error))),
            }
            None
        });
        search(
            &mut decoder,
            self.subwords.vocabulary(),
            settings,
            jobs,
            |(place, plan, prepared), outputs| {
                let render = |output| self.render(plan, &plan.sentences[place.1], &prepared, output);
                searched.push((
                    place,
                    outputs
                        .as_ref()
                        .map(|outputs| outputs.iter().map(render).collect())
                        .map_err(Clone::clone),
                ));
            },
        )?;
        searched.append(&mut unsearched);
        Ok(searched)
    }

    /// Adds word links to the translations whose requests want them.
    #[expect(clippy::type_complexity)]
    fn with_links(
        &self,
        assembled: Vec<Result<(&Plan, (Translation, Vec<Range<usize>>))>>,
    ) -> Vec<Result<Translation>> {
        let wanting = assembled.iter().flatten().filter(|(plan, _)| plan.request.alignment);
        let pairs = wanting.flat_map(|(Plan { request, sentences, .. }, (translation, spans))| {
            sentences.iter().zip(spans).map(|(sentence, span)| {
                SentencePair::new(
                    &request.from,
                    &request.to,
                    &request.text[sentence.span.clone()],
                    &translation.text[span.clone()],
                )
            })
        });
        let mut aligned = self.align(&Vec::from_iter(pairs)).into_iter();
        let mut finish = |(plan, (mut translation, spans)): (&Plan, (Translation, Vec<Range<usize>>))| {
            let shift = |span: Range<usize>, by: usize| span.start + by..span.end + by;
            for ((sentence, span), links) in
                plan.sentences.iter().filter(|_| plan.request.alignment).zip(spans).zip(&mut aligned)
            {
                match links {
                    Ok(links) => translation.alignment.extend(links.into_iter().map(|link| Link {
                        source: shift(link.source, sentence.span.start),
                        target: shift(link.target, span.start),
                    })),
                    Err(error) => translation.warnings.push(format!("a sentence has no word links: {error}")),
                }
            }
            translation
        };
        assembled.into_iter().map(|result| result.map(&mut finish)).collect()
    }

    fn eam(&self, pair: usize, side: Side) -> Result<Option<&EamGraphs>> {
        let load = || {
            Eam::load(&self.folder, &self.folder.manifest.pairs[pair], side)?
                .map(|eam| self.engine.load_eam(&eam))
                .transpose()
        };
        self.eams[pair][side as usize].get_or_try_init(load).map(Option::as_ref)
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
