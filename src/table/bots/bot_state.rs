//! Whether a table's bots may move, and what the one whose turn it is has been asked.

use crate::base::{Cancel, Error, text};
use crate::bots::Bot;
use crate::record::Stamp;

/// Bots that play each other stop after this many moves, in case the game never ends.
const MOST_MOVES: usize = 20_000;

/// Why the bots have stopped, though one of them is to move.
pub enum Halt {
    /// They have played very many moves.
    Paused,
    /// No person is left in the game.
    Alone,
    Failed(Error),
}

impl Halt {
    pub fn into_error(self) -> Error {
        match self {
            Self::Paused => Error::limit(format!(
                "the bots have stopped after {}; `go` lets them play on",
                text::count(MOST_MOVES, "move")
            )),
            Self::Alone => Error::refused("no person is left in the game; `go` lets the bots play on"),
            Self::Failed(error) => error,
        }
    }
}

/// All that a bot's move depends on. A thought about any other is out of date.
#[derive(Clone, Copy, PartialEq)]
pub struct BotRequest {
    pub stamp: Stamp,
    pub prepared: usize,
    pub bot: Bot,
}

#[derive(Default)]
pub struct BotState {
    /// How many more moves the bots may make before somebody must wake them.
    moves_left: usize,
    /// Whether they stop when the last person is out of the game.
    pub needs_company: bool,
    pub has_script_failed: bool,
    pub in_hand: Option<(BotRequest, Cancel)>,
    /// Until the owner has been told.
    pub halt: Option<Halt>,
}

impl BotState {
    pub fn is_at_rest(&self) -> bool {
        self.moves_left == 0
    }

    /// Whether a bot has moved since they were woken, and they may go on.
    pub fn has_just_moved(&self) -> bool {
        (1..MOST_MOVES).contains(&self.moves_left)
    }

    pub fn count_move(&mut self) {
        self.moves_left = self.moves_left.saturating_sub(1);
    }

    pub fn wake(&mut self, needs_company: bool) {
        self.moves_left = MOST_MOVES;
        self.needs_company = needs_company;
        self.has_script_failed = false;
    }

    pub fn rest(&mut self) {
        self.moves_left = 0;
        self.drop_task();
    }

    pub fn stop(&mut self, halt: Halt) {
        self.rest();
        self.has_script_failed = matches!(&halt, Halt::Failed(error) if error.is_scripts_fault());
        self.halt = Some(halt);
    }

    pub fn drop_task(&mut self) {
        if let Some((_, cancel)) = self.in_hand.take() {
            cancel.cancel();
        }
    }
}
