//! Counts work, so that a bot can think for about so long without reading a clock.
//!
//! The count is the same on every machine and in every run. Its unit is about a nanosecond of a present-day processor.

use std::cell::Cell;

/// While the meter runs, Lua reports after this many instructions.
pub const INSTRUCTIONS_PER_TICK: i32 = 200;

/// What things cost.
pub mod cost {
    pub const INSTRUCTION: usize = 15;
    /// A script's call of a method, or its reading of a field.
    pub const BINDING: usize = 150;
    /// The core's call of a script.
    pub const CALLBACK: usize = 200;
    /// An item of a list that Lua is given, or a piece or cell that the core looks at.
    pub const ITEM: usize = 25;
    /// A key and its value, crossing either way.
    pub const ENTRY: usize = 300;
    /// A value of an argument that is tried.
    pub const CANDIDATE: usize = 80;
    /// Making a move and taking it back, but for its scripts.
    pub const MOVE: usize = 400;
}

#[derive(Default)]
pub struct Meter {
    work: Cell<u64>,
    /// Whether Lua's instructions are counted too. That slows them, so it is done only when somebody asks.
    pub(in crate::script) is_running: Cell<bool>,
    /// Set while Lua's own order of keys, which differs from run to run, decides what instructions there are.
    pub(in crate::script) is_paused: Cell<bool>,
}

impl Meter {
    #[inline(always)]
    pub fn add(&self, work: usize) {
        self.work.set(self.work.get().wrapping_add(work as u64));
    }

    /// Only the difference between two readings means anything.
    pub fn reading(&self) -> u64 {
        self.work.get()
    }

    pub(in crate::script) fn tick(&self) {
        if self.is_running.get() && !self.is_paused.get() {
            self.add(INSTRUCTIONS_PER_TICK as usize * cost::INSTRUCTION);
        }
    }
}
