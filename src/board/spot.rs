//! Columns and rows, for naming and showing a board.

use std::fmt;

use super::{Direction, Offset};

/// A column and a row, both counted from 0 at the bottom left. It may be a hole, or off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub column: i32,
    pub row: i32,
}

/// The size of a board, or of a part of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub columns: i32,
    pub rows: i32,
}

impl Spot {
    #[inline(always)]
    pub(super) fn plus(self, offset: Offset) -> Self {
        Self { column: self.column + offset.east, row: self.row + offset.north }
    }

    #[inline(always)]
    pub(super) fn way_to(self, other: Self) -> Offset {
        Offset::new(other.column - self.column, other.row - self.row)
    }

    /// The spot that many columns and rows away, as far as the direction has either.
    pub fn moved(self, way: Direction, by: Extent) -> Self {
        Self { column: self.column + way.offset().east * by.columns, row: self.row + way.offset().north * by.rows }
    }
}

impl Extent {
    pub fn square(side: i32) -> Self {
        Self { columns: side, rows: side }
    }

    pub fn halved(self) -> Self {
        Self { columns: self.columns / 2, rows: self.rows / 2 }
    }

    pub fn middle(self) -> Spot {
        Spot { column: self.columns / 2, row: self.rows / 2 }
    }

    pub fn longest_side(self) -> i32 {
        self.columns.max(self.rows)
    }
}

/// `8x8`, columns first.
impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}
