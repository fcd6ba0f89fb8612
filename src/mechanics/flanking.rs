//! Flanking: a straight run of rival pieces with a piece of one's own at its far end.

use crate::board::{Cell, CellSet, Stride};
use crate::state::{Perspective, Seat, State};

/// The cells of the rival pieces that a piece of the seat's on this cell would flank.
pub fn flanked(seen: Perspective<'_>, cell: Cell, seat: Seat) -> impl Iterator<Item = Cell> {
    let flanker = Flanker::new(seen, seat);
    let run = move |way: Stride| (1..1 + flanker.run_length(way)).map(move |steps| way.cell(steps));
    seen.grid().strides(cell).into_iter().flat_map(run)
}

#[inline(never)]
pub fn flanks(seen: Perspective, cell: Cell, seat: Seat) -> bool {
    let flanker = Flanker::new(seen, seat);
    seen.grid().any_stride(
        cell,
        #[inline(always)]
        |way| flanker.run_length(way) > 0,
    )
}

/// Gives the seat every piece that it flanks from this cell.
pub fn convert(state: &mut State, cell: Cell, seat: Seat) {
    // No two ways share a cell, so what is turned in one changes no other.
    let (ways, flanker) = (state.grid().strides(cell), Flanker::new(state.seen_by(None), seat));
    let mut lengths = [0; 8];
    for (length, &way) in lengths.iter_mut().zip(&ways) {
        *length = flanker.run_length(way);
    }
    for (way, length) in ways.iter().zip(lengths) {
        for steps in 1..1 + length {
            if let Some(piece) = state.pieces.at(way.cell(steps)) {
                state.set_owner(piece, Some(seat));
            }
        }
    }
}

/// A seat that looks for flanks, with what it needs in every direction found once.
#[derive(Clone, Copy)]
struct Flanker<'a> {
    seen: Perspective<'a>,
    seat: Seat,
    own: &'a CellSet,
    occupied: &'a CellSet,
}

impl<'a> Flanker<'a> {
    #[inline(always)]
    fn new(seen: Perspective<'a>, seat: Seat) -> Self {
        Self { seen, seat, own: seen.state.pieces.cells_of(seat), occupied: seen.state.pieces.occupied() }
    }

    /// How many rival pieces are flanked this way.
    #[inline(always)]
    fn run_length(&self, way: Stride) -> usize {
        let others = way.count_while(|cell| self.occupied.contains(cell) & !self.own.contains(cell));
        let is_closed = others > 0 && way.has_room_for(others + 1) && self.own.contains(way.cell(others + 1));
        if is_closed && self.sees_rivals(way, others) { others } else { 0 }
    }

    /// Whether the viewer sees that many rivals' pieces this way, and a piece beyond them.
    #[inline(never)]
    fn sees_rivals(&self, way: Stride, length: usize) -> bool {
        let team = self.seen.state.teams().of(self.seat);
        let is_rivals = |steps| self.seen.owner_at(way.cell(steps)).is_some_and(|owner| !team.contains(owner));
        (1..1 + length).all(is_rivals) && (!self.seen.is_foggy() || self.seen.piece_at(way.cell(length + 1)).is_some())
    }
}
