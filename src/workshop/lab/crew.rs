//! Threads that take games' numbers from one queue.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use super::referee::Failure;
use super::shards::Shard;
use crate::base::{Cancel, Error, Result, threads};

pub struct Crew {
    next: AtomicU64,
    stride: u64,
    end: AtomicU64,
    /// Only the earliest is kept, so that it is the same for any number of threads.
    failure: Mutex<Option<(u64, Failure)>>,
    pub cancel: Cancel,
    threads: usize,
}

impl Crew {
    /// A crew that plays one shard of the games.
    pub fn new(games: u64, shard: Shard, jobs: usize, cancel: &Cancel) -> Self {
        Self {
            next: AtomicU64::new(shard.index - 1),
            stride: shard.count,
            end: AtomicU64::new(games),
            failure: Mutex::new(None),
            cancel: cancel.clone(),
            threads: games.min(jobs as u64) as usize,
        }
    }

    /// The number of the next game to play, if there is one.
    pub fn take(&self) -> Option<u64> {
        let number = self.next.fetch_add(self.stride, Ordering::Relaxed);
        (self.is_before_end(number) && !self.cancel.is_cancelled()).then_some(number)
    }

    pub fn is_before_end(&self, number: u64) -> bool {
        number < self.end.load(Ordering::Relaxed)
    }

    /// Hands out no number from this one on.
    pub fn end_at(&self, number: u64) {
        self.end.fetch_min(number, Ordering::Relaxed);
    }

    /// What a game gave, unless it failed or was interrupted. After a failure no later game is begun.
    pub fn result<T>(&self, number: u64, played: Result<T, Failure>) -> Option<T> {
        let failure = match played {
            _ if self.cancel.is_cancelled() => return None,
            Ok(played) => return Some(played),
            Err(failure) => failure,
        };
        self.end_at(number);
        let mut first = self.failure.lock().ok()?;
        if first.as_ref().is_none_or(|(earlier, _)| number < *earlier) {
            *first = Some((number, failure));
        }
        None
    }

    /// Runs `work` on each thread, and gives what they all made.
    pub fn run<T: Send>(&self, work: impl Fn() -> Result<T> + Sync) -> Result<Vec<T>> {
        let results = std::thread::scope(|scope| {
            let start = |_| threads::for_scripts().spawn_scoped(scope, &work);
            let workers: Vec<_> = (0..self.threads).map(start).collect();
            let mut results = Vec::new();
            for worker in workers {
                let worker = worker.map_err(|cause| Error::limit(format!("cannot start a thread: {cause}")))?;
                match worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                    // It was stopped while it loaded the rules.
                    Err(_) if self.cancel.is_cancelled() => {}
                    result => results.push(result?),
                }
            }
            Ok(results)
        });
        match self.failure.lock().ok().and_then(|mut first| first.take()) {
            Some((number, failure)) if number <= self.end.load(Ordering::Relaxed) => Err(failure.report()),
            _ => results,
        }
    }
}
