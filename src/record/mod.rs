//! A game as its starting line and its steps: undo, branches, the log, saves, and the store that keeps every game.
//!
//! A [`Game`] keeps a tree of every step that has been made, and an engine that stands at one of them. Undo rolls the
//! engine back, and everything else is replay. Moves that seats make side by side wait in a [`Preparation`] until their
//! turn.

mod branch;
pub mod chronicle;
pub mod decisions;
mod failure;
mod game;
mod log;
mod migrations;
mod moves_seen;
mod note;
mod preparation;
mod preparing;
pub mod recent;
mod rule_changes;
mod savepoint;
mod saves;
mod sketch;
mod stamp;
mod tree;

pub use branch::Branch;
pub use game::Game;
pub use log::{Listener, LogLine};
pub use moves_seen::MovesSeen;
pub use preparation::Preparation;
pub use savepoint::Savepoint;
pub use saves::store::Store;
pub use saves::{kept_games, opening, save};
pub use stamp::Stamp;
