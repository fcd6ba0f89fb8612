//! A game as its starting line and its steps: undo, branches, the log and saves.
//!
//! A [`Game`] keeps a tree of every step that has been made, and an engine that stands at one of them. Undo rolls the
//! engine back, and everything else is replay. Moves that seats make side by side wait in `drafts` until their turn.

mod branches;
pub mod chronicle;
mod draft;
mod drafts;
mod failure;
mod game;
mod log;
mod mark;
mod moves_seen;
pub mod recent;
mod rule_changes;
pub mod save;
mod saved_steps;
mod tree;

pub use branches::Branch;
pub use game::Game;
pub use log::{Listener, LogLine};
pub use mark::Mark;
pub use moves_seen::MovesSeen;
