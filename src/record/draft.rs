//! One seat's moves in an independent phase, before they are recorded.

use super::tree::Moment;
use crate::state::Checkpoint;

/// Its moves are kept as text, so that it outlasts a change of rules.
#[derive(Clone, Default, PartialEq)]
pub struct Draft {
    pub seat: String,
    pub phase: String,
    /// The moves that came of each typed line.
    pub lines: Vec<Vec<String>>,
    /// The move that ends the seat's turn, once it has been chosen.
    pub last: Option<String>,
    /// Why some of its moves have been taken back, until the seat makes another.
    pub complaint: Option<String>,
}

impl Draft {
    pub fn has_moves(&self) -> bool {
        !self.lines.is_empty() || self.last.is_some()
    }
}

/// A draft whose moves are made for the moment, and how the game stood without them.
pub struct OpenDraft {
    pub draft: Draft,
    pub moment: Moment,
    pub before: Checkpoint,
}
