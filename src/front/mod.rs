//! The ways in which lines reach a table, and its answers reach people: a terminal and a pipe.
//!
//! Both drive a [`Repl`], which is a table with one client who may do everything.

mod autosave;
mod completer;
pub mod ctrl_c;
mod enter_key;
mod history;
mod hot_seat;
mod learning_bar;
mod pager;
pub mod pipe;
mod presenter;
mod print;
mod repl;
pub mod terminal;

pub use autosave::{KeptGame, kept_games};
pub use repl::{Mode, Repl};
