//! Lines: so many of one seat's pieces in a row, made or still to be made.

use crate::board::{Cell, Grid, Offset};
use crate::state::{KindId, Perspective, Seat, SeatSet, State};

type Cells = smallvec::SmallVec<[Cell; 16]>;

/// The seats that have a line of that length through a cell that changed since the last move.
#[inline]
pub fn newly_made(state: &State, length: usize, kind: Option<KindId>) -> SeatSet {
    if state.turn().unjudged {
        return state.pieces.occupied().iter().filter_map(|cell| made_through(state, cell, length, kind)).collect();
    }
    state.pieces.traces.changed.iter().filter_map(|&cell| made_through(state, cell, length, kind)).collect()
}

/// The seat that has an unbroken line of that length through a cell, if one has.
#[inline]
fn made_through(state: &State, cell: Cell, length: usize, kind: Option<KindId>) -> Option<Seat> {
    let (grid, pieces) = (state.grid(), &state.pieces);
    let seat = pieces[pieces.at(cell)?].owner?;
    let own = pieces.cells_of(seat);
    if own.len() < length {
        return None;
    }
    let has_line = match kind {
        None => grid.is_in_line(cell, length, |cell| own.contains(cell)),
        Some(kind) => {
            let is_of_kind = |cell| pieces.at(cell).is_some_and(|id| pieces[id].kind == kind);
            is_of_kind(cell) && grid.is_in_line(cell, length, |cell| own.contains(cell) && is_of_kind(cell))
        }
    };
    has_line.then_some(seat)
}

/// A stretch of cells that has some of a seat's pieces, and is otherwise empty.
pub struct OpenLine {
    start: Cell,
    axis: Offset,
    length: usize,
    gaps: usize,
}

impl OpenLine {
    fn cells(&self, grid: &Grid) -> impl Iterator<Item = Cell> {
        [self.start].into_iter().chain(grid.ray(self.start, self.axis)).take(self.length)
    }

    /// Its empty cells, and its others.
    pub fn split(&self, seen: Perspective) -> (Cells, Cells) {
        self.cells(seen.grid()).partition(|&cell| seen.seems_empty(cell))
    }
}

/// Every open line of that length for the seat's pieces of one kind, fullest first.
pub fn open(seen: Perspective, seat: Seat, kind: KindId, length: usize) -> Vec<OpenLine> {
    let (grid, own, mut lines) = (seen.grid(), seen.state.pieces.cells_of(seat), Vec::new());
    let is_ours = |cell| own.contains(cell) && seen.piece_at(cell).is_some_and(|id| seen.known_kind(id) == Some(kind));
    for first in own.iter().filter(|&cell| is_ours(cell)) {
        for axis in Offset::AXES {
            // Each stretch is found once, from the first of the seat's pieces in it.
            let behind = grid.ray(first, axis.reversed()).take(length - 1).take_while(|&cell| seen.seems_empty(cell));
            let ahead =
                grid.ray(first, axis).take(length - 1).take_while(|&cell| seen.seems_empty(cell) || is_ours(cell));
            let mut cells: Cells = behind.collect();
            cells.reverse();
            cells.push(first);
            cells.extend(ahead);
            for stretch in cells.windows(length) {
                let gaps = stretch.iter().filter(|&&cell| !is_ours(cell)).count();
                lines.push(OpenLine { start: stretch[0], axis, length, gaps });
            }
        }
    }
    lines.sort_by_key(|line| line.gaps);
    lines
}
