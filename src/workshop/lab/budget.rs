//! How much a run may play. It counts work or games, and never reads a clock, so a seed gives the same run anywhere.

use serde::{Deserialize, Serialize};

use crate::bots::SECOND;

/// Minutes are those of a machine with so many cores.
const CORES: u64 = 2;
pub const USUAL_MINUTES: f64 = 2.0;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    /// By the meter.
    pub work: u64,
    /// If this is given, it counts in place of the work.
    pub games: Option<u64>,
}

impl Budget {
    pub fn new(minutes: f64, games: Option<u64>) -> Self {
        Self { work: work_of(minutes), games }
    }

    pub fn shared_by(self, parts: usize) -> Self {
        Self { work: self.work / parts as u64, games: self.games.map(|games| games.div_ceil(parts as u64)) }
    }

    /// The share of it that a game of so much work uses up.
    pub fn share_for(self, work: u64) -> f64 {
        match self.games {
            Some(games) => 1.0 / games as f64,
            None => work.max(1) as f64 / self.work.max(1) as f64,
        }
    }

    pub fn minutes(self) -> f64 {
        self.work as f64 / work_of(1.0) as f64
    }
}

pub fn work_of(minutes: f64) -> u64 {
    (minutes * (60 * CORES * SECOND) as f64) as u64
}

/// The work of the games that have been metered.
#[derive(Clone, Copy, Default)]
pub struct Expense {
    games: u64,
    work: u64,
}

impl Expense {
    pub fn note(&mut self, work: u64) {
        self.games += 1;
        self.work += work;
    }

    pub fn of_a_game(self) -> Option<u64> {
        self.work.checked_div(self.games)
    }
}
