//! The parts that a position's digest adds up, and the running sum of those for its pieces.

use crate::base::hash::of_text;
use crate::board::Cell;
use crate::state::{Piece, Seat, SeatSet, mix};

/// What a part of the digest is of.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Piece = 1,
    Mark = 2,
    Terrain = 3,
    Value = 4,
}

pub(super) fn at(part: Part, cell: Cell, owner: Option<Seat>) -> u64 {
    (part as u64) << 40 | of_owner(owner) << 32 | u64::from(cell.0)
}

pub(super) fn of_owner(owner: Option<Seat>) -> u64 {
    owner.map_or(0, |seat| 1 + u64::from(seat.0))
}

/// The share of the digest that pieces with no values have. It is kept up to date as they come and go.
#[derive(Clone)]
pub(in crate::state) struct PieceSum {
    pub total: u64,
    of_kinds: Vec<u64>,
    all_seats: SeatSet,
}

impl PieceSum {
    /// For an empty board.
    pub fn new<'a>(kinds: impl Iterator<Item = &'a str>, all_seats: SeatSet) -> Self {
        Self { total: 0, of_kinds: kinds.map(of_text).collect(), all_seats }
    }

    /// Adds a piece's part, or takes it out. A piece off the board has none.
    pub fn count(&mut self, piece: &Piece, is_added: bool) {
        let Some(cell) = piece.cell else { return };
        let kind = piece.kind_for(self.all_seats).map_or(0, |kind| self.of_kinds[usize::from(kind)]);
        let part = mix(&[at(Part::Piece, cell, piece.owner), kind]);
        self.total = self.total.wrapping_add(if is_added { part } else { part.wrapping_neg() });
    }
}
