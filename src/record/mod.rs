//! A game as its starting line and its steps: undo, branches, the log and saves.
//!
//! A [`Game`] keeps a tree of every step that has been made, and an engine that stands at one of them. Undo rolls the
//! engine back, and everything else is replay.

mod branches;
mod failure;
mod game;
mod log;
mod moves_seen;
pub mod recent;
mod rule_changes;
pub mod save;
mod tree;

pub use branches::Branch;
pub use game::Game;
pub use log::{Listener, LogLine};
pub use moves_seen::MovesSeen;
