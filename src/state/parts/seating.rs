//! Who sits where. A player is known by the seat in which they began.

use crate::state::{MOST_SEATS, Seat, SeatSet};

/// The player in each seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seating([Seat; MOST_SEATS]);

impl Default for Seating {
    fn default() -> Self {
        Self(std::array::from_fn(|index| Seat(index as u8)))
    }
}

impl Seating {
    /// A watcher stays a watcher.
    #[inline]
    pub fn player_in(&self, seat: Seat) -> Seat {
        self.0.get(seat.index()).copied().unwrap_or(seat)
    }

    pub fn seat_of(&self, player: Seat) -> Seat {
        self.0.iter().position(|&other| other == player).map_or(player, |index| Seat(index as u8))
    }

    pub fn players_in(&self, seats: SeatSet) -> SeatSet {
        seats.iter().map(|seat| self.player_in(seat)).collect()
    }

    pub fn seats_of(&self, players: SeatSet) -> SeatSet {
        players.iter().map(|player| self.seat_of(player)).collect()
    }

    /// Each seat whose player began in another, with that other.
    pub fn changed(&self) -> impl Iterator<Item = (Seat, Seat)> {
        (0..).map(Seat).zip(self.0).filter(|(seat, player)| seat != player)
    }

    pub fn exchange(&mut self, one: Seat, other: Seat) {
        self.0.swap(one.index(), other.index());
    }
}
