//! Protection: a cell that a piece `protects` is closed to its rivals.

use super::Reaches;
use crate::board::Cell;
use crate::state::{Perspective, PieceId, Seat};

fn protector(seen: Perspective, reaches: &Reaches, against: Seat, cell: Cell) -> Option<PieceId> {
    let is_rival = |piece: PieceId| seen.schema().are_rivals(against, seen.state.pieces[piece].owner);
    reaches.protects.first_covering(seen, cell, is_rival)
}

#[inline]
pub fn is_closed(seen: Perspective, reaches: &Reaches, to: Seat, cell: Cell) -> bool {
    protector(seen, reaches, to, cell).is_some()
}

/// Why a cell is closed to a seat, if it is.
pub fn refusal(seen: Perspective, reaches: &Reaches, to: Seat, cell: Cell) -> Option<String> {
    let protector = seen.locate(protector(seen, reaches, to, cell)?)?;
    Some(format!("{} is protected by {protector}", seen.grid().name(cell)))
}
