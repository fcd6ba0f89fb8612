//! The games at one setting, and whether they show it to be fair.

use crate::workshop::lab::share::Share;
use crate::workshop::lab::sides::{GameResult, Sides, share_of};

/// A setting is fair if the best side's score and the worst's are no further apart than this, as 56% and 44% are.
pub const FAIR_GAP: f64 = 0.12;
/// It is drawish if more than this share of its games are drawn or cut off.
pub const DRAWISH: f64 = 0.5;
/// With fewer games, a small gap may be luck.
const LEAST_GAMES: u64 = 150;
const FALSE_ALARMS: f64 = 0.02;

#[derive(Clone, Copy, PartialEq)]
pub enum Fairness {
    Fair,
    /// The games were too few to be sure of either.
    SeemsFair,
    SeemsUnfair,
    Unfair,
    Drawish,
}

pub struct Standing {
    /// For each side.
    pub scores: Vec<Share>,
    pub draws: Share,
}

impl Standing {
    pub fn of(sides: &Sides, results: &[GameResult]) -> Self {
        let score = |side| share_of(results.iter().map(|result| (result, sides.score(result, side))));
        let draws = share_of(results.iter().map(|result| (result, sides.is_undecided(result).into())));
        Self { scores: (0..sides.count()).map(score).collect(), draws }
    }

    pub fn games(&self) -> u64 {
        self.draws.games
    }

    pub fn fairness(&self) -> Fairness {
        let means = || self.scores.iter().map(|score| score.mean);
        let gap = means().fold(0.0, f64::max) - means().fold(1.0, f64::min);
        if self.draws.mean > DRAWISH {
            let is_clear = self.draws.chance_if(DRAWISH) < FALSE_ALARMS;
            if is_clear { Fairness::Drawish } else { Fairness::SeemsUnfair }
        } else if gap > FAIR_GAP && self.scores.iter().any(|&score| self.is_surely_off(score)) {
            Fairness::Unfair
        } else if gap <= FAIR_GAP && self.draws.effective_games >= LEAST_GAMES {
            Fairness::Fair
        } else if gap <= 2.0 * FAIR_GAP {
            Fairness::SeemsFair
        } else {
            Fairness::SeemsUnfair
        }
    }

    /// Whether chance would seldom give a score if the true one were well within what is fair.
    fn is_surely_off(&self, score: Share) -> bool {
        let sides = self.scores.len() as f64;
        let even = 1.0 / sides;
        let nearest = score.mean.clamp(even - FAIR_GAP / 4.0, even + FAIR_GAP / 4.0);
        score.chance_if(nearest) < FALSE_ALARMS / sides
    }
}
