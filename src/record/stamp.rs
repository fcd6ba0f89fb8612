//! What tells one making of a step from every other.

use std::sync::atomic::{AtomicU64, Ordering};

/// A game whose last step has the same stamp as before stands just as it did then. No two games share one.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp(u64);

impl Stamp {
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
