//! The course of the lead in one game, by how each side's bot rates its own moves.
//!
//! Each rating is from that seat's view, so a lead is one that the players know of.

use serde::{Deserialize, Serialize};

use crate::state::MOST_SEATS;

/// The leader is noted after each of so many equal parts of a game, but the last.
pub const STAGES: usize = 12;
/// After this many of those, a third of the game is over.
pub const EARLY_STAGE: usize = STAGES / 3;
/// A side leads if its rating is this far above all the others. To take the lead over, it must be clearly above them.
const LEAST_LEAD: f32 = 0.02;
const CLEAR_LEAD: f32 = 0.1;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lead {
    /// The side that led after each stage, if any did.
    leaders: [Option<u8>; STAGES - 1],
    pub changes: usize,
    /// Those after the early stage.
    pub late_changes: usize,
    /// How many moves were rated.
    pub length: usize,
    /// The lowest rating that a winner gave one of its moves, out of 100.
    pub winners_worst: Option<u8>,
}

impl Lead {
    /// Stages count from 1.
    pub fn leader_after(&self, stage: usize) -> Option<usize> {
        self.leaders[stage - 1].map(usize::from)
    }
}

/// Follows a game under way.
pub struct LeadTracker {
    sides: usize,
    latest: [Option<f32>; MOST_SEATS],
    worst: [Option<f32>; MOST_SEATS],
    /// After each rated move.
    leaders: Vec<Option<u8>>,
    clear_leader: Option<usize>,
    /// How many moves had been rated at each change.
    changes: Vec<usize>,
}

impl LeadTracker {
    pub fn new(sides: usize) -> Self {
        let unrated = [None; MOST_SEATS];
        Self { sides, latest: unrated, worst: unrated, leaders: Vec::new(), clear_leader: None, changes: Vec::new() }
    }

    /// `is_playing` says whether a side is still in the game.
    pub fn note(&mut self, side: usize, rating: f32, is_playing: impl Fn(usize) -> bool) {
        self.latest[side] = Some(rating);
        self.worst[side] = Some(self.worst[side].map_or(rating, |worst| worst.min(rating)));
        for other in (0..self.sides).filter(|&other| !is_playing(other)) {
            self.latest[other] = Some(0.0);
        }
        let front_runner = self.front_runner();
        let ahead_by = |least: f32| front_runner.filter(|(_, gap)| *gap >= least).map(|(leader, _)| leader);
        let leader = ahead_by(LEAST_LEAD);
        if let Some(clear_leader) = ahead_by(CLEAR_LEAD) {
            let earlier = self.clear_leader.replace(clear_leader);
            if earlier.is_some_and(|earlier| earlier != clear_leader) {
                self.changes.push(self.leaders.len());
            }
        }
        self.leaders.push(leader.map(|leader| leader as u8));
    }

    /// The side with the best rating, and how far above the next that is. `None` until every side has one.
    fn front_runner(&self) -> Option<(usize, f32)> {
        let ratings: Vec<f32> = self.latest[..self.sides].iter().copied().collect::<Option<_>>()?;
        let best = (0..self.sides).max_by(|&a, &b| ratings[a].total_cmp(&ratings[b]))?;
        let next = (0..self.sides).filter(|&side| side != best).map(|side| ratings[side]).reduce(f32::max)?;
        Some((best, ratings[best] - next))
    }

    pub fn finish(&self, winners: &[usize]) -> Lead {
        let length = self.leaders.len();
        let moves_after = |stage: usize| length * stage / STAGES;
        let leader_after = |stage: usize| self.leaders[..moves_after(stage)].last().copied().flatten();
        let winners_worst = winners.iter().filter_map(|&side| self.worst[side]).reduce(f32::min);
        Lead {
            leaders: std::array::from_fn(|index| leader_after(index + 1)),
            changes: self.changes.len(),
            late_changes: self.changes.iter().filter(|&&moves| moves >= moves_after(EARLY_STAGE)).count(),
            length,
            winners_worst: winners_worst.map(|rating| (100.0 * rating).round() as u8),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of a duel, in which the first side has these ratings and the second agrees.
    fn lead_of(ratings: &[f32], winner: usize) -> Lead {
        let mut tracker = LeadTracker::new(2);
        for &rating in ratings {
            tracker.note(0, rating, |_| true);
            tracker.note(1, 1.0 - rating, |_| true);
        }
        tracker.finish(&[winner])
    }

    #[test]
    fn a_comeback_is_one_late_change() {
        let lead = lead_of(&[0.6, 0.8, 0.9, 0.7, 0.2, 0.0], 1);
        assert_eq!((lead.leader_after(EARLY_STAGE), lead.leader_after(STAGES - 1)), (Some(0), Some(1)));
        assert_eq!((lead.changes, lead.late_changes, lead.winners_worst), (1, 1, Some(10)));
    }

    #[test]
    fn ratings_that_waver_about_even_change_no_lead() {
        assert_eq!(lead_of(&[0.53, 0.47, 0.53, 0.47, 0.53, 1.0], 0).changes, 0);
    }
}
