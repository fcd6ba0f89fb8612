//! The limits that a script runs under: time, nesting and how much it may change.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::base::{Cancel, Error, Result};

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
    pub cancel: Cancel,
    looks: Cell<u32>,
    last_look: Cell<Option<Instant>>,
    elapsed: Cell<Duration>,
    stop: Cell<Option<Stop>>,
    /// Whether the next piece of work must begin by standing down.
    is_alert: Cell<bool>,
    has_hit_limit: Cell<bool>,
    depth: Cell<u32>,
    spent: Cell<usize>,
}

pub fn out_of_memory() -> Error {
    Error::limit(format!("the script was stopped: it uses more than {} MB of memory", MEMORY >> 20))
}

impl Guard {
    pub fn new(cancel: Cancel) -> Self {
        Self { cancel, ..Self::default() }
    }

    /// Starts the limits afresh, unless a script is running. Says whether the last work left the guard on alert.
    #[inline]
    pub fn begin(&self) -> bool {
        if self.depth.get() > 0 {
            return false;
        }
        self.looks.set(0);
        self.spent.set(0);
        self.is_alert.replace(false)
    }

    /// Lets scripts run again. Says whether one had reached a limit.
    pub fn stand_down(&self) -> bool {
        self.stop.set(None);
        self.has_hit_limit.replace(false)
    }

    /// Looks at the clock, and says whether to look again after every instruction.
    pub fn look(&self) -> bool {
        self.looks.set(self.looks.get().saturating_add(1));
        // Most work is over before a second look, and should not pay for the clock.
        if self.looks.get() == 1 {
            self.last_look.set(None);
            self.elapsed.set(Duration::ZERO);
            return false;
        }
        let now = Instant::now();
        let gap = self.last_look.replace(Some(now)).map_or(Duration::ZERO, |last| now - last);
        self.elapsed.set(self.elapsed.get() + gap.min(LONGEST_GAP));
        if self.elapsed.get() > DEADLINE {
            self.stop.set(Some(Stop::Deadline));
        } else if self.cancel.is_cancelled() {
            self.stop.set(Some(Stop::Interrupt));
        }
        let is_alarming = self.has_stopped() || gap > SLOW_GAP;
        if is_alarming {
            self.is_alert.set(true);
        }
        is_alarming
    }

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
