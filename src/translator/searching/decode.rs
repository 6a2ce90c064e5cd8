//! From attempts to hypotheses: the search, on the model.
//!
//! Each thread takes attempts from one queue into a batch of its own. What follows from an attempt goes back into the
//! queue at once, and so into a batch that is still running.

use std::iter::repeat_n;
use std::vec;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::queue::{Alike, Effort, Group, Job, Queue};
use super::task::{Prepared, prepare};
use crate::runtime::Room;
use crate::search::{Model, Output, Settings, Task, Work};
use crate::subwords::TokenGrammar;
use crate::translator::attempt::Attempt;
use crate::translator::loaded::Pace;
use crate::translator::memories::contrast::{self, Unadapted};
use crate::translator::memories::guidance::guidance;
use crate::translator::runner::Runner;
use crate::translator::workers;
use crate::{Device, Method, Result};

/// On the CPU, sentences that are longer than this on average make a batch smaller.
const TOKENS_PER_PLACE: usize = 32;
/// For fewer sentences than this the host is faster than the GPU's step, so another thread would only add steps.
const LEAST_GPU_BATCH: usize = 48;

/// What the search found for an attempt, best first, and what it takes to read that.
pub struct Hypotheses {
    pub prepared: Prepared,
    pub outputs: Vec<(Output, Unadapted)>,
}

/// Gets a job and what was found for it, and returns the jobs that follow. One that has nothing for the model to do
/// has no hypotheses.
type Conclude<'c, 'a, T> = &'c (dyn Fn(Job<'a, T>, Result<Option<Hypotheses>>) -> Vec<Job<'a, T>> + Sync);

/// Searches these jobs and all that follow from them, and concludes each once.
pub fn decode<'a, T: Send>(runner: &impl Runner, jobs: Vec<Job<'a, T>>, conclude: Conclude<'_, 'a, T>) {
    let call = Call { runner, queue: Mutex::new(Queue::new()), conclude };
    call.enqueue(jobs);
    let count = call.queue.lock().len();
    let threads = match runner.room() {
        Some(room) => room.workers.min(count.div_ceil(room.batch_size.min(LEAST_GPU_BATCH))),
        None => runner.pace().workers.min(count),
    };
    // On a GPU a batch begins with neighbours in length, so that only one thread has long slots.
    let takes = |[arrived, count, tokens]: [usize; 3]| {
        let fits =
            |room: Room| count <= room.batch_size.min(arrived.div_ceil(threads)) && room.holds(count, tokens);
        runner.room().is_some_and(fits)
    };
    // A thread ends when nothing waits. Whatever comes later is taken by the one that brings it.
    workers::on_each(threads, || {
        for (group, arrived, first) in std::iter::from_fn(|| call.queue.lock().pop_fullest(takes)) {
            call.search(group, arrived.div_ceil(threads), first);
        }
    });
}

struct Call<'c, 'a, R, T> {
    runner: &'c R,
    queue: Mutex<Queue<'a, T>>,
    conclude: Conclude<'c, 'a, T>,
}

impl<'a, R: Runner, T> Call<'_, 'a, R, T> {
    fn enqueue(&self, jobs: Vec<Job<'a, T>>) {
        if jobs.is_empty() {
            return;
        }
        let (pace, joins) = (self.runner.pace(), self.runner.room().is_some_and(|room| room.batch_size > 1));
        let mut queue = self.queue.lock();
        jobs.into_iter().for_each(|job| queue.push(job, pace, joins));
    }

    /// What a GPU has finished before it failed stands, and the CPU gets the rest.
    fn record(&self, job: Job<'a, T>, device: Device, found: Result<Option<Hypotheses>>) {
        let is_repeated = found.is_err() && device == Device::Cuda && self.runner.device() != device;
        self.enqueue(if is_repeated { vec![job] } else { (self.conclude)(job, found) });
    }

    /// Searches jobs of a group until none waits, at most `fair_share` at a time.
    fn search(&self, group: Group<'a>, fair_share: usize, first: Vec<Alike<'a, T>>) {
        let (runner, plan) = (self.runner, first[0][0].attempt.plan);
        let (device, pace, room) = (runner.device(), runner.pace(), runner.room());
        let settings = Settings {
            profile: plan.direction.profile.clone(),
            beam: group.beam,
            n_best: 1,
            prune: true,
            is_narrow: false,
            batch_size: room.map_or(pace.batch_size, |room| room.batch_size).min(fair_share),
            batch_tokens: room.map_or(pace.batch_size * TOKENS_PER_PLACE, |room| 2 * room.capacity),
            start: plan.direction.pair.start,
        };
        let mut batch = Batch::new(self, group, (device, pace, room), first);
        let mut run = || {
            let needs =
                if group.has_memory { group.method.needs().foreseeing() } else { group.method.needs() };
            let mut decoder = runner.decoder(plan.direction, needs)?;
            let reader =
                group.has_memory.then(|| runner.decoder(plan.direction, Method::None.needs().foreseeing()));
            let mut work = Share { reader: reader.transpose()?, batch: &mut batch };
            let grammar = TokenGrammar::new(plan.direction.writer.vocabulary(), plan.target_language);
            group.method.search(&mut decoder, &grammar, &settings, &mut work)
        };
        if let Err(error) = run() {
            let Batch { unprepared, waiting, running, .. } = batch;
            let begun = waiting.into_iter().map(|(search, _)| search).chain(running.into_values());
            let jobs = begun.flat_map(|search| search.served).map(|(job, _)| job).chain(unprepared.flatten());
            jobs.for_each(|job| self.record(job, device, Err(error.clone())));
            // Those that still wait would fail in the same way.
            while let Some(alike) =
                (runner.device() == device).then(|| self.queue.lock().pop(&group)).flatten()
            {
                alike.into_iter().for_each(|job| self.record(job, device, Err(error.clone())));
            }
        }
    }
}

/// The jobs that one search serves, since their tasks are the same.
struct Search<'a, T> {
    served: Vec<(Job<'a, T>, Prepared)>,
    effort: Effort,
    tokens: usize,
}

/// The jobs that a thread has taken from the queue.
struct Batch<'c, 'a, R, T> {
    call: &'c Call<'c, 'a, R, T>,
    group: Group<'a>,
    device: Device,
    pace: Pace,
    room: Option<Room>,
    unprepared: vec::IntoIter<Alike<'a, T>>,
    waiting: Vec<(Search<'a, T>, Task)>,
    /// By their labels.
    running: FxHashMap<usize, Search<'a, T>>,
    labels: usize,
    /// It takes no sentence while more than so many run.
    reopens_at: usize,
}

impl<'c, 'a, R, T> Batch<'c, 'a, R, T> {
    fn new(
        call: &'c Call<'c, 'a, R, T>,
        group: Group<'a>,
        (device, pace, room): (Device, Pace, Option<Room>),
        first: Vec<Alike<'a, T>>,
    ) -> Self {
        let unprepared = first.into_iter();
        let (waiting, running) = Default::default();
        Self {
            call,
            group,
            device,
            pace,
            room,
            unprepared,
            waiting,
            running,
            labels: 0,
            reopens_at: usize::MAX,
        }
    }

    /// Whether a GPU has room for a sentence of so many tokens. A batch that was full waits until a quarter of it has
    /// ended, so that the encoder runs seldom.
    fn admits(&mut self, tokens: usize) -> bool {
        let (Some(room), count @ 1..) = (self.room, self.running.len()) else { return true };
        if count > self.reopens_at {
            return false;
        }
        let longest = self.running.values().map(|search| search.tokens).fold(tokens, usize::max);
        let holds = room.holds(count + 1, longest);
        self.reopens_at = if holds { usize::MAX } else { 3 * count / 4 };
        holds
    }
}

/// A batch as the search sees it.
struct Share<'b, 'c, 'a, R, T, M> {
    batch: &'b mut Batch<'c, 'a, R, T>,
    /// Reads a memory's examples by force, between the steps of the search.
    reader: Option<M>,
}

impl<'a, R: Runner, T, M: Model> Share<'_, '_, 'a, R, T, M> {
    fn task_of(&mut self, attempt: &Attempt) -> Result<Option<(Task, Prepared)>> {
        attempt.plan.monitor.check()?;
        let guidance = self.reader.as_mut().map(|reader| guidance(reader, attempt));
        prepare(attempt, guidance.transpose()?.unwrap_or_default())
    }

    fn prepare(&mut self, job: Job<'a, T>) {
        let (found, Batch { call, device, pace, waiting, .. }) =
            (self.task_of(&job.attempt), &mut *self.batch);
        let Ok(Some((task, prepared))) = found else { return call.record(job, *device, found.map(|_| None)) };
        let effort = Effort::of(&job.attempt, *pace);
        match waiting.iter_mut().find(|(search, other)| search.effort == effort && *other == task) {
            Some((search, _)) => search.served.push((job, prepared)),
            None => waiting
                .push((Search { served: vec![(job, prepared)], effort, tokens: task.source.len() }, task)),
        }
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

impl<R: Runner, T, M: Model> Work for Share<'_, '_, '_, R, T, M> {
    type Label = usize;

    fn next(&mut self) -> Option<(usize, Task)> {
        while self.batch.waiting.is_empty() {
            let Batch { call, group, unprepared, .. } = &mut *self.batch;
            let jobs = unprepared.next().or_else(|| call.queue.lock().pop(group))?;
            jobs.into_iter().for_each(|job| self.prepare(job));
        }
        let batch = &mut *self.batch;
        let tokens = batch.waiting.last()?.0.tokens;
        let (search, task) = batch.admits(tokens).then(|| batch.waiting.pop())??;
        batch.labels += 1;
        batch.running.insert(batch.labels, search);
        Some((batch.labels, task))
    }

    fn settings(&self, label: &usize, shared: &Settings) -> Settings {
        let Effort { beam, n_best, is_narrow, is_pruned } = self.batch.running[label].effort;
        Settings { beam, n_best, is_narrow, prune: is_pruned, ..shared.clone() }
    }

    /// A search goes on while any of its attempts wants it.
    fn check(&self, label: &usize) -> Result<()> {
        let mut checks =
            self.batch.running[label].served.iter().map(|(job, _)| job.attempt.plan.monitor.check());
        checks.clone().find(Result::is_ok).or_else(|| checks.next()).unwrap_or(Ok(()))
    }

    fn done(&mut self, label: usize, outputs: Result<Vec<Output>>) {
        let served = self.batch.running.remove(&label).map_or(Vec::new(), |search| search.served);
        let copies = repeat_n(outputs, served.len());
        for ((job, prepared), outputs) in served.into_iter().zip(copies) {
            let found = self.hypotheses(&job.attempt, prepared, outputs);
            self.batch.call.record(job, self.batch.device, found.map(Some));
        }
    }
}
