//! Quick walks in a straight line, for the questions that are asked after every move.

use super::Cell;

/// A walk from one cell towards the board's edge. It takes no notice of holes, so ask it only about pieces.
#[derive(Clone, Copy)]
pub struct Stride {
    pub(super) from: Cell,
    /// How a cell's number changes with each step.
    pub(super) step: i32,
    /// How many steps fit before the edge.
    pub(super) room: i32,
}

impl Stride {
    /// How many cells in a row are wanted, starting with the first beyond the walk's own.
    #[inline(always)]
    pub fn count_while(self, is_wanted: impl Fn(Cell) -> bool) -> usize {
        let (mut cell, mut count) = (self.from, 0);
        while count < self.room {
            cell = Cell(cell.0.wrapping_add_signed(self.step));
            if !is_wanted(cell) {
                break;
            }
            count += 1;
        }
        count as usize
    }

    #[inline(always)]
    pub fn has_room_for(self, steps: usize) -> bool {
        steps <= self.room as usize
    }

    /// The cell that many steps on, for which there must be room.
    #[inline(always)]
    pub fn cell(self, steps: usize) -> Cell {
        Cell(self.from.0.wrapping_add_signed(self.step * steps as i32))
    }
}
