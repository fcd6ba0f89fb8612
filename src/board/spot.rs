//! Columns and rows, for naming and showing a board.

use std::fmt;
use std::ops::Range;

use super::{Direction, Offset};

/// A column and a row, both counted from 0 at the bottom left. It may be a hole, or off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub column: i32,
    pub row: i32,
}

/// The size of a board, of a part of one, or of a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub columns: i32,
    pub rows: i32,
}

/// A rectangle of columns and rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// Its bottom left corner.
    pub low: Spot,
    pub extent: Extent,
}

impl Bounds {
    /// The smallest that has all these spots.
    pub fn around(spots: impl Iterator<Item = Spot> + Clone) -> Option<Self> {
        let columns = spots.clone().map(|spot| spot.column);
        let rows = spots.map(|spot| spot.row);
        let low = Spot { column: columns.clone().min()?, row: rows.clone().min()? };
        let extent = Extent { columns: columns.max()? - low.column + 1, rows: rows.max()? - low.row + 1 };
        Some(Self { low, extent })
    }

    /// Its top right corner.
    pub fn high(self) -> Spot {
        Spot { column: self.columns().end - 1, row: self.rows().end - 1 }
    }

    pub fn middle(self) -> Spot {
        let Spot { column, row } = self.extent.middle();
        Spot { column: self.low.column + column, row: self.low.row + row }
    }

    pub fn columns(self) -> Range<i32> {
        self.low.column..self.low.column + self.extent.columns
    }

    pub fn rows(self) -> Range<i32> {
        self.low.row..self.low.row + self.extent.rows
    }

    pub fn union(self, other: Self) -> Self {
        // A game with no board has bounds with no corners.
        if self.columns().is_empty() {
            return other;
        }
        Self::around([self.low, self.high(), other.low, other.high()].into_iter()).unwrap_or(self)
    }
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
    pub const ONE: Self = Self { columns: 1, rows: 1 };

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
