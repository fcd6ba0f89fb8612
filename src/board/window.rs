//! Where cells go on a screen of rows and columns, when the whole board may not fit.

use std::ops::Range;

use super::{Bounds, Cell, Extent, Grid, Offset, Spot, Tiling};

/// How near to a window's edge the play may come before the window follows it.
const MARGIN: i32 = 2;

/// A part of the board that is shown cell by cell.
pub struct Window<'a> {
    grid: &'a Grid,
    /// The part of the board that it may show.
    bounds: Bounds,
    columns: Range<i32>,
    rows: Range<i32>,
}

impl<'a> Window<'a> {
    /// The window whose middle is as near to `centre` as the bounds allow. It must be no larger than they are.
    pub fn new(grid: &'a Grid, bounds: Bounds, centre: Spot, size: Extent) -> Self {
        let range = |middle: i32, length: i32, whole: Range<i32>| {
            let first = (middle - length / 2).clamp(whole.start, whole.end - length);
            first..first + length
        };
        let columns = range(centre.column, size.columns, bounds.columns());
        let rows = range(centre.row, size.rows, bounds.rows());
        Self { grid, bounds, columns, rows }
    }

    /// A window of this size with as many of the targets as fit, the earlier ones first. It stays where it is unless
    /// one of them is near its edge, or beyond it.
    pub fn following(&self, targets: &[Cell]) -> Self {
        let size = self.size();
        let mut spots = targets.iter().map(|&cell| self.grid.spot(cell));
        let Some(first) = spots.next() else { return Self::new(self.grid, self.bounds, self.centre(), size) };
        let (mut low, mut high) = (first, first);
        for spot in spots {
            let lower = Spot { column: low.column.min(spot.column), row: low.row.min(spot.row) };
            let higher = Spot { column: high.column.max(spot.column), row: high.row.max(spot.row) };
            if higher.column - lower.column < size.columns && higher.row - lower.row < size.rows {
                (low, high) = (lower, higher);
            }
        }
        let middle = |shown: &Range<i32>, now: i32, low: i32, high: i32| {
            if shown.contains(&(low - MARGIN)) && shown.contains(&(high + MARGIN)) { now } else { (low + high + 1) / 2 }
        };
        let centre = Spot {
            column: middle(&self.columns, self.centre().column, low.column, high.column),
            row: middle(&self.rows, self.centre().row, low.row, high.row),
        };
        Self::new(self.grid, self.bounds, centre, size)
    }

    pub fn size(&self) -> Extent {
        Extent { columns: self.columns.len() as i32, rows: self.rows.len() as i32 }
    }

    pub fn shows(&self, cell: Cell) -> bool {
        let Spot { column, row } = self.grid.spot(cell);
        self.columns.contains(&column) && self.rows.contains(&row)
    }

    pub fn centre(&self) -> Spot {
        let middle = |range: &Range<i32>| range.start + range.len() as i32 / 2;
        Spot { column: middle(&self.columns), row: middle(&self.rows) }
    }

    /// The bottom left and the top right.
    pub fn corners(&self) -> (Spot, Spot) {
        (
            Spot { column: self.columns.start, row: self.rows.start },
            Spot { column: self.columns.end - 1, row: self.rows.end - 1 },
        )
    }

    pub fn columns(&self) -> Range<i32> {
        self.columns.clone()
    }

    pub fn rows_from_top(&self) -> impl Iterator<Item = i32> + use<> {
        self.rows.clone().rev()
    }

    /// Each column with its cell in this row; `None` is a hole.
    pub fn row(&self, row: i32) -> impl Iterator<Item = (i32, Option<Cell>)> + Clone {
        self.columns().map(move |column| (column, self.grid.at(Spot { column, row })))
    }

    /// How many half cells a row stands to the right of the lowest that is shown.
    pub fn lean(&self, row: i32) -> usize {
        if self.grid.tiling() == Tiling::Hex { (row - self.rows.start) as usize } else { 0 }
    }

    /// The cells that share a cell's left and right sides.
    pub fn left_and_right(&self, cell: Cell) -> [Option<Cell>; 2] {
        Offset::SIDEWAYS.map(|step| self.grid.step(cell, step))
    }

    /// The cells under the left half of one and under its right half. For a square they are the same.
    pub fn under(&self, cell: Cell) -> [Option<Cell>; 2] {
        let right = if self.grid.tiling() == Tiling::Hex { Offset::new(1, -1) } else { Offset::BACKWARD };
        [Offset::BACKWARD, right].map(|step| self.grid.step(cell, step))
    }
}

/// Some rows of the board, cut into blocks that are each shown as one thing.
pub struct Band {
    /// The number of its lowest row.
    pub row_number: i32,
    /// From left to right. A block that is all holes is empty.
    pub blocks: Vec<Vec<Cell>>,
}

/// A part of the board in blocks of that size, from the top down.
pub fn bands(grid: &Grid, bounds: Bounds, block: Extent) -> Vec<Band> {
    let cells = |column, row| {
        let far = Spot { column: column + block.columns - 1, row: row + block.rows - 1 };
        grid.rectangle(Spot { column, row }, far).collect()
    };
    let band = |row| Band {
        row_number: grid.row_number(row),
        blocks: bounds.columns().step_by(block.columns as usize).map(|column| cells(column, row)).collect(),
    };
    bounds.rows().step_by(block.rows as usize).rev().map(band).collect()
}
