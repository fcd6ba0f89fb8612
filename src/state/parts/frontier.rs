//! The cells that are near a piece, kept up to date as pieces come and go.

use rustc_hash::FxHashMap;

use crate::board::{Cell, Grid};

#[derive(Clone)]
pub struct Frontier {
    steps: i32,
    /// In the board's order.
    cells: Vec<Cell>,
    /// For each of those, how many occupied cells it is near.
    supports: FxHashMap<Cell, u32>,
}

impl Frontier {
    pub(super) fn new(steps: i32) -> Self {
        Self { steps, cells: Vec::new(), supports: FxHashMap::default() }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.supports.contains_key(&cell)
    }

    pub(super) fn spread_from(&mut self, grid: &Grid, occupied: Cell) {
        for cell in grid.around(occupied, self.steps) {
            let supports = self.supports.entry(cell).or_default();
            *supports += 1;
            if *supports == 1 {
                self.cells.insert(self.cells.partition_point(|&other| other < cell), cell);
            }
        }
    }

    pub(super) fn withdraw_from(&mut self, grid: &Grid, vacated: Cell) {
        for cell in grid.around(vacated, self.steps) {
            let Some(supports) = self.supports.get_mut(&cell) else { continue };
            *supports -= 1;
            if *supports == 0 {
                self.supports.remove(&cell);
                self.cells.remove(self.cells.partition_point(|&other| other < cell));
            }
        }
    }
}
