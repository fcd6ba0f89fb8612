//! Bulk queries about pieces in straight lines.

use super::{Cell, Direction, KindId, Seat, SeatSet, State, Viewer};

const AXES: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

type Cells = smallvec::SmallVec<[Cell; 16]>;

pub struct OpenLine {
    start: Cell,
    axis: (i32, i32),
    length: usize,
    gaps: usize,
}

impl State {
    #[inline]
    fn holds(&self, viewer: Viewer, cell: Cell, seat: Seat, kind: KindId) -> bool {
        self.cells_of(seat).contains(cell)
            && self.seen_at(viewer, cell).is_some_and(|id| self.known_kind(viewer, id) == Some(kind))
    }

    /// The seat that has an unbroken line of that length through a cell, if one has.
    #[inline]
    fn line_through(&self, cell: Cell, length: usize, kind: Option<KindId>) -> Option<Seat> {
        let is_of_kind =
            |cell| kind.is_none_or(|kind| self.piece_at(cell).is_some_and(|id| self.piece(id).kind == kind));
        let seat = self.piece(self.piece_at(cell)?).owner.filter(|_| is_of_kind(cell))?;
        let (own, (x, y), (width, height)) =
            (self.cells_of(seat), self.grid().xy(cell), (self.grid().width, self.grid().height));
        // A hole holds no piece, so only the edges need minding.
        let run = |step: i32, room: i32| {
            (1..=room)
                .map(|far| Cell(cell.0.wrapping_add_signed(step * far)))
                .take_while(|&next| own.contains(next) && is_of_kind(next))
                .count()
        };
        let (east, north) = (width - 1 - x, height - 1 - y);
        let axes = [
            (1, east, x),
            (width, north, y),
            (width + 1, east.min(north), x.min(y)),
            (width - 1, x.min(north), east.min(y)),
        ];
        axes.into_iter()
            .any(|(step, ahead, behind)| 1 + run(step, ahead) + run(-step, behind) >= length)
            .then_some(seat)
    }

    /// The seats that have a line of that length through a cell that changed since the last move.
    #[inline]
    pub fn new_lines(&self, length: usize, kind: Option<KindId>) -> SeatSet {
        if self.turn().unjudged {
            return self.occupied.iter().filter_map(|cell| self.line_through(cell, length, kind)).collect();
        }
        self.traces.changed.iter().filter_map(|&cell| self.line_through(cell, length, kind)).collect()
    }

    /// Every stretch of `length` cells that has some of the seat's pieces and is otherwise empty, fullest first.
    pub fn open_lines(&self, viewer: Viewer, seat: Seat, kind: KindId, length: i32) -> Vec<OpenLine> {
        let (grid, length, mut lines) = (self.grid(), length as usize, Vec::new());
        let ours = |cell| self.holds(viewer, cell, seat, kind);
        for first in self.cells_of(seat).iter().filter(|&cell| ours(cell)) {
            for (dx, dy) in AXES {
                // Each stretch is found once, from the first of the seat's pieces in it.
                let behind =
                    grid.ray(first, (-dx, -dy)).take(length - 1).take_while(|&cell| self.seems_empty(viewer, cell));
                let ahead = grid
                    .ray(first, (dx, dy))
                    .take(length - 1)
                    .take_while(|&cell| self.seems_empty(viewer, cell) || ours(cell));
                let mut cells: Cells = behind.collect();
                cells.reverse();
                cells.push(first);
                cells.extend(ahead);
                let gaps = |stretch: &[Cell]| stretch.iter().filter(|&&cell| !ours(cell)).count();
                lines.extend(cells.windows(length).map(|stretch| OpenLine {
                    start: stretch[0],
                    axis: (dx, dy),
                    length,
                    gaps: gaps(stretch),
                }));
            }
        }
        lines.sort_by_key(|line| line.gaps);
        lines
    }

    /// A line's empty cells, and its others.
    pub fn split_line(&self, viewer: Viewer, line: &OpenLine) -> (Cells, Cells) {
        let cells = [line.start].into_iter().chain(self.grid().ray(line.start, line.axis)).take(line.length);
        cells.partition(|&cell| self.seems_empty(viewer, cell))
    }

    /// For each direction, the run of rival pieces that lies between this cell and one of the seat's own.
    #[inline]
    pub fn flanked(&self, viewer: Viewer, cell: Cell, seat: Seat) -> impl Iterator<Item = Cell> {
        Direction::OFFSETS
            .into_iter()
            .flat_map(move |offset| self.grid().ray(cell, offset).take(self.flanked_run(viewer, cell, seat, offset)))
    }

    pub fn convert_flanked(&mut self, cell: Cell, seat: Seat) {
        for offset in Direction::OFFSETS {
            let mut next = cell;
            for _ in 0..self.flanked_run(None, cell, seat, offset) {
                next = self.grid().step(next, offset).unwrap_or(next);
                self.piece_at(next).into_iter().for_each(|id| self.set_owner(id, Some(seat)));
            }
        }
    }

    pub fn flanks(&self, viewer: Viewer, cell: Cell, seat: Seat) -> bool {
        Direction::OFFSETS.into_iter().any(|offset| self.flanked_run(viewer, cell, seat, offset) > 0)
    }

    #[inline]
    fn flanked_run(&self, viewer: Viewer, cell: Cell, seat: Seat, offset: (i32, i32)) -> usize {
        for (passed, next) in self.grid().ray(cell, offset).enumerate() {
            match self.seen_owner(viewer, next) {
                Some(owner) if owner == seat => return passed,
                owner if self.schema.are_rivals(seat, owner) => {}
                _ => break,
            }
        }
        0
    }
}
