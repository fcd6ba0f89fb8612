//! The seats or teams that play against each other, and what a game scores for each.

use serde::{Deserialize, Serialize};

use super::plots::{self, Bar};
use super::share::Share;
use super::variety::{Signature, Variety};
use crate::base::text;
use crate::picture::markup;
use crate::state::{Schema, Seat, SeatSet};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub name: String,
    pub color: String,
    /// The indexes of the seats in which its players begin.
    seats: Vec<u8>,
}

impl Side {
    pub fn bar(&self, score: Share) -> Bar {
        Bar { label: self.name.clone(), span: score.into(), color: plots::color(&self.color) }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Sides(Vec<Side>);

impl Sides {
    pub fn of(schema: &Schema) -> Self {
        let side = |team: SeatSet| Side {
            name: text::join(team.iter().map(|seat| &schema.seat(seat).name), "+"),
            color: team.iter().next().map(|seat| markup::hex(schema.seat(seat).color)).unwrap_or_default(),
            seats: team.iter().map(|seat| seat.0).collect(),
        };
        Self(text::distinct(schema.seats.iter().map(|seat| seat.team)).into_iter().map(side).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Whether sides that were read from a file could be those of a game with no more than so many seats.
    pub fn fit(&self, seats: usize) -> bool {
        let is_possible =
            |side: &Side| !side.seats.is_empty() && side.seats.iter().all(|&seat| usize::from(seat) < seats);
        (1..=seats).contains(&self.count()) && self.0.iter().all(is_possible)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Side> {
        self.0.iter()
    }

    pub fn name(&self, side: usize) -> &str {
        self.0.get(side).map_or("", |side| &side.name)
    }

    pub fn of_player(&self, player: Seat) -> usize {
        self.0.iter().position(|side| side.seats.contains(&player.0)).unwrap_or(0)
    }

    pub fn players(&self, side: usize) -> SeatSet {
        self.0[side].seats.iter().map(|&seat| Seat(seat)).collect()
    }

    /// What each side scores in a fair game. One that plays alone is measured against winning half of its games.
    pub fn fair_share(&self) -> f64 {
        1.0 / self.count().max(2) as f64
    }

    /// A game is worth 1, which its winners share. With no winner all the sides share it, unless there is only one.
    pub fn score(&self, result: &GameResult, side: usize) -> f64 {
        match result.winners.len() {
            0 if self.count() == 1 => 0.0,
            0 => 1.0 / self.count() as f64,
            winners if result.is_won_by(side) => 1.0 / winners as f64,
            _ => 0.0,
        }
    }

    /// Whether a game was drawn or cut off. A side that plays alone and does not win has lost.
    pub fn is_undecided(&self, result: &GameResult) -> bool {
        result.was_cut_off || (result.winners.is_empty() && self.count() > 1)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GameResult {
    /// The indexes of the sides.
    pub winners: Vec<usize>,
    pub was_cut_off: bool,
    pub signature: Signature,
}

impl GameResult {
    pub fn is_won_by(&self, side: usize) -> bool {
        self.winners.contains(&side)
    }
}

/// The mean of some games' scores, with allowance for those that the bots have repeated.
pub fn share_of<'a>(scores: impl IntoIterator<Item = (&'a GameResult, f64)>) -> Share {
    let mut variety = Variety::default();
    let mut games = 0;
    let mut total = 0.0;
    for (result, score) in scores {
        variety.count(result.signature);
        games += 1;
        total += score;
    }
    Share { mean: total / games.max(1) as f64, games, effective_games: variety.effective(games) }
}
