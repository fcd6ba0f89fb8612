//! The top piece of each cell, and the sets of cells that follow from those.

use crate::board::{Cell, CellSet, Grid};
use crate::state::{PieceId, Seat};

#[derive(Clone)]
pub(super) struct Tops {
    pub by_cell: Vec<Option<PieceId>>,
    pub free: CellSet,
    pub blocked: CellSet,
    pub occupied: CellSet,
    pub by_seat: Vec<CellSet>,
}

impl Tops {
    /// Of an empty board.
    pub fn new(grid: &Grid, seats: usize) -> Self {
        let nothing = CellSet::new(grid.area());
        Self {
            by_cell: vec![None; grid.area()],
            free: grid.cells().clone(),
            blocked: nothing.clone(),
            by_seat: vec![nothing.clone(); seats],
            occupied: nothing,
        }
    }

    pub fn set_blocked(&mut self, cell: Cell, is_blocked: bool) {
        self.blocked.set(cell, is_blocked);
        self.free.set(cell, !self.occupied.contains(cell) && !is_blocked);
    }

    /// Puts a piece on a cell that has none, or takes the only one off.
    #[inline(always)]
    pub fn flip(&mut self, cell: Cell, id: PieceId, owner: Option<Seat>, is_present: bool) {
        self.by_cell[cell.index()] = is_present.then_some(id);
        self.occupied.flip(cell, is_present);
        if !self.blocked.contains(cell) {
            self.free.flip(cell, !is_present);
        }
        if let Some(owner) = owner {
            self.by_seat[owner.index()].flip(cell, is_present);
        }
    }

    #[inline(always)]
    pub fn hand_over(&mut self, cell: Cell, from: Option<Seat>, to: Option<Seat>) {
        if let Some(seat) = from {
            self.by_seat[seat.index()].flip(cell, false);
        }
        if let Some(seat) = to {
            self.by_seat[seat.index()].flip(cell, true);
        }
    }

    /// Whatever the cell had before.
    pub fn set(&mut self, cell: Cell, top: Option<PieceId>, owner: Option<Seat>) {
        self.by_cell[cell.index()] = top;
        self.occupied.set(cell, top.is_some());
        self.free.set(cell, top.is_none() && !self.blocked.contains(cell));
        for (index, cells) in self.by_seat.iter_mut().enumerate() {
            cells.set(cell, owner.is_some_and(|seat| seat.index() == index));
        }
    }
}
