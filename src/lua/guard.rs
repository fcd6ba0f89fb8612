//! The limits that a script runs under: time, nesting and how much it may change.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::Host;
use super::raw::Tag;
use crate::base::{Error, Result, interrupt};

pub const MEMORY: usize = 64 << 20;
/// Added for each cell, so that a script can list a large board.
pub const MEMORY_PER_CELL: usize = 160;
pub const INSTRUCTIONS_PER_LOOK: i32 = 100;

const DEADLINE: Duration = Duration::from_millis(1000);
/// A longer gap between two looks is the process's being suspended, not the script's doing.
const LONGEST_GAP: Duration = Duration::from_millis(400);
/// Past this gap single instructions are slow, as with huge strings, so the guard looks after each.
const SLOW_GAP: Duration = Duration::from_millis(20);
const DEEPEST_CALLS: u32 = 40;
/// Bytes that one move may add to the position and the log.
const ALLOWANCE: usize = 128 << 20;
const BYTES_PER_CHANGE: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Deadline,
    Interrupt,
}

#[derive(Default)]
pub struct Guard {
    looks: Cell<u32>,
    last_look: Cell<Option<Instant>>,
    elapsed: Cell<Duration>,
    stop: Cell<Option<Stop>>,
    /// Whether the next piece of work must begin with `recover`.
    is_alert: Cell<bool>,
    has_hit_limit: Cell<bool>,
    depth: Cell<u32>,
    spent: Cell<usize>,
}

pub fn out_of_memory() -> Error {
    Error::limit(format!("the script was stopped: it uses more than {} MB of memory", MEMORY >> 20))
}

impl Guard {
    #[inline]
    pub fn descend(&self) -> Result<()> {
        if self.depth.get() >= DEEPEST_CALLS {
            return Err(Error::limit(format!(
                "rules call each other more than {DEEPEST_CALLS} deep; is there an endless recursion?"
            )));
        }
        self.depth.set(self.depth.get() + 1);
        Ok(())
    }

    #[inline]
    pub fn ascend(&self) {
        self.depth.set(self.depth.get() - 1);
    }

    #[inline]
    pub fn has_stopped(&self) -> bool {
        self.stop.get().is_some()
    }

    pub fn note_limit(&self) {
        self.has_hit_limit.set(true);
        self.is_alert.set(true);
    }

    pub fn stop_error(&self) -> Option<Error> {
        self.stop.get().map(|stop| match stop {
            Stop::Deadline => {
                Error::limit("the script was stopped: it ran for more than a second; is there an endless loop?")
            }
            Stop::Interrupt => Error::limit("interrupted"),
        })
    }

    #[inline]
    pub fn charge(&self, bytes: usize) -> Result<()> {
        self.spent.set(self.spent.get().saturating_add(bytes));
        if self.spent.get() > ALLOWANCE {
            Err(Error::limit("the script was stopped: it changes too much in one move"))
        } else {
            Ok(())
        }
    }

    #[inline]
    pub fn charge_changes(&self, changes: usize) -> Result<()> {
        self.charge(changes.saturating_mul(BYTES_PER_CHANGE))
    }
}

impl Host {
    /// Starts the limits afresh for a new piece of work, unless it is part of a script's own.
    #[inline]
    pub fn begin_work(&self) {
        let guard = &self.guard;
        if guard.depth.get() == 0 {
            guard.looks.set(0);
            guard.spent.set(0);
            if guard.is_alert.replace(false) {
                self.recover();
            }
        }
    }

    /// Goes back to normal after a script has been slow, or has been stopped.
    #[cold]
    fn recover(&self) {
        self.guard.stop.set(None);
        self.watch(INSTRUCTIONS_PER_LOOK, false);
        if self.guard.has_hit_limit.replace(false) && self.is_loaded() {
            let (pieces, tables) = self.state().sizes();
            self.vm.forget_from(Tag::Piece, pieces);
            self.vm.forget_from(Tag::Table, tables);
            self.vm.collect_garbage();
        }
    }

    /// Looks at the clock. Once it says no, every further instruction fails, so `pcall` cannot carry on.
    pub(super) fn may_go_on(&self) -> bool {
        let guard = &self.guard;
        guard.looks.set(guard.looks.get().saturating_add(1));
        // Most work is over before a second look, and should not pay for the clock.
        if guard.looks.get() == 1 {
            guard.last_look.set(None);
            guard.elapsed.set(Duration::ZERO);
            return true;
        }
        let now = Instant::now();
        let gap = guard.last_look.replace(Some(now)).map_or(Duration::ZERO, |last| now - last);
        guard.elapsed.set(guard.elapsed.get() + gap.min(LONGEST_GAP));
        if guard.elapsed.get() > DEADLINE {
            guard.stop.set(Some(Stop::Deadline));
        } else if interrupt::requested() {
            guard.stop.set(Some(Stop::Interrupt));
        }
        if guard.has_stopped() || gap > SLOW_GAP {
            guard.is_alert.set(true);
            self.watch(1, false);
        }
        !guard.has_stopped()
    }

    /// For bindings that do much work in one instruction.
    pub(super) fn check_deadline(&self) -> Result<()> {
        if self.may_go_on() { Ok(()) } else { self.guard.stop_error().map_or(Ok(()), Err) }
    }
}
