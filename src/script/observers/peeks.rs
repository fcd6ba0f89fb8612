//! Whether a move's effects have looked at something that its mover does not know.

use std::cell::Cell;

use crate::state::{Perspective, Seat, State};

#[derive(Default)]
pub struct Peeks {
    /// `None` once there has been a peek, and while nobody asks.
    mover: Cell<Option<Seat>>,
}

impl Peeks {
    /// Runs a seat's move, and says whether it peeked.
    pub fn watching<T>(&self, mover: Seat, work: impl FnOnce() -> T) -> (T, bool) {
        self.mover.set(Some(mover));
        let result = work();
        (result, self.mover.take().is_none())
    }

    #[inline(always)]
    pub(in crate::script) fn is_watching(&self) -> bool {
        self.mover.get().is_some()
    }

    pub(in crate::script) fn note_unless(&self, state: &State, is_known: impl FnOnce(Perspective) -> bool) {
        if !is_known(state.seen_by(self.mover.get())) {
            self.mover.set(None);
        }
    }
}
