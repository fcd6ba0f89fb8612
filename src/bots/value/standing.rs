//! How the seats' scores become chances: a team is as strong as the exponential of its members' scores.

use crate::state::{MOST_SEATS, Seat, SeatSet, State, Teams};

/// The advantage of a team that is out of the game.
const HOPELESS: f32 = -30.0;

pub struct Standing {
    pub scores: [f32; MOST_SEATS],
    pub teams: Teams,
    pub playing: SeatSet,
}

impl Standing {
    /// With no seat ahead.
    pub fn even(state: &State) -> Self {
        Self { scores: [0.0; MOST_SEATS], teams: *state.teams(), playing: state.order.in_play() }
    }

    fn members(&self, seat: Seat) -> SeatSet {
        self.playing.minus(self.playing.minus(self.teams.of(seat)))
    }

    fn team_score(&self, seat: Seat) -> f32 {
        self.members(seat).iter().map(|member| self.scores[member.index()]).sum()
    }

    /// One seat of each rival team.
    fn rivals(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        let others = self.playing.minus(self.teams.of(seat));
        others.iter().filter(|&other| self.members(other).iter().next() == Some(other))
    }

    /// In logits, so 0 is an even game. A team that plays alone is measured against a score of 0.
    #[inline]
    pub fn advantage(&self, seat: Seat) -> f32 {
        if self.members(seat).is_empty() {
            return HOPELESS;
        }
        let rivals = self.rivals(seat).map(|rival| self.team_score(rival));
        let best = rivals.clone().reduce(f32::max).unwrap_or(0.0);
        let count = self.rivals(seat).count();
        if count <= 1 {
            return self.team_score(seat) - best;
        }
        let strength: f32 = rivals.map(|score| libm::expf(score - best)).sum();
        self.team_score(seat) - best - libm::logf(strength / count as f32)
    }

    /// How fast a seat's advantage grows with each seat's score.
    pub fn slopes(&self, seat: Seat) -> [f32; MOST_SEATS] {
        let best = self.rivals(seat).map(|rival| self.team_score(rival)).fold(f32::MIN, f32::max);
        let strength = |rival: Seat| libm::expf(self.team_score(rival) - best);
        let total: f32 = self.rivals(seat).map(strength).sum();
        let mut slopes = [0.0; MOST_SEATS];
        for other in self.playing.iter() {
            slopes[other.index()] = if self.teams.of(seat).contains(other) { 1.0 } else { -strength(other) / total };
        }
        slopes
    }

    /// What must be added to a seat's advantage to give the logit of its chance to win.
    pub fn handicap(&self, seat: Seat) -> f32 {
        -libm::logf(self.rivals(seat).count().max(1) as f32)
    }
}
