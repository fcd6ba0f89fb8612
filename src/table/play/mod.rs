//! Starting a game, making moves, and what the players settle among themselves.

pub mod answers;
pub mod consent;
pub mod judging;
pub mod only_move;
pub mod pasting;
pub mod players;
pub mod playing;
pub mod rematch;
pub mod timeout;
