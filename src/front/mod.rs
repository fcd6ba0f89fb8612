//! The ways in which lines reach a table, and its answers reach people: a terminal, a pipe and a server.
//!
//! The terminal and the pipe drive a [`Repl`], which is a table with one client who may do everything. The server is in
//! `host`. A terminal or a pipe whose table is on another thread, or on another machine, is in `linked`.

mod completer;
pub mod ctrl_c;
mod enter_key;
mod history;
pub mod host;
mod hot_seat;
mod input;
mod keyboard;
mod learning_bar;
pub mod linked;
mod pager;
pub mod pipe;
mod presenter;
mod print;
mod prompt;
mod protocol;
mod repl;
pub mod terminal;

pub use input::Mode;
pub use repl::Repl;
