//! The alarm that tells a thread to look at its clock. Until it rings, scripts run with no hook at all.
//!
//! One thread rings every other's bell at intervals. A script may be in a loop that never comes back to Rust, so on
//! Unix its thread also gets a signal, whose handler sets the hook. Elsewhere the hook stays set, and listens for the
//! bell.

use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

pub use cpu_time::ThreadTime;
use mlua::ffi;

use crate::base::{Error, Result};

/// Whether the alarm sets the hook when it is needed.
pub(super) const SETS_THE_HOOK: bool = cfg!(unix);

const INTERVAL: Duration = Duration::from_millis(50);

pub type SharedBell = Arc<Bell>;

/// One for each thread that runs scripts.
#[derive(Default)]
pub struct Bell {
    has_rung: AtomicBool,
    /// The interpreter that the thread is in, or null.
    running: AtomicPtr<ffi::lua_State>,
}

impl Bell {
    pub fn of_this_thread() -> Result<SharedBell> {
        static STARTED: OnceLock<Result<()>> = OnceLock::new();
        STARTED.get_or_init(start).clone()?;
        Ok(SUBSCRIPTION.with(|subscription| subscription.0.clone()))
    }

    #[inline(always)]
    pub fn has_rung(&self) -> bool {
        self.has_rung.load(Relaxed)
    }

    pub fn silence(&self) {
        self.has_rung.store(false, Relaxed);
    }

    /// Runs `call`, during which the signal may set this interpreter's hook.
    #[inline(always)]
    pub(super) fn during<T>(&self, state: *mut ffi::lua_State, call: impl FnOnce() -> T) -> T {
        let outer = self.running.load(Relaxed);
        self.running.store(state, Relaxed);
        let result = call();
        self.running.store(outer, Relaxed);
        result
    }
}

type Subscribers = Vec<(Arc<Bell>, signal::Thread)>;

fn subscribers() -> MutexGuard<'static, Subscribers> {
    static ALL: Mutex<Subscribers> = Mutex::new(Vec::new());
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a thread among the subscribers until it ends, and no longer.
struct Subscription(Arc<Bell>);

thread_local! {
    static SUBSCRIPTION: Subscription = {
        let bell = Arc::<Bell>::default();
        subscribers().push((bell.clone(), signal::listen_for(Arc::as_ptr(&bell))));
        Subscription(bell)
    };
}

impl Drop for Subscription {
    fn drop(&mut self) {
        signal::listen_for(ptr::null());
        subscribers().retain(|(bell, _)| !Arc::ptr_eq(bell, &self.0));
    }
}

fn start() -> Result<()> {
    let started = signal::install().and_then(|()| thread::Builder::new().name("alarm".into()).spawn(ring_for_ever));
    started.map(drop).map_err(|cause| Error::limit(format!("the guard for scripts cannot start: {cause}")))
}

fn ring_for_ever() {
    loop {
        thread::sleep(INTERVAL);
        for (bell, thread) in subscribers().iter() {
            bell.has_rung.store(true, Relaxed);
            if !bell.running.load(Relaxed).is_null() {
                thread.interrupt();
            }
        }
    }
}

#[cfg(unix)]
mod signal {
    use std::cell::Cell;
    use std::sync::atomic::Ordering::Relaxed;
    use std::{io, ptr};

    use mlua::ffi;
    use nix::sys::pthread::{Pthread, pthread_kill, pthread_self};
    use nix::sys::signal::{SigSet, Signal};

    use super::super::entry::hook;
    use super::Bell;

    /// Programs ignore this one unless they ask for it, and debuggers pass it on.
    const SIGNAL: Signal = Signal::SIGURG;

    thread_local! {
        static OWN_BELL: Cell<*const Bell> = const { Cell::new(ptr::null()) };
    }

    pub struct Thread(Pthread);

    impl Thread {
        pub fn interrupt(&self) {
            _ = pthread_kill(self.0, SIGNAL);
        }
    }

    pub fn install() -> io::Result<()> {
        // SAFETY: the handler takes no lock and allocates nothing.
        unsafe { signal_hook_registry::register(SIGNAL as i32, hasten_hook) }.map(drop)
    }

    pub fn listen_for(bell: *const Bell) -> Thread {
        OWN_BELL.set(bell);
        _ = SigSet::from(SIGNAL).thread_unblock();
        Thread(pthread_self())
    }

    /// Has Lua call the hook after its next instruction, unless it is counting down to that already.
    fn hasten_hook() {
        // SAFETY: the subscription keeps the bell alive while it is listened for. An interpreter is named in it only
        // while this very thread is in that interpreter, and Lua allows its hook to be set from a signal's handler.
        unsafe {
            let Some(bell) = OWN_BELL.get().as_ref() else { return };
            let state = bell.running.load(Relaxed);
            if !state.is_null() && ffi::lua_gethookmask(state) & ffi::LUA_MASKCOUNT == 0 {
                ffi::lua_sethook(state, Some(hook), ffi::lua_gethookmask(state) | ffi::LUA_MASKCOUNT, 1);
            }
        }
    }
}

#[cfg(not(unix))]
mod signal {
    pub struct Thread;

    impl Thread {
        pub fn interrupt(&self) {}
    }

    pub fn install() -> std::io::Result<()> {
        Ok(())
    }

    pub fn listen_for(_: *const super::Bell) -> Thread {
        Thread
    }
}
