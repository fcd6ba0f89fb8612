//! The cells that may have changed since a watcher last looked, whether by a move or by rolling one back.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::board::{Cell, CellSet};

/// Somebody who keeps a copy of the board, such as a bot's evaluation. A position has at most one at a time.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Watcher(u64);

#[derive(Clone)]
pub(super) struct Touches {
    pub watcher: Watcher,
    cells: Vec<Cell>,
    listed: CellSet,
}

impl Touches {
    pub fn for_new_watcher(area: usize) -> Self {
        static WATCHERS: AtomicU64 = AtomicU64::new(1);
        let watcher = Watcher(WATCHERS.fetch_add(1, Ordering::Relaxed));
        Self { watcher, cells: Vec::new(), listed: CellSet::new(area) }
    }

    #[inline]
    pub fn note(&mut self, cell: Cell) {
        if !self.listed.contains(cell) {
            self.listed.flip(cell, true);
            self.cells.push(cell);
        }
    }

    pub fn move_to(&mut self, cells: &mut Vec<Cell>) {
        for &cell in &self.cells {
            self.listed.flip(cell, false);
        }
        cells.append(&mut self.cells);
    }
}
