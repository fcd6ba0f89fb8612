//! The few games of a run that are kept move by move: its first, its shortest, its longest and its greatest comeback.
//!
//! Albums add up in any order, since a tie always goes to the game with the lower number.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::referee::Outcome;
use super::sides::GameResult;
use crate::engine::Engine;

/// The games with lower numbers than this are a sample of them all.
pub const SAMPLE: u64 = 16;

/// What makes a game worth keeping.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Merits {
    pub number: u64,
    pub length: usize,
    /// The lowest rating that its winner gave itself.
    pub winners_worst: Option<u8>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct KeptGame {
    pub merits: Merits,
    pub seed: u64,
    pub result: GameResult,
    pub steps: Vec<String>,
}

impl Merits {
    fn of(outcome: &Outcome) -> Self {
        Self { number: outcome.number, length: outcome.moves.len(), winners_worst: outcome.lead.winners_worst }
    }

    fn as_shortest(self) -> impl Ord {
        (self.length, self.number)
    }

    fn as_longest(self) -> impl Ord {
        (Reverse(self.length), self.number)
    }

    fn as_comeback(self) -> impl Ord {
        (self.winners_worst.unwrap_or(u8::MAX), self.number)
    }
}

impl KeptGame {
    /// The engine must be the one that has played it.
    pub fn of(engine: &Engine, outcome: &Outcome) -> Self {
        Self {
            merits: Merits::of(outcome),
            seed: outcome.seed,
            result: outcome.result.clone(),
            steps: outcome.moves.iter().map(|(_, action)| engine.reader().spell_past(action)).collect(),
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Album {
    sample: BTreeMap<u64, KeptGame>,
    pub shortest: Option<KeptGame>,
    pub longest: Option<KeptGame>,
    pub comeback: Option<KeptGame>,
}

/// Whether a game would rank before the one that holds a place.
fn beats<Rank: Ord>(merits: Merits, holder: &Option<KeptGame>, rank: fn(Merits) -> Rank) -> bool {
    holder.as_ref().is_none_or(|holder| rank(merits) < rank(holder.merits))
}

impl Album {
    /// Whether it has a place for a game. That is quicker to ask than a game is to spell.
    pub fn wants(&self, outcome: &Outcome) -> bool {
        let merits = Merits::of(outcome);
        merits.number < SAMPLE
            || beats(merits, &self.shortest, Merits::as_shortest)
            || beats(merits, &self.longest, Merits::as_longest)
            || self.is_greatest_comeback(merits)
    }

    fn is_greatest_comeback(&self, merits: Merits) -> bool {
        merits.winners_worst.is_some() && beats(merits, &self.comeback, Merits::as_comeback)
    }

    pub fn offer(&mut self, game: &KeptGame) {
        let merits = game.merits;
        if merits.number < SAMPLE {
            self.sample.insert(merits.number, game.clone());
        }
        if beats(merits, &self.shortest, Merits::as_shortest) {
            self.shortest = Some(game.clone());
        }
        if beats(merits, &self.longest, Merits::as_longest) {
            self.longest = Some(game.clone());
        }
        if self.is_greatest_comeback(merits) {
            self.comeback = Some(game.clone());
        }
    }

    pub fn add(&mut self, other: &Self) {
        let records = [&other.shortest, &other.longest, &other.comeback].into_iter().flatten();
        for game in other.sample().chain(records) {
            self.offer(game);
        }
    }

    pub fn sample(&self) -> impl Iterator<Item = &KeptGame> + Clone {
        self.sample.values()
    }

    /// Of the sample's games that ended as most did, with a winner or without, the nearest to the median length.
    pub fn typical(&self, median_length: usize) -> Option<&KeptGame> {
        let is_won = |game: &KeptGame| !game.result.winners.is_empty();
        let are_most_won = 2 * self.sample().filter(|game| is_won(game)).count() >= self.sample.len();
        let usual = self.sample().filter(|game| is_won(game) == are_most_won);
        usual.min_by_key(|game| game.merits.length.abs_diff(median_length))
    }
}
