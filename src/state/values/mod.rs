//! Plain values that a position, a move or a variable is made of.

pub mod clue;
pub mod event;
pub mod fight;
pub mod generator;
pub mod ids;
pub mod r#move;
pub mod notion;
pub mod piece;
pub mod seat;
pub mod value;
pub mod words;
