//! A game as it once stood, to tell later what has become of it.

use super::Game;
use super::draft::Draft;
use super::tree::Moment;

#[derive(Clone, PartialEq)]
pub struct Mark {
    pub(super) moment: Moment,
    pub(super) notes: usize,
    pub(super) drafts: Vec<Draft>,
}

impl Mark {
    pub fn of(game: &Game) -> Self {
        Self { moment: game.moment(), notes: game.notes.len(), drafts: game.drafts.clone() }
    }

    /// Whether nothing but drafts is different.
    pub fn has_same_record(&self, other: &Self) -> bool {
        (self.moment, self.notes) == (other.moment, other.notes)
    }

    /// Takes back the moves, and the undoing of moves, that have come since. The rules must be the same.
    pub fn restore(self, game: &mut Game) {
        if game.walk_to(self.moment.here).is_ok() {
            game.return_to(self.moment);
            game.drafts = self.drafts;
        }
    }
}
