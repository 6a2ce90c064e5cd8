//! The documents that have been accepted and not yet collected. They are kept in memory only.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use parking_lot::Mutex;
use termweave::Cancel;
use tokio::sync::{Semaphore, watch};
use uuid::Uuid;

use super::failure::{Failure, Outcome};
use super::http::access::Secret;

const MOST_DOCUMENTS: usize = 32;
/// How long a result waits for its client.
const KEPT: Duration = Duration::from_secs(600);
/// The same while the server stops. DeepL's clients ask every five seconds.
const KEPT_WHILE_STOPPING: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub struct Finished {
    pub bytes: Bytes,
    pub characters: usize,
}

#[derive(Clone)]
pub enum Stage {
    Queued,
    Translating,
    Ended(Outcome<Finished>, Instant),
}

struct Document {
    key: Secret,
    stage: watch::Receiver<Stage>,
}

impl Document {
    fn has_waited(&self, time: Duration) -> bool {
        matches!(&*self.stage.borrow(), Stage::Ended(_, at) if at.elapsed() >= time)
    }

    fn has_failed(&self) -> bool {
        matches!(&*self.stage.borrow(), Stage::Ended(Err(_), _))
    }
}

pub struct Documents {
    by_id: Arc<Mutex<BTreeMap<String, Document>>>,
    /// Each document has a thread beside the engine's, so that no short text waits for it.
    threads: Arc<Semaphore>,
    /// An upload may have begun before the server was told to stop.
    is_closed: AtomicBool,
}

/// Stops the translation if its task is dropped.
struct Running(Cancel);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Documents {
    pub fn new(threads: usize) -> Self {
        Self {
            by_id: Arc::default(),
            threads: Arc::new(Semaphore::new(threads)),
            is_closed: AtomicBool::new(false),
        }
    }

    /// Returns the document's id and its key.
    pub fn add(
        &self,
        translate: impl FnOnce(&Cancel) -> Outcome<Finished> + Send + 'static,
    ) -> Outcome<[String; 2]> {
        if self.is_closed.load(Ordering::Relaxed) {
            return Err(Failure::stopping());
        }
        let mut by_id = self.by_id.lock();
        // A failure holds no bytes, and its client has no way to collect it.
        if by_id.len() >= MOST_DOCUMENTS {
            by_id.retain(|_, document| !document.has_failed());
        }
        if by_id.len() >= MOST_DOCUMENTS {
            return Err(Failure::busy(
                "too many documents are waiting or have not been collected; try again later",
            ));
        }
        let random = || Uuid::new_v4().simple().to_string().to_uppercase();
        let (id, key, (sender, stage)) = (random(), random() + &random(), watch::channel(Stage::Queued));
        by_id.insert(id.clone(), Document { key: Secret::new(&key), stage });
        let (threads, all, own) = (self.threads.clone(), self.by_id.clone(), id.clone());
        tokio::spawn(async move {
            let turn = threads.acquire().await;
            sender.send_replace(Stage::Translating);
            let running = Running(Cancel::new());
            let cancel = running.0.clone();
            let outcome = tokio::task::spawn_blocking(move || translate(&cancel)).await;
            sender.send_replace(Stage::Ended(
                outcome.unwrap_or_else(|_| Err(Failure::fault())),
                Instant::now(),
            ));
            drop(turn);
            let _ = tokio::time::timeout(KEPT, sender.closed()).await;
            all.lock().remove(&own);
        });
        Ok([id, key])
    }

    /// A wrong key is not told from a wrong id.
    pub fn stage(&self, id: &str, key: &str) -> Outcome<watch::Receiver<Stage>> {
        let by_id = self.by_id.lock();
        let document = by_id.get(id).filter(|document| Secret::new(key).is_among([&document.key]));
        let unknown =
            || Failure::not_found("there is no document with this id and key; each can be downloaded once");
        document.map(|document| document.stage.clone()).ok_or_else(unknown)
    }

    pub fn remove(&self, id: &str) {
        self.by_id.lock().remove(id);
    }

    /// Takes no more, and waits until each is translated, and its client has collected it or had the time to.
    pub async fn collected(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
        while !self.by_id.lock().values().all(|document| document.has_waited(KEPT_WHILE_STOPPING)) {
            tokio::time::sleep(POLL).await;
        }
    }
}
