//! Lines: so many of one seat's pieces in a row, made or still to be made.

use super::{Reaches, protection};
use crate::board::{Cell, Stride};
use crate::state::{KindId, Perspective, Piece, Seat, SeatSet, State};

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
            let counts = |piece: &Piece| piece.kind == kind && piece.known.covers(state.blindfolded);
            let is_of_kind = |cell| pieces.at(cell).is_some_and(|id| counts(&pieces[id]));
            is_of_kind(cell) && grid.is_in_line(cell, length, |cell| own.contains(cell) && is_of_kind(cell))
        }
    };
    has_line.then_some(seat)
}

/// A stretch of cells that has some of a seat's pieces, and is otherwise empty.
struct OpenLine {
    /// The walks from the first of those pieces, and how many of the line's cells come before it.
    ahead: Stride,
    back: Stride,
    behind: usize,
    gaps: usize,
}

/// Every open line of one length, for a seat's pieces of one kind or of any.
pub struct OpenLines<'a> {
    seen: Perspective<'a>,
    seat: Seat,
    length: usize,
    lines: Vec<OpenLine>,
    /// Where protection counts, and the lines have not yet been tested for it.
    protection: Option<&'a Reaches>,
}

impl<'a> OpenLines<'a> {
    /// With `protection`, a line is not open if one of its gaps is closed to the seat.
    pub fn new(
        seen: Perspective<'a>,
        protection: Option<&'a Reaches>,
        seat: Seat,
        kind: Option<KindId>,
        length: usize,
    ) -> Self {
        let mut found = Self { seen, seat, length, lines: Vec::with_capacity(64), protection };
        match protection.and_then(|reaches| protection::open_cells(seen.state, reaches)) {
            Some(open) => {
                found.search(kind, |cell| open.empty[seat.index()].contains(cell));
                found.protection = None;
            }
            None => found.search(kind, |cell| seen.grid().cells().contains(cell) && seen.seems_empty(cell)),
        }
        found
    }

    /// A stride takes no notice of holes, so `is_gap` must be false of them.
    fn search(&mut self, kind: Option<KindId>, is_gap: impl Fn(Cell) -> bool) {
        let Self { seen, seat, length, .. } = *self;
        let (grid, own) = (seen.grid(), seen.state.pieces.cells_of(seat));
        let counts = |id| kind.is_none() || seen.known_kind(id) == kind;
        let is_ours = |cell| own.contains(cell) && seen.piece_at(cell).is_some_and(counts);
        for first in own.iter().filter(|&cell| is_ours(cell)) {
            let [n, ne, e, se, s, sw, w, nw] = grid.strides(first);
            for (ahead, back) in [(e, w), (n, s), (ne, sw), (se, nw)] {
                // Each stretch is found once, from the first of the seat's pieces in it.
                let room =
                    (1..length).take_while(|&steps| back.has_room_for(steps) && is_gap(back.cell(steps))).count();
                let mut gaps = length - 1;
                for (steps, behind) in (1..).zip((0..length).rev()) {
                    if behind <= room {
                        self.lines.push(OpenLine { ahead, back, behind, gaps });
                    }
                    match (behind > 0 && ahead.has_room_for(steps)).then(|| ahead.cell(steps)) {
                        Some(cell) if is_gap(cell) => {}
                        Some(cell) if is_ours(cell) => gaps -= 1,
                        _ => break,
                    }
                }
            }
        }
    }

    /// How many stretches were looked at.
    pub fn count(&self) -> usize {
        self.lines.len()
    }

    /// Each line's empty cells and its others, with the fullest line first.
    pub fn fullest_first(&self) -> impl Iterator<Item = (Cells, Cells)> {
        let with_gaps = |gaps| self.lines.iter().filter(move |line| line.gaps == gaps);
        let is_closed = |&gap: &Cell| {
            self.protection.is_some_and(|reaches| protection::is_closed(self.seen, reaches, self.seat, gap))
        };
        let fewest = self.lines.iter().map(|line| line.gaps).min().unwrap_or(self.length);
        let lines = (fewest..self.length).flat_map(with_gaps).map(|line| self.split(line));
        lines.filter(move |(gaps, _)| !gaps.iter().any(is_closed))
    }

    fn split(&self, line: &OpenLine) -> (Cells, Cells) {
        let before = (1..=line.behind).rev().map(|steps| line.back.cell(steps));
        let (mut gaps, mut taken) = (Cells::new(), Cells::new());
        for cell in before.chain((0..self.length - line.behind).map(|steps| line.ahead.cell(steps))) {
            if self.seen.seems_empty(cell) { gaps.push(cell) } else { taken.push(cell) }
        }
        (gaps, taken)
    }
}
