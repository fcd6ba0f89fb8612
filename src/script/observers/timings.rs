//! The time spent in each callback, when that is being measured.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Timings(RefCell<Option<FxHashMap<String, Duration>>>);

impl Timings {
    /// Runs `work`, and gives the label of each callback that it called, with the time that they took.
    pub fn measure<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<(String, Duration)>) {
        self.0.replace(Some(FxHashMap::default()));
        let result = work();
        (result, self.0.take().into_iter().flatten().collect())
    }

    #[inline]
    pub(in crate::script) fn start(&self) -> Option<Instant> {
        self.0.borrow().is_some().then(Instant::now)
    }

    #[cold]
    pub(in crate::script) fn charge(&self, label: &str, started: Instant) {
        if let Some(timings) = self.0.borrow_mut().as_mut() {
            *timings.entry(label.into()).or_default() += started.elapsed();
        }
    }
}
