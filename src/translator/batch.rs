//! Runs the sentences of many requests through the search together.

use std::collections::BTreeMap;
use std::time::Instant;

use super::assemble::assemble;
use super::plan::{Plan, Sentence};
use super::render::Rendered;
use super::{Request, SentencePair, Translation, Translator, workers};
use crate::model::eam::Side;
use crate::runtime::{Decoder, Focus};
use crate::search::{Settings, search};
use crate::{Method, Result};

const UNLINKED: &str = "it is too long to align, so it has no word links and its tags may be misplaced";

/// Sentences that are longer than this on average make a batch smaller.
const TOKENS_PER_PLACE: usize = 32;

/// A sentence of a call.
#[derive(Clone, Copy)]
struct Job<'a> {
    /// Its place among all sentences of the call.
    number: usize,
    plan: &'a Plan<'a>,
    sentence: &'a Sentence<'a>,
}

/// A sentence's translations, best first.
type Outcome<'a> = (Job<'a>, Result<Vec<Rendered>>);

impl Translator {
    /// Translates requests together, which is faster and changes no result. Each succeeds or fails alone.
    pub fn translate_batch(&self, requests: &[Request]) -> Vec<Result<Translation>> {
        self.translate_each(requests.iter())
    }

    pub(crate) fn translate_each<'a>(
        &self,
        requests: impl Iterator<Item = &'a Request>,
    ) -> Vec<Result<Translation>> {
        let started = Instant::now();
        let plans = Vec::from_iter(requests.map(|request| self.plan(request, started)));
        let sentences = plans
            .iter()
            .flatten()
            .flat_map(|plan| plan.sentences.iter().map(move |sentence| (plan, sentence)));
        let mut groups = BTreeMap::<_, Vec<Job>>::new();
        for (number, (plan, sentence)) in sentences.enumerate() {
            let Request { method, beam, n_best, reranker, .. } = plan.request;
            let beam = *beam.max(n_best);
            let n_best = if reranker.is_some() { beam } else { *n_best };
            groups.entry((plan.pair, *method, beam, n_best)).or_default().push(Job {
                number,
                plan,
                sentence,
            });
        }

        let mut outcomes = Vec::new();
        for ((pair, method, beam, n_best), mut jobs) in groups {
            // Like lengths end together, and the short ones at the end leave no thread waiting.
            jobs.sort_by_key(|job| std::cmp::Reverse(job.sentence.tokens));
            let is_plain = method == Method::Guided && jobs.iter().all(|job| job.sentence.terms.is_empty());
            let settings = Settings {
                // Without terms `guided` is plain search, and can do without its aligners.
                method: if is_plain { Method::None } else { method },
                beam,
                n_best,
                prune: !self.exact,
                batch_size: self.batch_size.min(jobs.len().div_ceil(self.workers)),
                batch_tokens: self.batch_size * TOKENS_PER_PLACE,
                start: self.folder.manifest.pairs[pair].start,
            };
            let searched =
                workers::share(&jobs, self.workers, |queue| self.search(pair, &settings, queue.copied()));
            outcomes.extend(
                searched.unwrap_or_else(|error| jobs.iter().map(|&job| (job, Err(error.clone()))).collect()),
            );
        }
        outcomes.sort_by_key(|(job, _)| job.number);
        self.add_links(&mut outcomes);

        let mut outcomes = outcomes.into_iter().map(|(job, ranked)| rerank(job, ranked?));
        let translations = plans.iter().map(|plan| {
            let plan = plan.as_ref().map_err(Clone::clone)?;
            let own = Vec::from_iter(outcomes.by_ref().take(plan.sentences.len()));
            assemble(plan, &own.into_iter().collect::<Result<Vec<_>>>()?)
        });
        translations.collect()
    }

    /// One thread's share of a group of sentences.
    fn search<'a>(
        &self,
        pair: usize,
        settings: &Settings,
        jobs: impl Iterator<Item = Job<'a>>,
    ) -> Result<Vec<Outcome<'a>>> {
        let aligners = settings.method.sides().iter().map(|&side| match settings.method {
            Method::EamOutput | Method::EamInput => self.eam_aligner(pair, side),
            Method::Guided if side == Side::Output => self.best_aligner(pair, side),
            _ => Ok(self.head_aligner(side)),
        });
        let mut decoder = Decoder::new(&self.engine, Focus::on(aligners.collect::<Result<Vec<_>>>()?));
        let finished = |job: Job<'a>, ranked: Result<Vec<Rendered>>| {
            if ranked.is_ok() {
                job.plan.watch.sentence_done(job.plan.sentences.len());
            }
            (job, ranked)
        };
        let (mut searched, mut unsearched) = (Vec::new(), Vec::new());
        let tasks = jobs.filter_map(|job| {
            match self.prepare(job.plan, job.sentence) {
                Ok(Some((task, prepared))) => return Some(((job, prepared), task)),
                unchanged => unsearched.push(finished(
                    job,
                    unchanged.map(|_| vec![Rendered::unchanged(job.plan, job.sentence)]),
                )),
            }
            None
        });
        search(
            &mut decoder,
            self.tokenizers.target.vocabulary(),
            settings,
            tasks,
            |(job, _)| job.plan.watch.check(),
            |(job, prepared), outputs| {
                let render = |output| self.render(job.plan, job.sentence, &prepared, &output);
                searched
                    .push(finished(job, outputs.map(|outputs| outputs.into_iter().map(render).collect())));
            },
        )?;
        searched.append(&mut unsearched);
        Ok(searched)
    }

    /// Aligns the translations whose links the host, the markup or a reranker needs.
    fn add_links(&self, outcomes: &mut [Outcome]) {
        for chunk in outcomes.chunks_mut(4 * self.workers.max(2)) {
            let mut wanting = Vec::new();
            for (Job { plan, sentence, .. }, ranked) in chunk {
                let request = plan.request;
                let count = if request.reranker.is_some() || plan.lifted.has_tags_in(&sentence.span) {
                    usize::MAX
                } else {
                    usize::from(request.alignment)
                };
                if let Some(stop) = plan.watch.check().err().filter(|_| count > 0) {
                    *ranked = Err(stop);
                }
                for rendered in ranked.iter_mut().flatten().take(count) {
                    wanting.push((
                        SentencePair::new(&request.from, &request.to, plan.source(sentence), &rendered.text),
                        rendered,
                    ));
                }
            }
            let (pairs, wanting): (Vec<_>, Vec<_>) = wanting.into_iter().unzip();
            for (rendered, links) in wanting.into_iter().zip(self.align(&pairs)) {
                match links {
                    Ok(links) => rendered.links = links,
                    Err(error) if error.kind() == crate::ErrorKind::LimitExceeded => {
                        rendered.warnings.push(UNLINKED.to_owned())
                    }
                    Err(error) => rendered.warnings.push(format!("it has no word links: {error}")),
                }
            }
        }
    }
}

/// Every hypothesis has its terms, so a new order cannot break the guarantee.
fn rerank(Job { plan, sentence, .. }: Job, mut ranked: Vec<Rendered>) -> Result<Vec<Rendered>> {
    if let Some(reranker) = &plan.request.reranker {
        for rendered in &mut ranked {
            rendered.score = reranker.score(
                plan.source(sentence),
                &rendered.text,
                &rendered.links,
                rendered.score.into(),
            )? as f32;
        }
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    }
    Ok(ranked)
}
