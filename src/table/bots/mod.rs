//! Bots at a table: when they may move, and the work that is handed to them.

pub mod bot_state;
pub mod driver;
pub mod hints;
pub mod thinking;
pub mod waking;
