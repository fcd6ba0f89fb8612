//! Bulk queries about pieces in straight lines.

use super::{Cell, KindId, Seat, SeatSet, State, Viewer};

const AXES: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

type Cells = smallvec::SmallVec<[Cell; 16]>;

pub struct OpenLine {
    start: Cell,
    axis: (i32, i32),
    length: usize,
    gaps: usize,
}

/// How many cells in a row, beyond this one, are wanted. It takes no notice of holes, which hold no piece.
#[inline(always)]
fn run(mut cell: Cell, (stride, room): (i32, i32), is_wanted: impl Fn(Cell) -> bool) -> usize {
    let mut count = 0;
    while count < room {
        cell = Cell(cell.0.wrapping_add_signed(stride));
        if !is_wanted(cell) {
            break;
        }
        count += 1;
    }
    count as usize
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
        let seat = self.piece(self.piece_at(cell)?).owner?;
        let own = self.cells_of(seat);
        let has_line = own.len() >= length
            && match kind {
                None => self.is_in_run(cell, length, |cell| own.contains(cell)),
                Some(kind) => {
                    let is_of_kind = |cell| self.piece_at(cell).is_some_and(|id| self.piece(id).kind == kind);
                    is_of_kind(cell) && self.is_in_run(cell, length, |cell| own.contains(cell) && is_of_kind(cell))
                }
            };
        has_line.then_some(seat)
    }

    #[inline(always)]
    fn is_in_run(&self, cell: Cell, length: usize, is_wanted: impl Fn(Cell) -> bool + Copy) -> bool {
        let ways = self.grid().strides(cell);
        // Written out, since a loop would keep the ways in memory.
        let along = |ahead, behind| 1 + run(cell, ahead, is_wanted) + run(cell, behind, is_wanted) >= length;
        along(ways[0], ways[4]) || along(ways[1], ways[5]) || along(ways[2], ways[6]) || along(ways[3], ways[7])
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

    /// Whether the viewer sees rivals' pieces on all of these cells but the last, and a piece there too.
    #[inline(never)]
    fn is_flank(&self, viewer: Viewer, seat: Seat, mut cells: impl DoubleEndedIterator<Item = Cell>) -> bool {
        cells.next_back().is_some_and(|last| self.seen_at(viewer, last).is_some())
            && cells.all(|cell| self.schema.are_rivals(seat, self.seen_owner(viewer, cell)))
    }

    /// The run of rival pieces that lies one way between this cell and one of the seat's own.
    #[inline(always)]
    fn flanked_run(
        &self,
        viewer: Viewer,
        cell: Cell,
        seat: Seat,
        way: (i32, i32),
    ) -> impl ExactSizeIterator<Item = Cell> + use<> {
        let (own, beyond) =
            (self.cells_of(seat), move |steps: usize| Cell(cell.0.wrapping_add_signed(way.0 * steps as i32)));
        let rivals = run(cell, way, |next| self.occupied.contains(next) & !own.contains(next));
        let is_closed = rivals > 0
            && rivals < way.1 as usize
            && own.contains(beyond(rivals + 1))
            && self.is_flank(viewer, seat, (1..=rivals + 1).map(beyond));
        (1..if is_closed { rivals + 1 } else { 1 }).map(beyond)
    }

    pub fn flanked(&self, viewer: Viewer, cell: Cell, seat: Seat) -> impl Iterator<Item = Cell> {
        self.grid().strides(cell).into_iter().flat_map(move |way| self.flanked_run(viewer, cell, seat, way))
    }

    pub fn flanks(&self, viewer: Viewer, cell: Cell, seat: Seat) -> bool {
        self.grid().strides(cell).iter().any(|&way| self.flanked_run(viewer, cell, seat, way).len() > 0)
    }

    pub fn convert_flanked(&mut self, cell: Cell, seat: Seat) {
        for way in self.grid().strides(cell) {
            for flanked in self.flanked_run(None, cell, seat, way) {
                self.piece_at(flanked).into_iter().for_each(|id| self.set_owner(id, Some(seat)));
            }
        }
    }
}
