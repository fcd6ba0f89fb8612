//! Moves as text: reading what is typed, and the one spelling that reads back as each move.

pub mod asides;
pub mod move_reader;
pub mod shortcuts;
pub mod spelling;
pub mod transcripts;
