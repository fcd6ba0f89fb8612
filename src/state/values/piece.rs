//! One piece, on the board or off it.

use crate::board::{Cell, Extent};
use crate::state::{KindId, KindSet, Seat, SeatSet};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub kind: KindId,
    pub owner: Option<Seat>,
    /// The bottom left of those that it covers; `None` once it has left the board.
    pub cell: Option<Cell>,
    pub size: Extent,
    /// Of two pieces on one cell, the one with the higher number lies above.
    pub layer: i32,
    pub moved: bool,
    /// Who knows its kind.
    pub known: SeatSet,
    /// Who sees it through fog, until it next moves.
    pub spotted: SeatSet,
    /// The kinds that it could still be, to those who do not know.
    pub could_be: KindSet,
    /// The kind that it passes for, to those who do not know.
    pub guise: Option<KindId>,
    pub conduct: Conduct,
}

/// How a piece has been seen to behave, in a game of hidden pieces. It proves nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conduct {
    /// The kinds of the known rivals that it has gone up to, and has left, while it was hidden.
    pub approached: Option<KindId>,
    pub left: Option<KindId>,
    /// Grows by one with each of its moves, and halves whenever its seat moves another piece.
    pub streak: u8,
}

impl Conduct {
    pub const NONE: Self = Self { approached: None, left: None, streak: 0 };
}

impl Piece {
    /// One of which nothing is known, not even where it is.
    pub const UNSEEN: Self = Self {
        kind: 0,
        owner: None,
        cell: None,
        size: Extent::ONE,
        layer: 0,
        moved: false,
        known: SeatSet::NONE,
        spotted: SeatSet::NONE,
        could_be: !0,
        guise: None,
        conduct: Conduct::NONE,
    };

    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.size != Extent::ONE
    }

    /// The kind that these seats all take it for, if there is one. It is the guise unless they all know better.
    #[inline(always)]
    pub fn kind_for(&self, seats: SeatSet) -> Option<KindId> {
        if self.known.covers(seats) { Some(self.kind) } else { self.guise }
    }
}
