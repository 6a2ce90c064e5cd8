//! From planned sentences to hypotheses: the search, on the model.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter::repeat_n;

use super::loaded::LoadedModel;
use super::memories::contrast::{self, Unadapted};
use super::memories::guidance::guidance;
use super::plan::{Plan, Remedies, Sentence};
use super::sentence_term::SentenceTerm;
use super::task::{Prepared, prepare};
use super::workers;
use crate::runtime::{Decoder, Focus};
use crate::search::{Output, Settings, Task, Work};
use crate::subwords::TokenGrammar;
use crate::{Method, Request, Result, language};

/// The draft has settled how the sentence begins, and a wider beam gains nothing for its time.
const REDRAFT_BEAM: usize = 3;

/// Sentences that are longer than this on average make a batch smaller.
const TOKENS_PER_PLACE: usize = 32;

/// A sentence of a call.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub plan: &'a Plan<'a>,
    pub sentence: &'a Sentence<'a>,
}

impl<'a> Job<'a> {
    /// Its text, prefix and terms. Jobs that have them in common mostly have the same task.
    fn outline(&self) -> Vec<&'a str> {
        let terms = self.sentence.terms.iter().flat_map(|term| term.forms.first()).map(|form| &*form.text);
        [self.plan.source(self.sentence), self.sentence.prefix].into_iter().chain(terms).collect()
    }
}

/// What the search found for a sentence, best first, and what it takes to read that.
pub struct Hypotheses {
    pub prepared: Prepared,
    pub outputs: Vec<(Output, Unadapted)>,
}

/// Searches all sentences, and returns what `finish` makes of each, in their order. A sentence that has
/// nothing for the model to do has no hypotheses.
pub fn decode<'a, T: Clone + Send>(
    model: &LoadedModel,
    jobs: &[Job<'a>],
    finish: impl Fn(Job<'a>, Option<Hypotheses>) -> T + Sync,
) -> Vec<Result<T>> {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for (number, Job { plan, sentence }) in jobs.iter().enumerate() {
        let Request { to, method, beam, n_best, rescorer, memories, .. } = plan.request;
        let has_memory = sentence.examples.is_some() || memories.iter().any(|memory| memory.etm.is_some());
        let is_narrow = model.is_searched_narrowly
            && !has_memory
            && rescorer.is_none()
            && is_unconstrained(plan, sentence);
        let beam = *beam.max(n_best);
        let n_best = if rescorer.is_some() { beam } else { *n_best };
        let beam = if sentence.is_redrafted { beam.min(REDRAFT_BEAM).max(n_best) } else { beam };
        groups
            .entry((plan.direction.index, to, *method, beam, n_best, has_memory, is_narrow))
            .or_default()
            .push(number);
    }
    let mut outcomes = Vec::new();
    for ((_, to, method, beam, n_best, has_memory, is_narrow), mut numbers) in groups {
        // Like lengths end together, and the short ones at the end leave no thread waiting.
        numbers.sort_by_cached_key(|&number| (Reverse(jobs[number].sentence.tokens), jobs[number].outline()));
        let alike = Vec::from_iter(numbers.chunk_by(|&a, &b| jobs[a].outline() == jobs[b].outline()));
        let has_terms =
            numbers.iter().any(|&number| jobs[number].sentence.terms.iter().any(|term| !term.is_drafted()));
        let method = if method.needs().is_plain_without_terms && !has_terms { Method::None } else { method };
        let direction = jobs[numbers[0]].plan.direction;
        let grammar = TokenGrammar::new(direction.writer.vocabulary(), language::of(to));
        let settings = Settings {
            beam,
            n_best,
            prune: !model.exact,
            is_narrow,
            batch_size: model.batch_size.min(numbers.len().div_ceil(model.workers())),
            batch_tokens: model.batch_size * TOKENS_PER_PLACE,
            start: direction.pair.start,
        };
        let searched = workers::share(&alike, model.workers(), |queue| {
            let new_decoder = |needs| model.engine.decoder(Focus::on(model.aligners(direction, needs)?));
            let mut decoder =
                new_decoder(if has_memory { method.needs().foreseeing() } else { method.needs() })?;
            let reader = has_memory.then(|| new_decoder(Method::None.needs().foreseeing())).transpose()?;
            let mut share = Share {
                model,
                reader,
                jobs,
                queue,
                finish: &finish,
                waiting: Vec::new(),
                outcomes: Vec::new(),
            };
            method.search(&mut decoder, &grammar, &settings, &mut share)?;
            Ok(share.outcomes)
        });
        outcomes
            .extend(searched.unwrap_or_else(|error| {
                numbers.iter().map(|&number| (number, Err(error.clone()))).collect()
            }));
    }
    outcomes.sort_by_key(|(number, _)| *number);
    outcomes.into_iter().map(|(_, outcome)| outcome).collect()
}

/// Whether the model writes a sentence freely, for the first time.
fn is_unconstrained(plan: &Plan, sentence: &Sentence) -> bool {
    sentence.terms.iter().all(SentenceTerm::is_drafted)
        && sentence.prefix.is_empty()
        && sentence.remedies == Remedies::default()
        && plan.request.forbidden.is_empty()
        && !plan.is_interface
}

/// The jobs that one search serves, since their tasks are the same.
type Served = Vec<(usize, Prepared)>;

/// One thread's share of a group of sentences.
struct Share<'s, 'q, 'a, T> {
    model: &'s LoadedModel,
    /// Reads a memory's examples by force, between the steps of the search.
    reader: Option<Decoder<'s>>,
    jobs: &'s [Job<'a>],
    /// The numbers of the jobs, with those of one outline together.
    queue: &'s workers::Queue<'q, &'q [usize]>,
    /// Tasks that have been prepared, and not yet begun.
    waiting: Vec<(Served, Task)>,
    finish: &'s dyn Fn(Job<'a>, Option<Hypotheses>) -> T,
    outcomes: Vec<(usize, Result<T>)>,
}

impl<T> Share<'_, '_, '_, T> {
    fn prepare(&mut self, Job { plan, sentence }: Job) -> Result<Option<(Task, Prepared)>> {
        plan.monitor.check()?;
        let guidance = self.reader.as_mut().map(|reader| guidance(self.model, reader, plan, sentence));
        prepare(plan, sentence, guidance.transpose()?.unwrap_or_default())
    }

    fn hypotheses(&mut self, plan: &Plan, prepared: Prepared, outputs: Vec<Output>) -> Result<Hypotheses> {
        let Prepared { encoded, guidance, .. } = &prepared;
        let contrasted = outputs.into_iter().map(|output| {
            let found = self.reader.as_mut().map(|reader| {
                contrast::check(self.model, reader, plan, &encoded.tokens, &guidance.near_matches, &output)
            });
            Ok((output, found.transpose()?.unwrap_or_default()))
        });
        Ok(Hypotheses { outputs: contrasted.collect::<Result<_>>()?, prepared })
    }

    fn record(&mut self, number: usize, found: Result<Option<Hypotheses>>) {
        self.outcomes.push((number, found.map(|hypotheses| (self.finish)(self.jobs[number], hypotheses))));
    }
}

impl<T> Work for Share<'_, '_, '_, T> {
    type Label = Served;

    fn next(&mut self) -> Option<(Served, Task)> {
        while self.waiting.is_empty() {
            for &number in *self.queue.next()? {
                match self.prepare(self.jobs[number]) {
                    Ok(Some((task, prepared))) => {
                        match self.waiting.iter_mut().find(|(_, other)| *other == task) {
                            Some((served, _)) => served.push((number, prepared)),
                            None => self.waiting.push((vec![(number, prepared)], task)),
                        }
                    }
                    unsearched => self.record(number, unsearched.map(|_| None)),
                }
            }
        }
        self.waiting.pop()
    }

    /// A search goes on while any of its jobs wants it.
    fn check(&self, served: &Served) -> Result<()> {
        let mut checks = served.iter().map(|(number, _)| self.jobs[*number].plan.monitor.check());
        checks.clone().find(Result::is_ok).or_else(|| checks.next()).unwrap_or(Ok(()))
    }

    fn done(&mut self, served: Served, outputs: Result<Vec<Output>>) {
        let copies = repeat_n(outputs, served.len());
        for ((number, prepared), outputs) in served.into_iter().zip(copies) {
            let plan = self.jobs[number].plan;
            let found = plan
                .monitor
                .check()
                .and(outputs)
                .and_then(|outputs| self.hypotheses(plan, prepared, outputs));
            self.record(number, found.map(Some));
        }
    }
}
