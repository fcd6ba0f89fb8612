//! Who is on whose side.

use crate::state::{MOST_SEATS, Schema, Seat, SeatSet};

/// For each seat, itself and its allies. The last is a watcher's, which is empty.
#[derive(Clone, Copy, PartialEq)]
pub struct Teams([SeatSet; MOST_SEATS + 1]);

impl Teams {
    /// As the game begins.
    pub fn declared(schema: &Schema) -> Self {
        Self(std::array::from_fn(|index| schema.seats.get(index).map_or(SeatSet::NONE, |seat| seat.team)))
    }

    #[inline(always)]
    pub fn of(&self, seat: Seat) -> SeatSet {
        self.0[seat.index()]
    }

    #[inline(always)]
    pub fn are_rivals(&self, seat: Seat, other: Option<Seat>) -> bool {
        other.is_some_and(|other| !self.of(seat).contains(other))
    }

    /// With these two seats, and the allies of each, on one team.
    pub fn uniting(mut self, seat: Seat, other: Seat) -> Self {
        let team = self.of(seat).union(self.of(other));
        for member in team.iter() {
            self.0[member.index()] = team;
        }
        self
    }
}
