//! Scripts that fail while people are only being shown the game. A hook then costs no more than its own line or move.

use std::cell::{Cell, RefCell};

use crate::base::{Error, Result};
use crate::rules::FunctionId;
use crate::state::Viewer;

/// One typo can fail in many ways, and a few are enough to find it by.
const MOST_KEPT: usize = 8;

/// An error that was forgiven.
#[derive(Clone)]
pub struct Fault {
    pub error: Error,
    /// Whose secrets its message may tell.
    pub viewer: Viewer,
    /// The move that it has cost, by its index.
    pub rule: Option<usize>,
}

#[derive(Default)]
pub struct Faults {
    is_forgiving: Cell<bool>,
    met: RefCell<Vec<Fault>>,
    /// The special moves that count as not held, for as long as errors are being forgiven.
    barred: RefCell<Vec<usize>>,
    /// The hooks that have run into a limit for some viewer. Each further try would hold the table for a second.
    runaways: RefCell<Vec<(FunctionId, Viewer, Error)>>,
}

impl Faults {
    pub fn forgiving<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_forgiving = self.is_forgiving.replace(true);
        let result = work();
        self.is_forgiving.set(was_forgiving);
        if !was_forgiving {
            self.barred.borrow_mut().clear();
        }
        result
    }

    pub fn is_forgiving(&self) -> bool {
        self.is_forgiving.get()
    }

    pub fn note(&self, fault: Fault) {
        let mut met = self.met.borrow_mut();
        let is_same = |known: &Fault| known.error.is_at_same_line(&fault.error) && known.viewer == fault.viewer;
        if met.len() < MOST_KEPT && !met.iter().any(|known| is_same(known) && known.rule == fault.rule) {
            met.push(fault);
        }
    }

    /// Runs `work`, and forgets the faults that it has met.
    pub fn overlooking<T>(&self, work: impl FnOnce() -> T) -> T {
        let earlier = self.met.take();
        let result = work();
        self.met.replace(earlier);
        result
    }

    /// Those that have been met since this was last asked.
    pub fn take(&self) -> Vec<Fault> {
        self.met.take()
    }

    /// Whether one of those has cost this move.
    pub fn have_cost(&self, rule: usize, viewer: Viewer) -> bool {
        self.met.borrow().iter().any(|fault| (fault.rule, fault.viewer) == (Some(rule), viewer))
    }

    pub fn bar(&self, rule: usize) {
        self.barred.borrow_mut().push(rule);
    }

    #[inline]
    pub fn is_barred(&self, rule: usize) -> bool {
        self.barred.borrow().contains(&rule)
    }

    /// Runs a hook for a viewer, unless it has run away before and can be done without.
    pub fn unless_runaway<T>(&self, hook: FunctionId, viewer: Viewer, run: impl FnOnce() -> Result<T>) -> Result<T> {
        let is_this = |(function, own, _): &&(FunctionId, Viewer, Error)| (*function, *own) == (hook, viewer);
        if let Some((.., error)) = self.runaways.borrow().iter().find(is_this).filter(|_| self.is_forgiving()) {
            return Err(error.clone());
        }
        run().inspect_err(|error| {
            if error.is_runaway() && self.is_forgiving() {
                self.runaways.borrow_mut().push((hook, viewer, error.clone()));
            }
        })
    }
}
