//! The texts that wait, and how they are dealt into batches.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use termweave::{Request, Translation};
use tokio::sync::oneshot;

use super::route::Route;
use crate::serve::failure::{Failure, Outcome};
use crate::serve::metrics::Metrics;

/// A text takes a place for each so many bytes, which are about a long sentence.
const BYTES_PER_PLACE: usize = 256;
/// A worker waits for its clients' next texts for at most this part of the time that their last ones took.
const PATIENCE: u32 = 20;
const LONGEST_WAIT: Duration = Duration::from_millis(25);

pub struct Waiting {
    pub route: Route,
    pub request: Request,
    pub reply: oneshot::Sender<Outcome<Translation>>,
}

impl Waiting {
    fn places(&self) -> usize {
        self.request.source().0.len().div_ceil(BYTES_PER_PLACE).max(1)
    }
}

/// Clients that have just been answered mostly send again at once. A worker that began with the first of them would
/// make the rest wait, and from then on they would come in two batches. A lone client is never waited with.
#[derive(Clone, Copy)]
pub struct Expected {
    texts: usize,
    until: Instant,
}

impl Expected {
    pub fn nobody() -> Self {
        Self { texts: 0, until: Instant::now() }
    }
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Waiting>,
    places: usize,
    running: usize,
    is_closed: bool,
}

pub struct Queue {
    state: Mutex<State>,
    arrival: Condvar,
    workers: usize,
    batch_size: usize,
    most_places: usize,
    metrics: Arc<Metrics>,
}

impl Queue {
    pub fn new(workers: usize, batch_size: usize, most_places: usize, metrics: Arc<Metrics>) -> Self {
        Self { state: Mutex::default(), arrival: Condvar::new(), workers, batch_size, most_places, metrics }
    }

    /// To try again would not help such a request.
    pub fn check_size(&self, places: usize) -> Outcome<()> {
        let most = self.most_places;
        let message = || format!("the texts need {places} places in a queue of {most}; send them in parts");
        (places <= most).then_some(()).ok_or_else(|| Failure::too_large(message()))
    }

    /// Takes all of a request's texts or none.
    pub fn add(&self, texts: Vec<Waiting>) -> Outcome<()> {
        let places = texts.iter().map(Waiting::places).sum();
        self.check_size(places)?;
        let mut state = self.state.lock();
        if state.places + places > self.most_places {
            return Err(Failure::busy("too many texts are waiting; try again later"));
        }
        state.places += places;
        state.waiting.extend(texts);
        self.publish(&state);
        drop(state);
        self.arrival.notify_all();
        Ok(())
    }

    /// Waits for the next batch: the oldest text, and those after it that need the same models.
    pub fn take(&self, expected: Expected) -> Option<Vec<Waiting>> {
        let mut state = self.state.lock();
        self.arrival.wait_while_until(
            &mut state,
            |state| state.waiting.len() < expected.texts,
            expected.until,
        );
        self.arrival.wait_while(&mut state, |state| state.waiting.is_empty() && !state.is_closed);
        let (route, share) = (state.waiting.front()?.route.clone(), self.share(&state));
        let (mut batch, mut places, mut next) = (Vec::new(), 0, 0);
        while let Some(text) = state.waiting.get(next).filter(|_| batch.len() < share) {
            // Short texts do not wait for the end of a much longer one.
            let fits = batch.is_empty() || places + text.places() <= 2 * self.batch_size;
            if fits && text.route == route {
                places += text.places();
                batch.extend(state.waiting.remove(next));
            } else {
                next += 1;
            }
        }
        state.places -= places;
        state.running += batch.len();
        self.publish(&state);
        self.metrics.batches.observe(batch.len() as f64);
        Some(batch)
    }

    /// Notes the end of a batch, before its clients are answered.
    pub fn finish(&self, texts: usize, took: Duration) -> Expected {
        let mut state = self.state.lock();
        let until = Instant::now() + (took / PATIENCE).min(LONGEST_WAIT);
        let expected = Expected { texts: self.share(&state), until };
        state.running -= texts;
        self.publish(&state);
        expected
    }

    /// Frees the places of those whose clients have left.
    pub fn remove_abandoned(&self) {
        let mut state = self.state.lock();
        state.waiting.retain(|text| !text.reply.is_closed());
        state.places = state.waiting.iter().map(Waiting::places).sum();
        self.publish(&state);
    }

    pub fn close(&self) {
        self.state.lock().is_closed = true;
        self.arrival.notify_all();
    }

    /// Each worker's part of all that is unanswered.
    fn share(&self, state: &State) -> usize {
        (state.waiting.len() + state.running).div_ceil(self.workers).min(self.batch_size)
    }

    fn publish(&self, state: &State) {
        self.metrics.waiting.set(state.waiting.len() as i64);
        self.metrics.running.set(state.running as i64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::serve::engine::route::Model;

    /// Each text with the name of its model.
    fn queue_of(workers: usize, texts: &[(&str, &str)]) -> Queue {
        let queue = Queue::new(workers, 4, 100, Arc::new(Metrics::new()));
        let waiting = texts.iter().map(|&(model, text)| Waiting {
            route: Route::from_iter([Model { folder: model.into(), bytes: 0 }]),
            request: Request::new("en", "de", text),
            reply: oneshot::channel().0,
        });
        queue.add(waiting.collect()).unwrap();
        queue.close();
        queue
    }

    /// The first letter of each text of each batch.
    fn batches(queue: &Queue) -> Vec<String> {
        let letters = |batch: Vec<Waiting>| batch.iter().map(|text| &text.request.source().0[..1]).collect();
        std::iter::from_fn(|| queue.take(Expected::nobody())).map(letters).collect()
    }

    #[test]
    fn a_batch_has_the_oldest_texts_of_one_model() {
        let texts = [("x", "a"), ("y", "b"), ("x", "c"), ("x", "d"), ("x", "e"), ("y", "f"), ("x", "g")];
        assert_eq!(batches(&queue_of(1, &texts)), ["acde", "bf", "g"]);
    }

    #[test]
    fn workers_share_what_waits() {
        assert_eq!(batches(&queue_of(2, &[("x", "a"), ("x", "b"), ("x", "c"), ("x", "d")])), ["ab", "cd"]);
    }

    #[test]
    fn a_long_text_goes_alone() {
        let long = "L".repeat(10 * BYTES_PER_PLACE);
        assert_eq!(batches(&queue_of(1, &[("x", "a"), ("x", &long), ("x", "b")])), ["ab", "L"]);
    }

    #[test]
    fn a_worker_expects_its_clients_back_beside_those_that_wait() {
        let queue = queue_of(1, &[("x", "a"), ("y", "b"), ("y", "c")]);
        let first = queue.take(Expected::nobody()).unwrap();
        assert_eq!(queue.finish(first.len(), Duration::ZERO).texts, 3);
        queue.remove_abandoned();
        assert_eq!(batches(&queue), [""; 0]);
    }
}
