//! What the runtime keeps of the moves that are being tried: where a trial stops, and how trials are kept finite.

use std::cell::{Cell, RefCell};

use crate::base::{Error, Result};
use crate::rules::FunctionId;

/// An effect that asks about legal moves starts further trials. Within this many, nothing is ensured.
const DEEPEST_EFFECTS: u32 = 2;

#[derive(Default)]
pub struct Trials {
    /// How many trials' effects are running, one within another.
    depth: Cell<u32>,
    has_stopped: Cell<bool>,
    /// The innermost check that is running.
    pub(in crate::script) running_check: Cell<Option<FunctionId>>,
    /// Checks that are trying a move, and so are not asked about it.
    excused: RefCell<Vec<FunctionId>>,
}

impl Trials {
    /// Runs a trial's effects. It is no error that they stop, but then it gives false.
    pub(in crate::script) fn run(&self, effects: impl FnOnce() -> Result<()>) -> Result<bool> {
        let had_stopped = self.has_stopped.replace(false);
        self.depth.set(self.depth.get() + 1);
        let result = effects();
        self.depth.set(self.depth.get() - 1);
        if self.has_stopped.replace(had_stopped) { Ok(false) } else { result.map(|()| true) }
    }

    /// The error that unwinds the effects. A script that catches it can change nothing more.
    pub(in crate::script) fn stop(&self) -> Error {
        self.has_stopped.set(true);
        Error::script("the trial stops here, at a die or a secret")
    }

    pub(in crate::script) fn has_stopped(&self) -> bool {
        self.has_stopped.get()
    }

    pub fn are_too_deep_to_ensure(&self) -> bool {
        self.depth.get() >= DEEPEST_EFFECTS
    }

    #[inline]
    pub fn is_excused(&self, check: FunctionId) -> bool {
        self.excused.borrow().contains(&check)
    }

    /// Runs `work`, in which this check allows every move.
    pub fn excusing<T>(&self, check: Option<FunctionId>, work: impl FnOnce() -> T) -> T {
        let before = self.excused.borrow().len();
        self.excused.borrow_mut().extend(check);
        let result = work();
        self.excused.borrow_mut().truncate(before);
        result
    }
}
