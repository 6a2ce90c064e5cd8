//! From attempts to hypotheses: the search, on the model.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter::repeat_n;

use parking_lot::Mutex;

use super::task::{Prepared, prepare};
use crate::search::{Model, Output, Settings, Task, Work};
use crate::subwords::TokenGrammar;
use crate::translator::attempt::Attempt;
use crate::translator::loaded::Pace;
use crate::translator::memories::contrast::{self, Unadapted};
use crate::translator::memories::guidance::guidance;
use crate::translator::runner::Runner;
use crate::translator::terms::term::SentenceTerm;
use crate::translator::workers;
use crate::{Method, Request, Result};

/// Sentences that are longer than this on average make a batch smaller.
const TOKENS_PER_PLACE: usize = 32;

/// What the search found for an attempt, best first, and what it takes to read that.
pub struct Hypotheses {
    pub prepared: Prepared,
    pub outputs: Vec<(Output, Unadapted)>,
}

/// Searches all attempts, and returns what `finish` makes of each, in their order. One that has nothing for the
/// model to do has no hypotheses.
pub fn decode<'a, T: Send>(
    runner: &impl Runner,
    attempts: &[&Attempt<'a>],
    finish: impl Fn(&Attempt<'a>, Option<Hypotheses>) -> T + Sync,
) -> Vec<Result<T>> {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for (number, attempt) in attempts.iter().enumerate() {
        groups.entry(Group::of(attempt, runner.pace())).or_default().push(number);
    }
    let outcomes = Vec::from_iter(attempts.iter().map(|_| Mutex::new(None)));
    let record = |number: usize, found: Result<Option<Hypotheses>>| {
        *outcomes[number].lock() = Some(found.map(|hypotheses| finish(attempts[number], hypotheses)));
    };
    for (group, numbers) in groups {
        if let Err(error) = group.search(runner, attempts, numbers.clone(), &record) {
            for number in numbers {
                outcomes[number].lock().get_or_insert_with(|| Err(error.clone()));
            }
        }
    }
    outcomes.into_iter().map(|outcome| outcome.into_inner().expect("each attempt has an outcome")).collect()
}

/// Gets the number of an attempt and what was found for it.
type Record<'r> = &'r (dyn Fn(usize, Result<Option<Hypotheses>>) + Sync);

/// What attempts have in common that share a batch.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Group<'a> {
    direction: usize,
    to: &'a str,
    method: Method,
    beam: usize,
    n_best: usize,
    has_memory: bool,
    is_narrow: bool,
    is_pruned: bool,
}

impl<'a> Group<'a> {
    fn of(attempt: &Attempt<'a>, pace: Pace) -> Self {
        let Request { to, method, beam, n_best, rescorer, memories, .. } = attempt.plan.request;
        let has_memory = attempt.examples().is_some() || memories.iter().any(|own| own.etm.is_some());
        let is_narrow = pace.is_narrow && !has_memory && rescorer.is_none() && is_unconstrained(attempt);
        let n_best = if rescorer.is_some() { *beam.max(n_best) } else { *n_best };
        let widest = if attempt.follows_draft { attempt.profile().search.beam_after_draft } else { *beam };
        let is_limited = attempt.adjustments.most_characters.is_some();
        let beam =
            if is_limited { attempt.profile().search.beam_for_length } else { widest.min(*beam) }.max(n_best);
        Self {
            direction: attempt.plan.direction.index,
            to,
            method: *method,
            beam,
            n_best,
            has_memory,
            is_narrow,
            is_pruned: !pace.is_exact && !attempt.adjustments.is_unpruned,
        }
    }

    fn search(
        &self,
        runner: &impl Runner,
        attempts: &[&Attempt],
        mut numbers: Vec<usize>,
        record: Record,
    ) -> Result<()> {
        // Like lengths end together, and the short ones at the end leave no thread waiting.
        numbers.sort_by_cached_key(|&number| (Reverse(attempts[number].tokens), outline(attempts[number])));
        let alike = Vec::from_iter(numbers.chunk_by(|&a, &b| outline(attempts[a]) == outline(attempts[b])));
        let is_free =
            numbers.iter().all(|&number| attempts[number].terms.iter().all(SentenceTerm::is_drafted));
        let method =
            if is_free && self.method.needs().is_plain_without_terms { Method::None } else { self.method };
        let (plan, pace) = (attempts[numbers[0]].plan, runner.pace());
        let grammar = TokenGrammar::new(plan.direction.writer.vocabulary(), plan.target_language);
        let settings = Settings {
            profile: plan.direction.profile.clone(),
            beam: self.beam,
            n_best: self.n_best,
            prune: self.is_pruned,
            is_narrow: self.is_narrow,
            batch_size: pace.batch_size.min(numbers.len().div_ceil(pace.workers)),
            batch_tokens: pace.batch_size * TOKENS_PER_PLACE,
            start: plan.direction.pair.start,
        };
        let searched = workers::share(&alike, pace.workers, |queue| {
            let needs = if self.has_memory { method.needs().foreseeing() } else { method.needs() };
            let mut decoder = runner.decoder(plan.direction, needs)?;
            let reader =
                self.has_memory.then(|| runner.decoder(plan.direction, Method::None.needs().foreseeing()));
            let mut share =
                Share { reader: reader.transpose()?, attempts, queue, waiting: Vec::new(), record };
            method.search(&mut decoder, &grammar, &settings, &mut share).map(|()| vec![()])
        });
        searched.map(drop)
    }
}

/// Its text, prefix and terms. Attempts that have them in common mostly have the same task.
fn outline<'o>(attempt: &'o Attempt) -> Vec<&'o str> {
    let terms = attempt.terms.iter().flat_map(|term| term.forms.first()).map(|form| &*form.text);
    [attempt.source(), attempt.prefix()].into_iter().chain(terms).collect()
}

/// Whether the model writes a sentence freely, for the first time.
fn is_unconstrained(attempt: &Attempt) -> bool {
    attempt.terms.iter().all(SentenceTerm::is_drafted)
        && attempt.prefix().is_empty()
        && attempt.adjustments.are_none()
        && attempt.plan.request.forbidden.is_empty()
        && !attempt.plan.is_interface
}

/// The attempts that one search serves, since their tasks are the same.
type Served = Vec<(usize, Prepared)>;

/// One thread's share of a group.
struct Share<'s, 'q, M> {
    /// Reads a memory's examples by force, between the steps of the search.
    reader: Option<M>,
    attempts: &'s [&'s Attempt<'s>],
    /// Their numbers, with those of one outline together.
    queue: &'s workers::Queue<'q, &'q [usize]>,
    /// Tasks that have been prepared, and not yet begun.
    waiting: Vec<(Served, Task)>,
    record: Record<'s>,
}

impl<M: Model> Share<'_, '_, M> {
    fn prepare(&mut self, attempt: &Attempt) -> Result<Option<(Task, Prepared)>> {
        attempt.plan.monitor.check()?;
        let guidance = self.reader.as_mut().map(|reader| guidance(reader, attempt));
        prepare(attempt, guidance.transpose()?.unwrap_or_default())
    }

    fn hypotheses(
        &mut self,
        attempt: &Attempt,
        prepared: Prepared,
        outputs: Result<Vec<Output>>,
    ) -> Result<Hypotheses> {
        attempt.plan.monitor.check()?;
        let (tokens, matches, mut contrasted) =
            (&prepared.encoded.tokens, &prepared.guidance.near_matches, Vec::new());
        for output in outputs? {
            let found =
                self.reader.as_mut().map(|reader| contrast::check(reader, attempt, tokens, matches, &output));
            contrasted.push((output, found.transpose()?.unwrap_or_default()));
        }
        Ok(Hypotheses { outputs: contrasted, prepared })
    }
}

impl<M: Model> Work for Share<'_, '_, M> {
    type Label = Served;

    fn next(&mut self) -> Option<(Served, Task)> {
        while self.waiting.is_empty() {
            for &number in *self.queue.next()? {
                match self.prepare(self.attempts[number]) {
                    Ok(Some((task, prepared))) => {
                        match self.waiting.iter_mut().find(|(_, other)| *other == task) {
                            Some((served, _)) => served.push((number, prepared)),
                            None => self.waiting.push((vec![(number, prepared)], task)),
                        }
                    }
                    unsearched => (self.record)(number, unsearched.map(|_| None)),
                }
            }
        }
        self.waiting.pop()
    }

    /// A search goes on while any of its attempts wants it.
    fn check(&self, served: &Served) -> Result<()> {
        let mut checks = served.iter().map(|(number, _)| self.attempts[*number].plan.monitor.check());
        checks.clone().find(Result::is_ok).or_else(|| checks.next()).unwrap_or(Ok(()))
    }

    fn done(&mut self, served: Served, outputs: Result<Vec<Output>>) {
        let copies = repeat_n(outputs, served.len());
        for ((number, prepared), outputs) in served.into_iter().zip(copies) {
            let found = self.hypotheses(self.attempts[number], prepared, outputs);
            (self.record)(number, found.map(Some));
        }
    }
}
