//! Where cells go in a picture.

use super::{Cell, Grid, column_name};

/// In pixels.
pub const CELL_SIDE: i32 = 40;

/// Pixels from the picture's top left.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// A board laid out with its row numbers to the left, and its column letters below.
#[derive(Clone, Copy)]
pub struct Canvas<'a>(pub &'a Grid);

impl Canvas<'_> {
    pub fn width(self) -> i32 {
        (self.0.extent().columns + 1) * CELL_SIDE + CELL_SIDE / 4
    }

    pub fn height(self) -> i32 {
        (self.0.extent().rows + 1) * CELL_SIDE
    }

    fn left_of(column: i32) -> i32 {
        (column + 1) * CELL_SIDE
    }

    fn top_of(self, row: i32) -> i32 {
        CELL_SIDE / 4 + (self.0.extent().rows - 1 - row) * CELL_SIDE
    }

    /// The top left corner of a cell.
    pub fn corner(self, cell: Cell) -> Point {
        let spot = self.0.spot(cell);
        Point { x: Self::left_of(spot.column), y: self.top_of(spot.row) }
    }

    pub fn centre(self, cell: Cell) -> Point {
        let Point { x, y } = self.corner(cell);
        Point { x: x + CELL_SIDE / 2, y: y + CELL_SIDE / 2 }
    }

    /// The ends of the side that two cells share.
    pub fn side_between(self, a: Cell, b: Cell) -> (Point, Point) {
        let (a, b) = (self.corner(a), self.corner(b));
        let start = Point { x: a.x.max(b.x), y: a.y.max(b.y) };
        if a.y == b.y {
            (start, Point { y: start.y + CELL_SIDE, ..start })
        } else {
            (start, Point { x: start.x + CELL_SIDE, ..start })
        }
    }

    /// The column letters and then the row numbers, each with its centre.
    pub fn labels(self) -> Vec<(Point, String)> {
        let (extent, half) = (self.0.extent(), CELL_SIDE / 2);
        let letter = |column| {
            (Point { x: Self::left_of(column) + half, y: extent.rows * CELL_SIDE + half + 2 }, column_name(column))
        };
        let number = |row| (Point { x: half, y: self.top_of(row) + half }, self.0.row_number(row).to_string());
        (0..extent.columns).map(letter).chain((0..extent.rows).map(number)).collect()
    }
}
