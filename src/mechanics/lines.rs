//! Lines: so many of one seat's pieces in a row, made or still to be made.

use super::{Reaches, linked_lines, protection};
use crate::base::Result;
use crate::board::{Cell, Grid, Lap, Stride, WAYS, Walk};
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

/// The cells of a seat's finished lines, as far as the viewer sees them.
pub fn finished(seen: Perspective, seat: Seat, length: usize, kind: Option<KindId>) -> Vec<Cell> {
    let counts = |id| kind.is_none() || seen.known_kind(id) == kind;
    let own = seen.state.pieces.cells_of(seat);
    let is_ours = |cell| own.contains(cell) && seen.piece_at(cell).is_some_and(counts);
    own.iter().filter(|&cell| is_ours(cell) && is_in_line(seen.grid(), cell, length, is_ours)).collect()
}

/// The seat that has an unbroken line of that length through a cell, if one has.
#[inline]
fn made_through(state: &State, cell: Cell, length: usize, kind: Option<KindId>) -> Option<Seat> {
    let grid = state.grid();
    let pieces = &state.pieces;
    let seat = pieces[pieces.at(cell)?].owner?;
    let own = pieces.cells_of(seat);
    if own.len() < length {
        return None;
    }
    let has_line = match kind {
        None => is_in_line(grid, cell, length, |cell| own.contains(cell)),
        Some(kind) => {
            let counts = |piece: &Piece| piece.kind == kind && piece.known.covers(state.blindfolded);
            let is_of_kind = |cell| pieces.at(cell).is_some_and(|id| counts(&pieces[id]));
            is_of_kind(cell) && is_in_line(grid, cell, length, |cell| own.contains(cell) && is_of_kind(cell))
        }
    };
    has_line.then_some(seat)
}

#[inline(always)]
fn is_in_line(grid: &Grid, cell: Cell, length: usize, is_wanted: impl Fn(Cell) -> bool + Copy) -> bool {
    #[inline(never)]
    fn round_the_board(grid: &Grid, cell: Cell, length: usize, is_wanted: &dyn Fn(Cell) -> bool) -> bool {
        Lap::is_in_line(grid, cell, length, is_wanted)
    }
    if grid.wraps() {
        round_the_board(grid, cell, length, &is_wanted)
    } else {
        Stride::is_in_line(grid, cell, length, is_wanted)
    }
}

/// One of the two ways along each line through a cell: east, north, and the diagonals.
const AXES: [usize; 4] = [2, 0, 1, 3];

fn opposite(way: usize) -> usize {
    (way + WAYS / 2) % WAYS
}

/// A stretch of cells that has some of a seat's pieces, and is otherwise empty.
struct OpenLine {
    /// The first of those pieces, the way on from it, and how many of the line's cells come before it.
    first: Cell,
    way: usize,
    behind: usize,
    gaps: usize,
}

/// Every open line of one length, for a seat's pieces of one kind or of any.
pub struct OpenLines<'a> {
    seen: Perspective<'a>,
    seat: Seat,
    length: usize,
    lines: Vec<OpenLine>,
    /// The empty cells and the others of those that follow a link.
    linked: Vec<(Cells, Cells)>,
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
        let mut found = Self { seen, seat, length, lines: Vec::with_capacity(64), linked: Vec::new(), protection };
        match protection.and_then(|reaches| protection::open_cells(seen.state, reaches)) {
            Some(open) => {
                found.search(kind, |cell| open.empty[seat.index()].contains(cell));
                found.protection = None;
            }
            None => found.search(kind, |cell| seen.grid().cells().contains(cell) && seen.seems_empty(cell)),
        }
        found
    }

    /// Adds the lines that follow a link. `protection` is as for `new`.
    pub fn with_links(mut self, protection: Option<&Reaches>, kind: Option<KindId>) -> Result<Self> {
        let Self { seen, seat, length, .. } = self;
        let is_closed = |cell| protection.is_some_and(|reaches| protection::is_closed(seen, reaches, seat, cell));
        let lines = linked_lines::open(seen, seat, length, kind, &|cell| seen.seems_empty(cell) && !is_closed(cell))?;
        self.linked =
            lines.into_iter().map(|line| line.into_iter().partition(|&cell| seen.seems_empty(cell))).collect();
        Ok(self)
    }

    /// A walk takes no notice of holes, so `is_gap` must be false of them.
    fn search(&mut self, kind: Option<KindId>, is_gap: impl Fn(Cell) -> bool) {
        if self.seen.grid().wraps() {
            self.search_by::<Lap>(kind, is_gap)
        } else {
            self.search_by::<Stride>(kind, is_gap)
        }
    }

    fn search_by<W: Walk<'a>>(&mut self, kind: Option<KindId>, is_gap: impl Fn(Cell) -> bool) {
        let Self { seen, seat, length, .. } = *self;
        let grid = seen.grid();
        let own = seen.state.pieces.cells_of(seat);
        let counts = |id| kind.is_none() || seen.known_kind(id) == kind;
        let is_ours = |cell| own.contains(cell) && seen.piece_at(cell).is_some_and(counts);
        for first in own.iter().filter(|&cell| is_ours(cell)) {
            let ways = W::each_way(grid, first);
            for way in AXES {
                let ahead = ways[way];
                let back = ways[opposite(way)];
                // Each stretch is found once, from the first of the seat's pieces in it.
                let room = match ahead.ring() {
                    Some(cells) if cells < length => continue,
                    // A whole ring has no first piece, so the lowest stands for it.
                    Some(cells) if cells == length => {
                        if (1..length).map(|steps| ahead.cell(steps)).any(|cell| cell < first && is_ours(cell)) {
                            continue;
                        }
                        0
                    }
                    _ => (1..length).take_while(|&steps| back.has_room_for(steps) && is_gap(back.cell(steps))).count(),
                };
                let mut gaps = length - 1;
                for (steps, behind) in (1..).zip((0..length).rev()) {
                    if behind <= room {
                        self.lines.push(OpenLine { first, way, behind, gaps });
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
        self.lines.len() + self.linked.len()
    }

    /// Each line's empty cells and its others, with the fullest line first.
    pub fn fullest_first(&self) -> impl Iterator<Item = (Cells, Cells)> {
        let with_gaps = move |gaps| {
            let straight = self.lines.iter().filter(move |line| line.gaps == gaps).map(|line| self.split(line));
            straight.chain(self.linked.iter().filter(move |line| line.0.len() == gaps).cloned())
        };
        let is_closed = |&gap: &Cell| {
            self.protection.is_some_and(|reaches| protection::is_closed(self.seen, reaches, self.seat, gap))
        };
        let fewest = self
            .lines
            .iter()
            .map(|line| line.gaps)
            .chain(self.linked.iter().map(|line| line.0.len()))
            .min()
            .unwrap_or(self.length);
        let lines = (fewest..self.length).flat_map(with_gaps);
        lines.filter(move |(gaps, _)| !gaps.iter().any(is_closed))
    }

    fn split(&self, line: &OpenLine) -> (Cells, Cells) {
        if self.seen.grid().wraps() { self.split_by::<Lap>(line) } else { self.split_by::<Stride>(line) }
    }

    fn split_by<W: Walk<'a>>(&self, line: &OpenLine) -> (Cells, Cells) {
        let ways = W::each_way(self.seen.grid(), line.first);
        let before = (1..=line.behind).rev().map(|steps| ways[opposite(line.way)].cell(steps));
        let mut gaps = Cells::new();
        let mut taken = Cells::new();
        for cell in before.chain((0..self.length - line.behind).map(|steps| ways[line.way].cell(steps))) {
            if self.seen.seems_empty(cell) { gaps.push(cell) } else { taken.push(cell) }
        }
        (gaps, taken)
    }
}
