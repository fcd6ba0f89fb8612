//! The common ways for a game to end, which scripts declare and the core tests without calling them.

use super::Engine;
use crate::base::Result;
use crate::lua::Goal;
use crate::state::{SeatSet, State};

impl Goal {
    /// The seats that it makes win or lose.
    #[inline]
    fn met_by(&self, state: &State) -> SeatSet {
        match self {
            Self::Line { length, kind } => state.new_lines(*length, *kind),
            Self::Region(regions) => state
                .in_play()
                .iter()
                .filter(|seat| state.schema.regions[regions[seat.index()]].cells.meets(state.cells_of(*seat)))
                .collect(),
            Self::Survival => state.in_play().iter().filter(|&seat| state.cells_of(seat).len() == 0).collect(),
            Self::FullBoard => {
                if state.free_cells().len() == 0 {
                    SeatSet::ALL
                } else {
                    SeatSet::NONE
                }
            }
        }
    }
}

impl Engine {
    #[inline]
    pub(super) fn test_goals(&self) -> Result<()> {
        for goal in &self.rules().goals {
            let seats = goal.met_by(&self.state());
            if !seats.is_empty() {
                self.reach_goal(goal, seats)?;
            }
        }
        Ok(())
    }

    /// Goes through the verbs, so that house rules that wrap them are heard.
    #[cold]
    fn reach_goal(&self, goal: &Goal, seats: SeatSet) -> Result<()> {
        let (turn, playing) = (*self.state().turn(), self.state().in_play());
        let (verb, reason) = match goal {
            Goal::FullBoard => return self.use_verb("tie", &["the board is full".into()]),
            // Before play a seat may have nothing on the board yet.
            Goal::Survival if turn.home != self.schema().play => return Ok(()),
            Goal::Survival => ("eliminate", "the last piece is taken".into()),
            Goal::Line { length, .. } => ("win", format!("{length} in a line")),
            Goal::Region(_) => ("win", "a piece has reached its goal".into()),
        };
        seats
            .iter()
            .filter(|&seat| playing.contains(seat))
            .try_for_each(|seat| self.use_verb(verb, &[seat.into(), reason.as_str().into()]))
    }
}
