//! The limits that a script runs under: time, nesting and how much it may change.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use crate::base::{Cancel, Error, Result};
use crate::script::raw::{Bell, SharedBell, ThreadTime};

pub const MEMORY: usize = 64 << 20;
/// Added for each cell, so that a script can list a large board.
pub const MEMORY_PER_CELL: usize = 160;

/// In the processor time of the script's own thread, which a busy machine or a suspended process does not add to.
const DEADLINE: Duration = Duration::from_secs(1);
/// A step that is replayed has kept to the deadline once, perhaps on a faster machine.
const DEADLINE_OF_REPLAY: Duration = Duration::from_secs(3);
/// A longer gap between two looks is the core's work on a huge board, not the script's.
const LONGEST_GAP: Duration = Duration::from_millis(400);
const DEEPEST_CALLS: u32 = 40;
/// Bytes that one move may add to the position and the log.
const ALLOWANCE: usize = 128 << 20;
const BYTES_PER_CHANGE: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Deadline,
    Interrupt,
}

pub struct Guard {
    pub cancel: RefCell<Cancel>,
    pub bell: SharedBell,
    deadline: Cell<Duration>,
    /// When the clock was last read in this piece of work, and how much time had been counted by then.
    last_look: Cell<Option<(ThreadTime, Duration)>>,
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
    pub fn new(cancel: Cancel) -> Result<Self> {
        Ok(Self {
            cancel: RefCell::new(cancel),
            bell: Bell::of_this_thread()?,
            deadline: Cell::new(DEADLINE),
            last_look: Cell::new(None),
            stop: Cell::new(None),
            is_alert: Cell::new(false),
            has_hit_limit: Cell::new(false),
            depth: Cell::new(0),
            spent: Cell::new(0),
        })
    }

    /// Gives scripts longer while steps are replayed.
    pub fn set_replaying(&self, is_replaying: bool) {
        self.deadline.set(if is_replaying { DEADLINE_OF_REPLAY } else { DEADLINE });
    }

    /// Starts the limits afresh, unless a script is running. Says whether the last work left the guard on alert.
    #[inline]
    pub fn begin(&self) -> bool {
        if self.is_script_running() {
            return false;
        }
        self.last_look.set(None);
        self.spent.set(0);
        self.is_alert.replace(false)
    }

    pub fn is_script_running(&self) -> bool {
        self.depth.get() > 0
    }

    /// Lets scripts run again. Says whether one had reached a limit.
    pub fn stand_down(&self) -> bool {
        self.stop.set(None);
        self.has_hit_limit.replace(false)
    }

    /// Looks at the clock, as the bell has rung. Most work is over before it first does.
    pub fn look(&self) {
        self.bell.silence();
        let now = ThreadTime::now();
        let counted = |(then, earlier)| earlier + now.duration_since(then).min(LONGEST_GAP);
        let elapsed = self.last_look.get().map_or(Duration::ZERO, counted);
        self.last_look.set(Some((now, elapsed)));
        if elapsed > self.deadline.get() {
            self.stop.set(Some(Stop::Deadline));
        } else if self.cancel.borrow().is_cancelled() {
            self.stop.set(Some(Stop::Interrupt));
        }
        if self.has_stopped() {
            self.is_alert.set(true);
        }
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
            Stop::Interrupt => Error::interruption(),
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
