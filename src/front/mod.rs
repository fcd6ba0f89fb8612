//! The REPL: a session that answers lines, and the terminal and pipes that feed it.

pub mod catalogue;
mod commands;
mod complete;
mod expect;
mod export;
pub mod flags;
mod help;
mod hot_seat;
mod inspect;
mod looking;
pub mod pipe;
mod playing;
pub mod record;
mod reply;
mod session;
pub mod terminal;
mod travel;

pub use reply::Reply;
pub use session::{Mode, Session};
