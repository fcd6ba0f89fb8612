//! Counts games in the order of their numbers, and decides when there are enough.
//!
//! Threads finish games out of order. By waiting for the earlier ones, a run stops at the same game on any machine.

use std::collections::BTreeMap;

use crate::workshop::lab::deals::{Deals, DealtGame, Ware};
use crate::workshop::lab::statistics::FEWEST_GAMES;
use crate::workshop::lab::worth::Worth;

/// A margin from fewer games may be narrow by luck.
const LEAST_GAMES: u64 = 100;
/// The margins are worked out after this many games at the soonest.
const SHORTEST_WAIT: u64 = 5;

/// Play ends with whichever comes first.
#[derive(Clone, Copy)]
pub struct Goal {
    pub margin: Option<f64>,
    pub games: u64,
}

#[derive(Clone, Copy)]
pub struct Outlook {
    pub games: u64,
    /// How many there will probably be.
    pub expected_games: u64,
    /// The widest of the margins that are asked for, when it was last worked out.
    pub margin: Option<f64>,
}

pub struct Ledger<'a> {
    wares: &'a [Ware],
    is_asked: &'a [bool],
    goal: Goal,
    deals: Deals,
    /// Games that were finished before an earlier one.
    early: BTreeMap<u64, DealtGame>,
    next_review: u64,
    expected_games: u64,
    margin: Option<f64>,
    /// Whether the goal's margin is reached. No further game is counted then.
    pub is_precise: bool,
}

impl<'a> Ledger<'a> {
    pub fn new(wares: &'a [Ware], is_asked: &'a [bool], goal: Goal) -> Self {
        // A margin is seldom wider than 70 points over the root of the games.
        let guess = goal.margin.map_or(goal.games, |margin| ((70.0 / margin).powi(2) as u64).max(LEAST_GAMES));
        Self {
            wares,
            is_asked,
            goal,
            deals: Deals::new(wares),
            early: BTreeMap::new(),
            next_review: FEWEST_GAMES,
            expected_games: guess.min(goal.games),
            margin: None,
            is_precise: false,
        }
    }

    /// `place` counts this run's games from 0.
    pub fn enter(&mut self, place: u64, game: DealtGame) {
        self.early.insert(place, game);
        while !self.is_precise
            && let Some(game) = self.early.remove(&self.deals.games)
        {
            self.deals.count(game);
            if self.deals.games == self.next_review {
                self.review();
            }
        }
    }

    fn review(&mut self) {
        let games = self.deals.games;
        let worths = Worth::of_each(&self.deals, self.wares);
        let asked = worths.iter().zip(self.is_asked).filter(|(_, is_asked)| **is_asked);
        let widest = asked.filter_map(|(worth, _)| worth.margin_with_repeats()).fold(0.0, f64::max);
        self.margin = Some(widest);
        if let Some(wanted) = self.goal.margin {
            self.is_precise = widest <= wanted && games >= LEAST_GAMES;
            let needed = (games as f64 * (widest / wanted).powi(2)) as u64;
            self.expected_games = needed.max(LEAST_GAMES).min(self.goal.games).max(games);
        }
        // A review takes time in proportion to the games, so they are far apart until the end is near.
        self.next_review = games + ((self.expected_games - games) / 2).min(games / 4).max(SHORTEST_WAIT);
    }

    pub fn outlook(&self) -> Outlook {
        let games = self.deals.games;
        Outlook { games, expected_games: self.expected_games.max(games), margin: self.margin }
    }

    /// A run that was interrupted counts every game that it finished.
    pub fn close(mut self) -> Deals {
        if !self.is_precise {
            for game in self.early.into_values() {
                self.deals.count(game);
            }
        }
        self.deals.tidy();
        self.deals
    }
}
