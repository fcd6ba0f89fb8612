//! Flanking: a straight run of rival pieces with a piece of one's own at its far end.

use crate::board::{Cell, Stride};
use crate::state::{Perspective, Seat, State};

/// The cells of the rival pieces that a piece of the seat's on this cell would flank.
pub fn flanked(seen: Perspective<'_>, cell: Cell, seat: Seat) -> impl Iterator<Item = Cell> {
    let run = move |way: Stride| (1..1 + run_length(seen, seat, way)).map(move |steps| way.cell(steps));
    seen.grid().strides(cell).into_iter().flat_map(run)
}

pub fn flanks(seen: Perspective, cell: Cell, seat: Seat) -> bool {
    seen.grid().strides(cell).iter().any(|&way| run_length(seen, seat, way) > 0)
}

/// Gives the seat every piece that it flanks from this cell.
pub fn convert(state: &mut State, cell: Cell, seat: Seat) {
    for way in state.grid().strides(cell) {
        for steps in 1..1 + run_length(state.seen_by(None), seat, way) {
            if let Some(piece) = state.pieces.at(way.cell(steps)) {
                state.set_owner(piece, Some(seat));
            }
        }
    }
}

/// How many rival pieces are flanked this way.
#[inline(always)]
fn run_length(seen: Perspective, seat: Seat, way: Stride) -> usize {
    let (own, occupied) = (seen.state.pieces.cells_of(seat), seen.state.pieces.occupied());
    let others = way.count_while(|cell| occupied.contains(cell) & !own.contains(cell));
    let is_closed = others > 0 && way.has_room_for(others + 1) && own.contains(way.cell(others + 1));
    if is_closed && is_seen_flank(seen, seat, way, others) { others } else { 0 }
}

/// Whether the viewer sees that many rivals' pieces this way, and a piece beyond them.
#[inline(never)]
fn is_seen_flank(seen: Perspective, seat: Seat, way: Stride, length: usize) -> bool {
    seen.piece_at(way.cell(length + 1)).is_some()
        && (1..1 + length).all(|steps| seen.schema().are_rivals(seat, seen.owner_at(way.cell(steps))))
}
