//! Lines: so many of one seat's pieces in a row, made or still to be made.

use crate::board::{Cell, Offset};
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
struct OpenLine {
    /// The first of those pieces, and how many of the line's cells come before it.
    first: Cell,
    behind: usize,
    axis: Offset,
    gaps: usize,
}

/// Every open line of one length, for a seat's pieces of one kind.
pub struct OpenLines<'a> {
    seen: Perspective<'a>,
    length: usize,
    lines: Vec<OpenLine>,
}

impl<'a> OpenLines<'a> {
    pub fn new(seen: Perspective<'a>, seat: Seat, kind: KindId, length: usize) -> Self {
        let (grid, own) = (seen.grid(), seen.state.pieces.cells_of(seat));
        let is_ours =
            |cell| own.contains(cell) && seen.piece_at(cell).is_some_and(|id| seen.known_kind(id) == Some(kind));
        let mut lines = Vec::with_capacity(4 * own.len());
        for first in own.iter().filter(|&cell| is_ours(cell)) {
            for axis in Offset::AXES {
                // Each stretch is found once, from the first of the seat's pieces in it.
                let backwards = grid.ray(first, axis.reversed()).take(length - 1);
                let room = backwards.take_while(|&cell| seen.seems_empty(cell)).count();
                let (mut ahead, mut gaps) = (grid.ray(first, axis), length - 1);
                for behind in (0..length).rev() {
                    if behind <= room {
                        lines.push(OpenLine { first, behind, axis, gaps });
                    }
                    match ahead.next().filter(|_| behind > 0) {
                        Some(cell) if seen.seems_empty(cell) => {}
                        Some(cell) if is_ours(cell) => gaps -= 1,
                        _ => break,
                    }
                }
            }
        }
        Self { seen, length, lines }
    }

    pub fn count(&self) -> usize {
        self.lines.len()
    }

    /// Each line's empty cells and its others, with the fullest line first.
    pub fn fullest_first(&self) -> impl Iterator<Item = (Cells, Cells)> {
        let fewest = self.lines.iter().map(|line| line.gaps).min().unwrap_or(self.length);
        let with_gaps = |gaps| self.lines.iter().filter(move |line| line.gaps == gaps);
        (fewest..self.length).flat_map(with_gaps).map(|line| self.split(line))
    }

    fn split(&self, line: &OpenLine) -> (Cells, Cells) {
        let grid = self.seen.grid();
        let start = grid.ray(line.first, line.axis.reversed()).take(line.behind).last().unwrap_or(line.first);
        let (mut gaps, mut taken) = (Cells::new(), Cells::new());
        for cell in [start].into_iter().chain(grid.ray(start, line.axis)).take(self.length) {
            if self.seen.seems_empty(cell) { gaps.push(cell) } else { taken.push(cell) }
        }
        (gaps, taken)
    }
}
