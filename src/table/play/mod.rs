//! Starting a game, making moves, and what the players settle among themselves.

pub mod answers;
pub mod consent;
pub mod only_move;
pub mod players;
pub mod playing;
