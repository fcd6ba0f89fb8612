//! How many moves each seat knows to have been made. Bots' dice come from this, and so give no secret away.

use crate::state::{Generator, MOST_SEATS, Seat, mix};

#[derive(Clone, Copy, Default)]
pub struct MovesSeen {
    public: u64,
    secret: [u32; MOST_SEATS],
}

impl MovesSeen {
    pub fn note(&mut self, is_secret: bool, mover: Seat) {
        if is_secret { self.secret[mover.index()] += 1 } else { self.public += 1 }
    }

    /// How many moves every seat knows of.
    pub fn public(&self) -> usize {
        self.public as usize
    }

    pub fn dice(&self, seed: u64, seat: Seat) -> Generator {
        Generator::new(mix(&[!seed, seat.0.into(), self.public, self.secret[seat.index()].into()]))
    }
}
