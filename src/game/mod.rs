//! A game in progress: making moves, its log, its history, and saves.

mod engine;
mod fog;
mod goals;
mod history;
mod log;
mod reading;
mod rule_changes;
pub mod sandbox;
mod save;
mod settling;
mod turns;

pub use engine::{Edition, Engine, Seen};
pub use history::Game;
pub use log::LogLine;
pub use reading::Verb;
