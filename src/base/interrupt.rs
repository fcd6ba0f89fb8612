//! Ctrl-C as a request that long work looks at now and then.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Error, Result};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C cancels the running work instead of ending the process.
pub fn catch() {
    // This fails only if a handler is in place already, and then that one stays.
    ctrlc::set_handler(|| REQUESTED.store(true, Ordering::Relaxed)).ok();
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

pub fn clear() {
    REQUESTED.store(false, Ordering::Relaxed);
}

pub fn check() -> Result<()> {
    if requested() { Err(Error::limit("interrupted")) } else { Ok(()) }
}
