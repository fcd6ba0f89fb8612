//! One piece, on the board or off it.

use crate::board::Cell;
use crate::state::{KindId, KindSet, Seat, SeatSet};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub kind: KindId,
    pub owner: Option<Seat>,
    /// `None` once it has left the board.
    pub cell: Option<Cell>,
    pub moved: bool,
    /// Who knows its kind.
    pub known: SeatSet,
    /// Who sees it through fog, until it next moves.
    pub spotted: SeatSet,
    /// The kinds that it could still be, to those who do not know.
    pub could_be: KindSet,
}
