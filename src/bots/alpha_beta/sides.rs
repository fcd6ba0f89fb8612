//! The two sides of a search: the bot's team, and everybody else. A side is `true` if it is the bot's.

use super::score::{Score, WIN};
use crate::engine::Simulator;
use crate::state::Seat;

/// The bot is known as a player, who may change seats.
#[derive(Clone, Copy)]
pub struct Sides {
    pub bot: Seat,
}

impl Sides {
    #[inline]
    pub fn bots_seat(self, simulator: &Simulator) -> Seat {
        simulator.state().order.seating().seat_of(self.bot)
    }

    #[inline]
    pub fn to_move(self, simulator: &Simulator) -> bool {
        let state = simulator.state();
        state.teams().of(self.bots_seat(simulator)).contains(state.turn().mover)
    }

    /// The score for the bot's side, if the game is over for it after so many moves.
    #[inline]
    pub fn result(self, simulator: &Simulator, ply: usize) -> Option<Score> {
        let seat = self.bots_seat(simulator);
        let state = simulator.state();
        let win = WIN - ply as Score;
        match state.order.final_verdict() {
            Some(verdict) if verdict.winners.is_empty() => Some(0),
            Some(verdict) => Some(if verdict.winners.contains(seat) { win } else { -win }),
            None => state.turn().out.covers(state.teams().of(seat)).then_some(-win),
        }
    }
}
