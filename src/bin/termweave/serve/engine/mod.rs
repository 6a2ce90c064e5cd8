//! Translates what arrives together in batches.
//!
//! Each worker is one thread with a batch of its own, so a long text holds up only one of them.

mod models;
mod offer;
mod queue;
mod route;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Instant;

use anyhow::Result;
use parking_lot::Mutex;
use termweave::{Cancel, Options, Request, Translation, Translator};
use tokio::sync::oneshot;

use self::models::Models;
pub use self::offer::{Offer, Pair, Sources};
use self::queue::{Expected, Queue, Waiting};
use self::route::Route;
use super::failure::{Failure, Outcome};
use super::metrics::Metrics;
use crate::model::Running;

/// As the command's default.
const MOST_THREADS: usize = 8;

#[derive(Clone, Copy)]
pub struct Limits {
    pub threads: usize,
    pub batch_size: usize,
    pub queue: usize,
    pub model_bytes: u64,
}

impl Limits {
    pub fn new(running: &Running, queue: usize, model_bytes: u64) -> Self {
        let cores = || thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS));
        let threads = running.threads.map_or_else(cores, usize::from);
        Self { threads, batch_size: running.options().batch_on(termweave::Device::Cpu), queue, model_bytes }
    }
}

/// A request with the models that serve it.
#[derive(Clone)]
pub struct Job {
    pub route: Route,
    pub request: Request,
}

impl Job {
    pub fn with(self, change: impl FnOnce(Request) -> Request) -> Self {
        Self { request: change(self.request), ..self }
    }
}

pub struct Engine {
    pub offer: Offer,
    pub models: Arc<Models>,
    queue: Arc<Queue>,
    metrics: Arc<Metrics>,
    workers: Mutex<Vec<JoinHandle<()>>>,
}

impl Engine {
    pub fn start(offer: Offer, options: Options, limits: Limits, metrics: Arc<Metrics>) -> Result<Self> {
        let models = Arc::new(Models::new(options.threads(1), limits.model_bytes, metrics.clone()));
        // A fault of the runtime or the device shows now, and the first client does not wait.
        models.load(offer.first())?;
        let queue = Arc::new(Queue::new(limits.threads, limits.batch_size, limits.queue, metrics.clone()));
        let start_worker = |_| {
            let (queue, models) = (queue.clone(), models.clone());
            thread::Builder::new().name("termweave".to_owned()).spawn(move || work(&queue, &models))
        };
        let workers = Mutex::new((0..limits.threads).map(start_worker).collect::<Result<_, _>>()?);
        Ok(Self { offer, models, queue, metrics, workers })
    }

    /// Refuses more texts than the queue could ever hold, before any work is spent on them.
    pub fn check_count(&self, texts: usize) -> Outcome<()> {
        self.queue.check_size(texts)
    }

    /// The translation of each job, or the first failure. Dropping the future cancels them all.
    pub async fn translate(&self, jobs: Vec<Job>) -> Outcome<Vec<Translation>> {
        let (cancel, count) = (Cancel::new(), jobs.len());
        let characters: usize = jobs.iter().map(|job| job.request.source().0.chars().count()).sum();
        let waiting = jobs.into_iter().map(|Job { route, request }| {
            let (reply, answer) = oneshot::channel();
            (Waiting { route, request: request.cancel(&cancel), reply }, answer)
        });
        let (waiting, answers): (Vec<_>, Vec<_>) = waiting.unzip();
        self.queue.add(waiting)?;
        let mut client = Client { engine: self, cancel, answers, has_left: true };
        let mut translations = Vec::with_capacity(count);
        for (answer, number) in client.answers.iter_mut().zip(1..) {
            match answer.await.unwrap_or_else(|_| Err(Failure::fault())) {
                Ok(translation) => translations.push(translation),
                Err(failure) => {
                    client.has_left = false;
                    return Err(if count > 1 { failure.at(format_args!("text {number}")) } else { failure });
                }
            }
        }
        client.answers.clear();
        self.metrics.characters.inc_by(characters as u64);
        Ok(translations)
    }

    /// Waits for the workers, which end when the queue is empty.
    pub fn stop(&self) {
        self.queue.close();
        self.workers.lock().drain(..).for_each(|worker| drop(worker.join()));
    }
}

/// Takes back the work whose answers nobody waits for any more.
struct Client<'e> {
    engine: &'e Engine,
    cancel: Cancel,
    answers: Vec<oneshot::Receiver<Outcome<Translation>>>,
    has_left: bool,
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        if !self.answers.is_empty() {
            self.answers.clear();
            self.cancel.cancel();
            self.engine.queue.remove_abandoned();
            self.engine.metrics.cancelled.inc_by(self.has_left.into());
        }
    }
}

fn work(queue: &Queue, models: &Models) {
    let mut expected = Expected::nobody();
    while let Some(batch) = queue.take(expected) {
        let lease = models.get(&batch[0].route);
        let (requests, replies): (Vec<_>, Vec<_>) =
            batch.into_iter().map(|job| (job.request, job.reply)).unzip();
        let started = Instant::now();
        let outcomes = match lease {
            Ok(lease) => lease.with(|translator| translate(translator, &requests)),
            Err(failure) => vec![Err(failure); requests.len()],
        };
        expected = queue.finish(requests.len(), started.elapsed());
        replies.into_iter().zip(outcomes).for_each(|(reply, outcome)| drop(reply.send(outcome)));
    }
}

/// A panic fails only the request that causes it.
fn translate(translator: &Translator, requests: &[Request]) -> Vec<Outcome<Translation>> {
    match catch_unwind(AssertUnwindSafe(|| translator.translate_batch(requests))) {
        Ok(results) => results.into_iter().map(|result| Ok(result?)).collect(),
        Err(_) if requests.len() == 1 => vec![Err(Failure::fault())],
        Err(_) => requests.chunks(1).flat_map(|alone| translate(translator, alone)).collect(),
    }
}
