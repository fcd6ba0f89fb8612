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
    fn holds(&self, viewer: Viewer, cell: Cell, seat: Seat, kind: Option<KindId>) -> bool {
        self.cells_of(seat).contains(cell)
            && self.seen_at(viewer, cell).is_some_and(|id| kind.is_none() || self.known_kind(viewer, id) == kind)
    }

    /// The longest unbroken line of the seat's pieces through a cell, counting that cell as one of them.
    pub fn line_through(&self, viewer: Viewer, cell: Cell, seat: Seat, kind: Option<KindId>) -> usize {
        let run =
            |offset| self.grid().ray(cell, offset).take_while(|&next| self.holds(viewer, next, seat, kind)).count();
        AXES.into_iter().map(|(dx, dy)| 1 + run((dx, dy)) + run((-dx, -dy))).fold(0, usize::max)
    }

    /// The seats that have a line of that length through a cell that changed since the last move.
    pub fn new_lines(&self, viewer: Viewer, length: usize, kind: Option<KindId>) -> SeatSet {
        let completes = |cell| {
            let seat = self.seen_owner(viewer, cell)?;
            (self.holds(viewer, cell, seat, kind) && self.line_through(viewer, cell, seat, kind) >= length)
                .then_some(seat)
        };
        if self.turn().unjudged {
            self.occupied.iter().filter_map(completes).collect()
        } else {
            self.traces.changed.iter().copied().filter_map(completes).collect()
        }
    }

    /// Every stretch of `length` cells that has some of the seat's pieces and is otherwise empty, fullest first.
    pub fn open_lines(&self, viewer: Viewer, seat: Seat, kind: KindId, length: i32) -> Vec<OpenLine> {
        let (grid, length, mut lines) = (self.grid(), length as usize, Vec::new());
        let ours = |cell| self.holds(viewer, cell, seat, Some(kind));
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
