//! What is noted of one game besides its result.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Notes {
    /// The challenger or, where there is none, the side that had the first choice.
    pub side: usize,
    /// That choice.
    pub opening: Option<String>,
    /// Whether the opening or the nudge that was called for could not be made.
    pub is_void: bool,
    /// Whether the challenger had to make the move that it was to do without.
    pub has_broken_ban: bool,
    /// How many moves the challenger had, and how many of them its habit gave.
    pub own_moves: u32,
    pub habitual_moves: u32,
    /// For each move or piece, by the words that name it.
    pub usage: BTreeMap<String, Usage>,
    /// Of a few positions, by lot.
    pub choices: Vec<Choices>,
}

/// How many sides could have used something while the game was open, and how many did.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Usage {
    pub could: u8,
    pub did: u8,
}

impl Usage {
    pub fn share(self) -> f64 {
        f64::from(self.did) / f64::from(self.could.max(1))
    }
}

/// What one position of a game that was still open offered.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Choices {
    pub legal: u32,
    /// How many other moves than the bot's own were rated, and how many of those were about as good.
    pub rated: u8,
    pub close: u8,
}

impl Choices {
    /// About how many of the legal moves are as good as the bot's own, which is one of them.
    pub fn real(self) -> f64 {
        let share_of_others = f64::from(self.close) / f64::from(self.rated.max(1));
        1.0 + f64::from(self.legal.saturating_sub(1)) * share_of_others
    }
}
