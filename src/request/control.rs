//! Watching and stopping a translation from outside.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::Result;
use crate::error::ensure;

/// Stops the requests that carry it, from any thread, within one decoder step. Clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes its requests fail with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled), for good.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[derive(Clone, Default)]
pub struct Control {
    pub cancel: Option<Cancel>,
    pub timeout: Option<Duration>,
    pub progress: Option<Arc<dyn Fn(usize, usize) + Send + Sync>>,
}

impl Control {
    pub fn check_cancelled(&self) -> Result<()> {
        let is_cancelled = self.cancel.as_ref().is_some_and(|cancel| cancel.0.load(Ordering::Relaxed));
        ensure!(!is_cancelled, Cancelled, "the translation was cancelled");
        Ok(())
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("cancel", &self.cancel)
            .field("timeout", &self.timeout)
            .finish_non_exhaustive()
    }
}

/// Stops a request and reports its progress, during one call.
pub struct Monitor<'a> {
    control: &'a Control,
    started: Instant,
    /// How many sentences are done, if it reports them.
    done: Option<Mutex<usize>>,
}

impl<'a> Monitor<'a> {
    pub fn new(control: &'a Control, started: Instant) -> Self {
        Self { control, started, done: Some(Mutex::new(0)) }
    }

    /// One for a part of the work, which stops with the whole and reports no progress.
    pub fn silent(&self) -> Self {
        Self { done: None, ..*self }
    }

    /// Fails if the request should stop.
    pub fn check(&self) -> Result<()> {
        self.control.check_cancelled()?;
        if let Some(timeout) = self.control.timeout {
            ensure!(
                self.started.elapsed() < timeout,
                TimedOut,
                "the translation took longer than its timeout of {timeout:?}"
            );
        }
        Ok(())
    }

    /// Tells the host that one more of `total` sentences is done. The lock keeps its calls apart and in order.
    pub fn sentence_done(&self, total: usize) {
        if let (Some(progress), Some(done)) = (&self.control.progress, &self.done) {
            let mut done = done.lock();
            *done += 1;
            progress(*done, total);
        }
    }
}
