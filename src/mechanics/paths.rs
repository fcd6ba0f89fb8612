//! Paths from cell to cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::base::Result;
use crate::board::{Cell, CellSet, Grid};
use crate::state::{EdgeSort, Perspective};

/// The cells that share a side with this one and are behind no wall, and those that a link joins to it.
pub fn beside(seen: Perspective<'_>, cell: Cell) -> impl Iterator<Item = Cell> {
    let unwalled = seen.grid().sides(cell).filter(move |&next| !seen.sees_edge(EdgeSort::Wall, cell, next));
    unwalled.chain(seen.links_from(cell))
}

/// The steps from the nearest target to each cell that a path leads to or ends beside. A path goes over empty cells,
/// and over those in `passable`.
pub fn distances(seen: Perspective, targets: &[Cell], passable: &CellSet) -> Vec<(Cell, u32)> {
    let mut reached = CellSet::of(seen.grid().area(), targets.iter().copied());
    let mut found: Vec<(Cell, u32)> = reached.iter().map(|cell| (cell, 0)).collect();
    let mut done = 0;
    while let Some(&(cell, steps)) = found.get(done) {
        done += 1;
        if steps > 0 && !seen.seems_empty(cell) && !passable.contains(cell) {
            continue;
        }
        for next in beside(seen, cell) {
            if !reached.contains(next) && !seen.state.pieces.is_blocked(next) {
                reached.set(next, true);
                found.push((next, steps + 1));
            }
        }
    }
    found
}

/// Whether so many steps to neighbouring cells lead from one cell to another, over passable cells in between.
///
/// It is an A* search, so that `is_passable` is asked about few cells, and about each once.
pub fn exists(
    grid: &Grid,
    (from, to): (Cell, Cell),
    most_steps: i32,
    mut is_passable: impl FnMut(Cell) -> Result<bool>,
) -> Result<bool> {
    let mut settled = FxHashSet::default();
    let mut frontier = BinaryHeap::from([(Reverse(0), 0, from)]);
    while let Some((_, taken, cell)) = frontier.pop() {
        if cell == to {
            return Ok(true);
        }
        if !settled.insert(cell) || (taken > 0 && !is_passable(cell)?) {
            continue;
        }
        for next in grid.neighbours(cell) {
            let least_steps = taken + 1 + grid.distance(next, to);
            if least_steps <= most_steps && !settled.contains(&next) {
                frontier.push((Reverse(least_steps), taken + 1, next));
            }
        }
    }
    Ok(false)
}
