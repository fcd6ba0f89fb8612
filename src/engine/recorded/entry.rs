//! One step, in the words that each reader gets.

use crate::board::Cell;
use crate::state::{Event, Seat, SeatSet, Viewer};

#[derive(Clone)]
pub struct Entry {
    /// `None` for a sandbox command or a change of rules.
    pub seat: Option<Seat>,
    /// Who was in that seat, known by the seat in which they began.
    pub player: Option<Seat>,
    pub text: Event,
    /// What stands for a text that has the host's code or a path on the host's machine, where guests read it.
    pub redacted: Option<String>,
    /// The move in the game's own notation, if it has one there and everybody sees all of it.
    pub notation: Option<String>,
    pub events: Vec<Event>,
    /// Whether it is a move that the other seats do not even know of.
    pub is_secret: bool,
    /// Whether it answers a question, and so is not a part of its seat's own turn.
    pub is_answer: bool,
    /// The seats that it has shown a die, a card or some other secret.
    pub learners: SeatSet,
}

impl Entry {
    /// Whether it is a move that has shown one of these seats something.
    pub fn has_told_any_of(&self, seats: SeatSet) -> bool {
        self.seat.is_some() && seats.iter().any(|seat| self.learners.contains(seat))
    }

    /// The cells that its move names, and those of the moves that were performed in the course of it.
    pub fn cells_shown_to(&self, viewer: Viewer) -> Vec<Cell> {
        [&self.text].into_iter().chain(&self.events).flat_map(|event| event.cells_shown_to(viewer)).collect()
    }
}
