//! Who plays in one game.

use crate::base::Result;
use crate::bots::{Bot, Choice};
use crate::engine::Engine;
use crate::state::{Generator, Move};

pub trait Lineup {
    /// That of the seat to move.
    fn bot(&self, engine: &Engine) -> Bot;

    /// A legal move for the seat to move, which is then made; `None` if it has none.
    fn choose(&mut self, engine: &Engine, dice: Generator) -> Result<Option<Choice>> {
        self.bot(engine).weigh(engine, dice)
    }

    /// Whether the game is of no use, and should be cut off at once.
    fn has_given_up(&self) -> bool {
        false
    }
}

/// A bot for each player, moved on by some seats.
pub struct Rotated<'a> {
    pub bots: &'a [Bot],
    pub rotation: usize,
}

impl Lineup for Rotated<'_> {
    fn bot(&self, engine: &Engine) -> Bot {
        let player = engine.state().order.player();
        self.bots[(player.index() + self.rotation) % self.bots.len()]
    }
}

/// Whether the mover has more than one legal move. Moves that are too many to list are a choice.
pub fn has_choice(engine: &Engine) -> bool {
    let moves = engine.moves();
    let count_to_two = || -> Result<usize> {
        let mut found = 0;
        for rule in moves.playable_rules()? {
            found += moves.first_legal(Move::new(rule), 2)?.len();
            if found > 1 {
                break;
            }
        }
        Ok(found)
    };
    count_to_two().map_or(true, |found| found > 1)
}
