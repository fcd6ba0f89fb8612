//! A game as its starting line and its steps: undo, branches, the log, saves, and the store that keeps every game.
//!
//! A [`Game`] keeps a tree of every step that has been made, and an engine that stands at one of them. Undo rolls the
//! engine back, and everything else is replay. Moves that seats make side by side wait in `drafts` until their turn.

mod branches;
pub mod chronicle;
pub mod decisions;
mod draft;
mod drafts;
mod failure;
mod game;
pub mod kept_games;
mod later;
mod log;
mod mark;
mod migrations;
mod moves_seen;
mod note;
pub mod opening;
pub mod recent;
mod rule_changes;
pub mod save;
mod saved_game;
mod saved_steps;
mod sketch;
mod stamp;
mod store;
mod tree;

pub use branches::Branch;
pub use draft::Draft;
pub use game::Game;
pub use log::{Listener, LogLine};
pub use mark::Mark;
pub use moves_seen::MovesSeen;
pub use stamp::Stamp;
pub use store::Store;
