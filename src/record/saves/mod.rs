//! Games in files: writing a save, opening one, and the store that keeps each game for `resume`.

pub mod kept_games;
pub mod later;
pub mod opening;
pub mod save;
pub mod saved_game;
pub mod saved_steps;
pub mod store;
