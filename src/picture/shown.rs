//! The part of a board that is shown: all of it, unless it has a frontier.

use crate::board::{Bounds, Cell, CellSet};
use crate::mechanics::frontier;
use crate::state::Perspective;

pub struct Shown {
    pub cells: CellSet,
    pub bounds: Bounds,
}

impl Shown {
    /// A mark is shown even if the pieces have left it behind.
    pub fn of(seen: Perspective) -> Self {
        let grid = seen.grid();
        let Some(near) = frontier::cells(seen) else {
            return Self { cells: grid.cells().clone(), bounds: grid.bounds() };
        };
        let cells: Vec<Cell> = near.iter().copied().chain(seen.marks().map(|key| key.cell)).collect();
        let bounds = Bounds::around(cells.iter().map(|&cell| grid.spot(cell))).unwrap_or(grid.bounds());
        Self { cells: CellSet::of(grid.area(), cells), bounds }
    }
}
