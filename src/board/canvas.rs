//! Where cells go in a picture.

use super::{Bounds, Cell, Grid, Spot, Tiling};

/// From one cell's centre to the next one's in its row, in pixels.
pub const CELL_SIDE: i32 = 40;
const HALF: i32 = CELL_SIDE / 2;
const TOP_MARGIN: i32 = CELL_SIDE / 4;
/// How far above a hexagon's centre its top is, and its upper corners. Together they are the height of a row.
const TIP: i32 = 23;
const SHOULDER: i32 = 12;

/// From one point to the next where they are nearest, which leaves room for a link and a name.
const POINT_PITCH: f64 = 56.0;

/// Pixels from the top left of a picture of the whole board.
#[derive(Clone, Copy, PartialEq, PartialOrd, serde::Serialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    /// The point that many pixels on the way to another.
    pub fn towards(self, other: Self, pixels: i32) -> Self {
        let across = other.x - self.x;
        let down = other.y - self.y;
        let length = (i64::from(across).pow(2) + i64::from(down).pow(2)).isqrt().max(1) as i32;
        Self { x: self.x + across * pixels / length, y: self.y + down * pixels / length }
    }
}

/// The part of such a picture that is shown.
#[derive(Clone, Copy)]
pub struct Frame {
    pub corner: Point,
    pub width: i32,
    pub height: i32,
}

fn pixels((right, down): (f64, f64)) -> Point {
    let scaled = |pitches: f64| CELL_SIDE + (pitches * POINT_PITCH).round() as i32;
    Point { x: scaled(right), y: scaled(down) }
}

/// A board laid out with its row numbers to the left, and its column letters below.
#[derive(Clone, Copy)]
pub struct Canvas<'a>(pub &'a Grid);

impl Canvas<'_> {
    fn is_hex(self) -> bool {
        self.0.tiling() == Tiling::Hex
    }

    /// What a part of the board takes, with its labels.
    pub fn frame(self, bounds: Bounds) -> Frame {
        if let Some(points) = self.0.points() {
            let far = pixels(points.span());
            return Frame { corner: Point { x: 0, y: 0 }, width: far.x + CELL_SIDE, height: far.y + CELL_SIDE };
        }
        let low = self.centre_of(bounds.low);
        let high = self.centre_of(bounds.high());
        let letters = self.centre_of(Spot { row: bounds.low.row - 1, ..bounds.low });
        let corner = Point { x: low.x - CELL_SIDE - HALF, y: high.y - HALF - TOP_MARGIN };
        if self.0.is_absent() {
            return Frame { corner, width: CELL_SIDE, height: TOP_MARGIN };
        }
        Frame { corner, width: high.x + HALF + TOP_MARGIN - corner.x, height: letters.y + TOP_MARGIN - corner.y }
    }

    /// What its cells take, without their labels.
    pub fn field(self, bounds: Bounds) -> Frame {
        if self.0.points().is_some() {
            return self.frame(bounds);
        }
        let low = self.centre_of(bounds.low);
        let high = self.centre_of(bounds.high());
        let tip = if self.is_hex() { TIP } else { HALF };
        let corner = Point { x: low.x - HALF, y: high.y - tip };
        Frame { corner, width: high.x + HALF - corner.x, height: low.y + tip - corner.y }
    }

    /// 1 if the middle of a board of points is below a point, and -1 if it is above.
    pub fn inwards(self, cell: Cell) -> Option<i32> {
        let middle = self.frame(self.0.bounds()).height / 2;
        let way = middle - self.centre(cell).y;
        (way.abs() > HALF).then_some(way.signum())
    }

    pub fn centre_of(self, Spot { column, row }: Spot) -> Point {
        let (lean, row_height) = if self.is_hex() { (HALF, TIP + SHOULDER) } else { (0, CELL_SIDE) };
        let rows_above = self.0.extent().rows - 1 - row;
        Point { x: (column + 1) * CELL_SIDE + HALF + row * lean, y: TOP_MARGIN + HALF + rows_above * row_height }
    }

    pub fn centre(self, cell: Cell) -> Point {
        self.0.points().map_or_else(|| self.centre_of(self.0.spot(cell)), |points| pixels(points.laid_out(cell)))
    }

    /// A cell's corners from its centre, clockwise. The side that [`Tiling::sides`] lists first is between the first
    /// two.
    pub fn outline(self) -> impl Iterator<Item = Point> {
        let offsets: &[(i32, i32)] = match self.0.tiling() {
            Tiling::Square | Tiling::Points => &[(-HALF, -HALF), (HALF, -HALF), (HALF, HALF), (-HALF, HALF)],
            Tiling::Hex => {
                &[(0, -TIP), (HALF, -SHOULDER), (HALF, SHOULDER), (0, TIP), (-HALF, SHOULDER), (-HALF, -SHOULDER)]
            }
        };
        offsets.iter().map(|&(x, y)| Point { x, y })
    }

    pub fn corners(self, cell: Cell) -> Vec<Point> {
        let Point { x, y } = self.centre(cell);
        self.outline().map(|corner| Point { x: x + corner.x, y: y + corner.y }).collect()
    }

    /// The ends of each side that two cells share, the top or left one first. Over an edge that wraps, it is drawn at
    /// both of them.
    pub fn sides_between(self, a: Cell, b: Cell) -> Vec<(Point, Point)> {
        let mut ends = Vec::new();
        for (cell, other) in [(a, b), (b, a)] {
            let corners = self.corners(cell);
            let sides = self.0.tiling().sides();
            for side in (0..sides.len()).filter(|&side| self.0.step(cell, sides[side]) == Some(other)) {
                let start = corners[side];
                let end = corners[(side + 1) % corners.len()];
                ends.push(if start < end { (start, end) } else { (end, start) });
            }
        }
        ends.dedup();
        ends
    }

    /// Whether two cells are drawn side by side, which those on opposite edges are not.
    pub fn are_side_by_side(self, a: Cell, b: Cell) -> bool {
        self.0.tiling().sides().contains(&self.0.spot(a).way_to(self.0.spot(b)))
    }

    /// Whether two cells share a side or a corner in the picture, and not only over an edge that wraps.
    pub fn do_touch(self, a: Cell, b: Cell) -> bool {
        self.0.tiling().neighbours().contains(&self.0.spot(a).way_to(self.0.spot(b)))
    }

    /// The column letters and then the row numbers, or else the points' names, each with its centre.
    pub fn labels(self, bounds: Bounds) -> Vec<(Point, String)> {
        if let Some(points) = self.0.points() {
            let above = |Point { x, y }| Point { x, y: y - HALF - 6 };
            return points.cells().map(|cell| (above(self.centre(cell)), points.name(cell).into())).collect();
        }
        let letter = |column| {
            let Point { x, y } = self.centre_of(Spot { column, row: bounds.low.row - 1 });
            (Point { x, y: y - if self.is_hex() { 2 } else { 8 } }, self.0.column_name(column))
        };
        let number =
            |row| (self.centre_of(Spot { column: bounds.low.column - 1, row }), self.0.row_number(row).to_string());
        bounds.columns().map(letter).chain(bounds.rows().map(number)).collect()
    }
}
