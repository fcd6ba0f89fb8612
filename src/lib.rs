//! A sandbox for board-game rules. The core keeps the state, and Lua scripts hold the rules.
//!
//! Other programs drive it through a [`Session`], which takes the same lines as the REPL:
//!
//! ```
//! use houserules::{ErrorKind, Session};
//!
//! let mut session = Session::new();
//! session.run("play tic-tac-toe")?;
//! session.run("place b2")?;
//! assert_eq!(session.run("place b2").unwrap_err().kind(), ErrorKind::Refused);
//! assert!(session.run("show")?.contains(r#""to_move":"o""#));
//! # Ok::<(), houserules::Error>(())
//! ```
//!
//! The default feature `cli` is the program. Turn it off for a `Session` with no terminal, server or command line.
#![warn(missing_docs)]
// These two are about a public interface, which `internals` is not.
#![cfg_attr(feature = "internals", allow(missing_docs, clippy::len_without_is_empty))]
// Much of the core is there for the program or the workbench, and the build that has both finds what nothing uses.
#![cfg_attr(not(all(feature = "cli", feature = "workbench")), allow(dead_code, unused_imports))]

// Each module uses only those above it.
mod base;

mod board;

mod state;

mod mechanics;

mod rules;

mod variant;

mod script;

mod engine;

mod record;

mod bots;

mod picture;

mod table;

mod render;

mod front;

#[cfg(feature = "workshop")]
mod workshop;

#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod workbench;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

pub use base::{Error, ErrorKind};
#[cfg(feature = "cli")]
pub use cli::main;

/// A REPL without a terminal. It holds a Lua interpreter, and so stays on the thread that made it.
pub struct Session(front::Repl);

impl Session {
    /// A session with no game yet. Paths in its lines are relative to the working folder.
    pub fn new() -> Self {
        Self(front::Repl::new(front::Mode::Json, render::Screen::UNBOUNDED, "".as_ref()))
    }

    /// Runs one move or command, and returns the line of JSON that `houserules --json` would print.
    ///
    /// # Errors
    /// When the line is ill-formed or refused, a script fails, or a file cannot be used.
    pub fn run(&mut self, line: &str) -> Result<String, Error> {
        self.0.run(line).map(|answer| self.0.as_json(&answer))
    }
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}
