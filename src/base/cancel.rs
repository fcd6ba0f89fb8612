//! A request to stop, which long work looks at now and then.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Error, Result};

/// Clones share one flag, so whoever keeps a clone can stop the work from another thread, or on Ctrl-C.
#[derive(Clone, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    /// That of some larger work, which stops this too.
    outer: Option<Arc<AtomicBool>>,
}

impl Cancel {
    /// This token, for work that is also to stop when the outer one is cancelled.
    pub fn within(&self, outer: &Self) -> Self {
        Self { flag: self.flag.clone(), outer: Some(outer.flag.clone()) }
    }

    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.outer.as_ref().is_some_and(|outer| outer.load(Ordering::Relaxed))
    }

    /// Lets further work run.
    pub fn reset(&self) {
        self.flag.store(false, Ordering::Relaxed);
    }

    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::interruption()) } else { Ok(()) }
    }

    /// Whether the two are clones of one token.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.flag, &other.flag)
    }
}
