//! Steps for a game that keeps a history. Each is made whole or not at all, and each seat is told of it.

pub mod edits;
pub mod entry;
pub mod narration;
pub mod showing;
pub mod steps;
