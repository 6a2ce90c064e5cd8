//! Shares one call's work out between threads.

use std::panic::resume_unwind;
use std::{slice, thread};

use parking_lot::Mutex;

use crate::Result;

/// Hands out each of its items once, in order, to whichever thread asks.
pub struct Queue<'a, T>(Mutex<slice::Iter<'a, T>>);

impl<'a, T> Iterator for &Queue<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        self.0.lock().next()
    }
}

/// Runs `work` on up to `threads` threads, and gathers what they return.
pub fn share<'a, T: Sync, R: Send>(
    items: &'a [T],
    threads: usize,
    work: impl Fn(&Queue<'a, T>) -> Result<Vec<R>> + Sync,
) -> Result<Vec<R>> {
    let queue = Queue(Mutex::new(items.iter()));
    let run = || work(&queue).inspect_err(|_| *queue.0.lock() = slice::Iter::default());
    let shares = on_each(threads.min(items.len()), run);
    Ok(shares.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// Runs `work` once on each of so many threads, and at least once.
///
/// The threads are the call's own, and end with it. So no call waits for another's, and none is left over when the
/// host forks or unloads the library.
pub fn on_each<R: Send>(threads: usize, work: impl Fn() -> R + Sync) -> Vec<R> {
    if threads <= 1 {
        return vec![work()];
    }
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().name("termweave".to_owned()).spawn_scoped(scope, &work).ok();
        let started = Vec::from_iter((0..threads).map_while(start));
        // Where the system has no threads to give, this one does the work.
        if started.is_empty() {
            return vec![work()];
        }
        started.into_iter().map(|thread| thread.join().unwrap_or_else(|cause| resume_unwind(cause))).collect()
    })
}
