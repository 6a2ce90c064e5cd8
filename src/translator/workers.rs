//! Shares one call's work out between threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::Result;

/// Hands out each of its items once, in order, to whichever thread asks.
pub struct Queue<'a, T> {
    items: &'a [T],
    next: AtomicUsize,
}

impl<'a, T> Iterator for &Queue<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        self.items.get(self.next.fetch_add(1, Ordering::Relaxed))
    }
}

/// Runs `work` on up to `threads` threads, this one among them, and gathers what they return.
pub fn share<'a, T: Sync, R: Send>(
    items: &'a [T],
    threads: usize,
    work: impl Fn(&Queue<'a, T>) -> Result<Vec<R>> + Sync,
) -> Result<Vec<R>> {
    let queue = Queue { items, next: AtomicUsize::new(0) };
    let run = || work(&queue).inspect_err(|_| queue.next.store(items.len(), Ordering::Relaxed));
    thread::scope(|scope| {
        // Where the system has no more threads to give, those that did start do all the work.
        let spawn = |_| thread::Builder::new().name("termweave".to_owned()).spawn_scoped(scope, run).ok();
        let helpers = Vec::from_iter((1..threads.min(items.len())).map_while(spawn));
        let own = run();
        let others = helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        let all = Vec::from_iter([own].into_iter().chain(others));
        Ok(all.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    })
}
