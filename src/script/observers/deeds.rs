//! Which line of which effect made each change, when that is being traced.

use std::cell::{Cell, RefCell};

use crate::base::Place;
use crate::rules::Callback;
use crate::state::{Checkpoint, SeatSet};

/// One call by which a script changes the game or says something. It answers for all that happens until the next.
pub struct Deed {
    /// The label of the callback that was running.
    pub effect: String,
    pub place: Option<Place>,
    pub before: Checkpoint,
    /// How many things had been said before it.
    pub said: usize,
    pub is_announcement: bool,
    /// The secret that it revealed, in any words that tell it from another, and to whom.
    pub revealed: Option<(String, SeatSet)>,
}

#[derive(Default)]
pub struct Deeds {
    is_tracing: Cell<bool>,
    effect: RefCell<String>,
    done: RefCell<Vec<Deed>>,
}

impl Deeds {
    /// Runs `work`, and gives what scripts did meanwhile.
    pub fn trace<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<Deed>) {
        self.is_tracing.set(true);
        let result = work();
        self.is_tracing.set(false);
        (result, self.done.take())
    }

    #[inline(always)]
    pub(in crate::script) fn is_tracing(&self) -> bool {
        self.is_tracing.get()
    }

    #[cold]
    pub(in crate::script) fn begin_effect(&self, callback: &Callback) {
        self.effect.replace(callback.label.clone());
    }

    pub(in crate::script) fn add(&self, place: Option<Place>, before: Checkpoint, said: usize) {
        let effect = self.effect.borrow().clone();
        self.done.borrow_mut().push(Deed { effect, place, before, said, is_announcement: false, revealed: None });
    }

    /// Says more of the latest deed, if they are being traced.
    pub(in crate::script) fn describe(&self, describe: impl FnOnce(&mut Deed)) {
        if let Some(deed) = self.done.borrow_mut().last_mut() {
            describe(deed);
        }
    }
}
