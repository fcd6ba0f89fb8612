//! The ways in which lines reach a table, and its answers reach people: a terminal, a pipe and a server.
//!
//! The terminal (`tty`) and the pipe drive a [`Repl`], which is a table with one client who may do everything. The
//! server is in `host`. A terminal or a pipe whose table is on another thread, or on another machine, is in `linked`.
//! What a page is told is in `following`, for the server and the workbench. A `Session` needs only the `Repl`.

pub mod following;
mod holder;
mod input;
pub mod protocol;
mod repl;

#[cfg(feature = "cli")]
pub mod host;
#[cfg(feature = "cli")]
pub mod linked;
#[cfg(feature = "cli")]
mod outgoing;
#[cfg(feature = "cli")]
pub mod pipe;
#[cfg(feature = "cli")]
mod print;
#[cfg(feature = "cli")]
mod tty;

pub use holder::Holder;
pub use input::{Input, Mode};
pub use repl::Repl;
#[cfg(feature = "cli")]
pub use tty::{ctrl_c, learning_bar, terminal};
