//! What stands in for the alarm in a browser, which has no thread to ring the bell. The hook stays set, and whoever
//! listens for the bell looks at the time.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use mlua::ffi;

use crate::base::Result;

pub(super) const SETS_THE_HOOK: bool = false;
const INTERVAL: Duration = Duration::from_millis(50);
/// Reading the time is a call of JavaScript, which costs more than most of the work between two listenings.
const LISTENINGS_FOR_A_LOOK: u32 = 64;
/// Scripts are slower here, and one that keeps to its deadline in the program must not be stopped.
const SLOWING: u32 = 3;

pub type SharedBell = Rc<Bell>;

pub struct Bell {
    silenced: Cell<Instant>,
    listenings: Cell<u32>,
}

impl Bell {
    pub fn of_this_thread() -> Result<SharedBell> {
        Ok(Rc::new(Self { silenced: Cell::new(Instant::now()), listenings: Cell::new(0) }))
    }

    #[inline(always)]
    pub fn has_rung(&self) -> bool {
        self.listenings.set(self.listenings.get().wrapping_add(1));
        self.listenings.get().is_multiple_of(LISTENINGS_FOR_A_LOOK) && self.silenced.get().elapsed() > INTERVAL
    }

    pub fn silence(&self) {
        self.silenced.set(Instant::now());
    }

    #[inline(always)]
    pub(super) fn during<T>(&self, _: *mut ffi::lua_State, call: impl FnOnce() -> T) -> T {
        call()
    }
}

/// A browser does not tell a thread's own time, so this goes by the clock on the wall.
#[derive(Clone, Copy)]
pub struct ThreadTime(Instant);

impl ThreadTime {
    pub fn now() -> Self {
        Self(Instant::now())
    }

    pub fn duration_since(self, earlier: Self) -> Duration {
        self.0.duration_since(earlier.0) / SLOWING
    }
}
