//! A game as it once stood, to tell later what has become of it.

use super::preparation::Preparation;
use super::tree::Moment;
use super::{Game, Stamp};

#[derive(Clone, PartialEq)]
pub struct Savepoint {
    /// The stamps of the game's start, and of its last step.
    start: Stamp,
    pub(super) stamp: Stamp,
    pub(super) moment: Moment,
    editions: usize,
    /// How many steps came before each note.
    pub(super) notes: Vec<usize>,
    pub(super) preparations: Vec<Preparation>,
    pub(super) bots: Vec<(String, String)>,
}

impl Savepoint {
    pub fn of(game: &Game) -> Self {
        Self {
            start: game.line[0].stamp,
            stamp: game.stamp(),
            moment: game.moment(),
            editions: game.editions.len(),
            notes: game.notes.iter().map(|note| note.after).collect(),
            preparations: game.preparations.clone(),
            bots: game.bots.clone(),
        }
    }

    /// Whether it was taken of this game, and the game has not been replayed from its start since.
    pub fn is_of(&self, game: &Game) -> bool {
        self.start == game.line[0].stamp
    }

    /// Whether that game has since gained steps, and lost none.
    pub fn is_behind(&self, game: &Game) -> bool {
        game.len() > self.moment.len && game.line[self.moment.len].stamp == self.stamp
    }

    /// How many notes the game had.
    pub fn notes(&self) -> usize {
        self.notes.len()
    }

    /// Whether nothing but its notes is different.
    pub fn has_same_play_as(&self, game: &Game) -> bool {
        self.stamp == game.stamp() && self.preparations == game.preparations && self.bots == game.bots
    }

    /// Takes back all that has become of that game since.
    pub fn restore(self, game: &mut Game) {
        if game.walk_to(self.moment.here).is_err() {
            return;
        }
        game.return_to(self.moment);
        game.editions.truncate(self.editions);
        game.notes.truncate(self.notes.len());
        for (note, after) in game.notes.iter_mut().zip(self.notes) {
            note.after = after;
        }
        game.preparations = self.preparations;
        game.bots = self.bots;
    }
}
