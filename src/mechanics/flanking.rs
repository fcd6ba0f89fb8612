//! Flanking: a straight run of rival pieces with a piece of one's own at its far end.

use smallvec::SmallVec;

use crate::board::{Cell, CellSet, Lap, SmallBoard, Stride, Walk};
use crate::state::{Perspective, Seat, State};

type Cells = SmallVec<[Cell; 24]>;

/// The cells of the rival pieces that a piece of the seat's on this cell would flank.
#[inline]
pub fn flanked(seen: Perspective, cell: Cell, seat: Seat) -> Cells {
    let flanker = Flanker::new(seen, seat);
    let mut cells = Cells::new();
    if seen.grid().wraps() {
        flanker.add_runs::<Lap>(cell, &mut cells);
        // Two ways round the board may cross.
        cells.sort_unstable();
        cells.dedup();
    } else {
        flanker.add_runs::<Stride>(cell, &mut cells);
    }
    cells
}

#[inline]
pub fn flanks(seen: Perspective, cell: Cell, seat: Seat) -> bool {
    match seen.grid().as_small() {
        _ if seen.grid().wraps() => flanks_by::<Lap>(seen, cell, seat),
        Some(board) if !seen.is_foggy() => flanks_on_small(seen.state, board, cell, seat),
        _ => flanks_by::<Stride>(seen, cell, seat),
    }
}

#[inline(never)]
fn flanks_on_small(state: &State, board: &SmallBoard, cell: Cell, seat: Seat) -> bool {
    let rivals = state.schema.all_seats().minus(state.teams().of(seat)).iter();
    let theirs = rivals.fold(0, |bits, rival| bits | state.pieces.cells_of(rival).bits());
    board.has_closed_run(cell, theirs, state.pieces.cells_of(seat).bits())
}

#[inline(never)]
fn flanks_by<'a, W: Walk<'a>>(seen: Perspective<'a>, cell: Cell, seat: Seat) -> bool {
    let flanker = Flanker::new(seen, seat);
    W::any_way(
        seen.grid(),
        cell,
        #[inline(always)]
        |way| flanker.run_length(way) > 0,
    )
}

/// Gives the seat every piece that it flanks from this cell.
pub fn convert(state: &mut State, cell: Cell, seat: Seat) {
    for &turned in &flanked(state.seen_by(None), cell, seat) {
        if let Some(piece) = state.pieces.at(turned) {
            state.set_owner(piece, Some(seat));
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

    #[inline(always)]
    fn add_runs<W: Walk<'a>>(&self, from: Cell, cells: &mut Cells) {
        for way in W::each_way(self.seen.grid(), from) {
            for steps in 1..1 + self.run_length(way) {
                cells.push(way.cell(steps));
            }
        }
    }

    /// How many rival pieces are flanked this way.
    #[inline(always)]
    fn run_length(&self, way: impl Walk<'a>) -> usize {
        let others = way.count_while(|cell| self.occupied.contains(cell) & !self.own.contains(cell));
        let is_closed = others > 0 && way.has_room_for(others + 1) && self.own.contains(way.cell(others + 1));
        if is_closed && self.sees_rivals(way, others) { others } else { 0 }
    }

    /// Whether the viewer sees that many rivals' pieces this way, and a piece beyond them.
    #[inline(never)]
    fn sees_rivals(&self, way: impl Walk<'a>, length: usize) -> bool {
        let team = self.seen.state.teams().of(self.seat);
        let is_rivals = |steps| self.seen.owner_at(way.cell(steps)).is_some_and(|owner| !team.contains(owner));
        (1..1 + length).all(is_rivals) && (!self.seen.is_foggy() || self.seen.piece_at(way.cell(length + 1)).is_some())
    }
}
