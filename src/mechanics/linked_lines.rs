//! Lines that follow links. Such a line comes to one end of a link, has the other end for its next cell, and goes on
//! from there in the direction that it had.

use std::collections::{BTreeSet, VecDeque};

use crate::base::{Error, Result};
use crate::board::{Cell, Offset};
use crate::state::{EdgeSort, KindId, Perspective, Seat};

/// Links can make countless lines, so a search has a limit.
const MOST_STEPS: usize = 1_000_000;

/// The cells of one of a seat's finished lines that has a link in it.
pub fn finished(seen: Perspective, seat: Seat, length: usize, kind: Option<KindId>) -> Result<Option<Vec<Cell>>> {
    if seen.state.pieces.cells_of(seat).len() < length {
        return Ok(None);
    }
    Ok(search(seen, length, 1, &|cell| counts(seen, seat, kind, cell))?.pop_first())
}

/// The cells of each line that has a link in it, some of a seat's pieces, and otherwise gaps.
pub fn open(
    seen: Perspective,
    seat: Seat,
    length: usize,
    kind: Option<KindId>,
    is_gap: &dyn Fn(Cell) -> bool,
) -> Result<Vec<Vec<Cell>>> {
    let is_ours = |cell| counts(seen, seat, kind, cell);
    let lines = search(seen, length, usize::MAX, &|cell| is_ours(cell) || is_gap(cell))?;
    Ok(lines.into_iter().filter(|line| line.iter().any(|&cell| is_ours(cell))).collect())
}

fn counts(seen: Perspective, seat: Seat, kind: Option<KindId>, cell: Cell) -> bool {
    let is_of_kind = |id| kind.is_none() || seen.known_kind(id) == kind;
    seen.owner_at(cell) == Some(seat) && seen.piece_at(cell).is_some_and(is_of_kind)
}

/// Up to `most` lines of wanted cells, each in the board's order.
fn search(
    seen: Perspective,
    length: usize,
    most: usize,
    is_wanted: &dyn Fn(Cell) -> bool,
) -> Result<BTreeSet<Vec<Cell>>> {
    let mut found = BTreeSet::new();
    let mut steps = 0;
    let links = seen.edges(EdgeSort::Link).filter(|&(a, b)| length > 1 && is_wanted(a) && is_wanted(b));
    for (a, b) in links {
        for &way in seen.grid().tiling().neighbours() {
            let mut waiting = vec![Part { cells: VecDeque::from([a, b]), may_grow_ahead: true }];
            while let Some(part) = waiting.pop() {
                steps += part.cells.len();
                if steps > MOST_STEPS {
                    return Err(Error::limit("the board's links make too many lines to look through"));
                }
                if part.cells.len() < length {
                    waiting.extend(part.longer(seen, way, is_wanted));
                } else if found.insert(part.sorted()) && found.len() == most {
                    return Ok(found);
                }
            }
        }
    }
    Ok(found)
}

/// Some of a line. It grows ahead first and then behind, so that each line is found once.
struct Part {
    cells: VecDeque<Cell>,
    may_grow_ahead: bool,
}

impl Part {
    fn sorted(self) -> Vec<Cell> {
        let mut cells = Vec::from(self.cells);
        cells.sort_unstable();
        cells
    }

    fn longer(&self, seen: Perspective, way: Offset, is_wanted: &dyn Fn(Cell) -> bool) -> Vec<Self> {
        let beyond = |end: Cell, way: Offset| {
            let next = seen.grid().step(end, way).into_iter().chain(seen.links_from(end));
            next.filter(|cell| is_wanted(*cell) && !self.cells.contains(cell))
        };
        let mut parts = Vec::new();
        for cell in beyond(self.cells[0], way.reversed()) {
            let mut cells = self.cells.clone();
            cells.push_front(cell);
            parts.push(Self { cells, may_grow_ahead: false });
        }
        for cell in beyond(self.cells[self.cells.len() - 1], way).filter(|_| self.may_grow_ahead) {
            let mut cells = self.cells.clone();
            cells.push_back(cell);
            parts.push(Self { cells, may_grow_ahead: true });
        }
        parts
    }
}
