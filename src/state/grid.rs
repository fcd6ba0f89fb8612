//! The board's shape: which cells there are, what they are called, and how they lie to each other.

use super::{CellSet, Direction};

pub const LONGEST_SIDE: i32 = 1000;

/// Cells are ordered by row, then by column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u32);

impl Cell {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, PartialEq)]
pub struct Grid {
    pub width: i32,
    pub height: i32,
    /// The number that the bottom row goes by.
    pub first_row: i32,
    cells: CellSet,
    has_holes: bool,
    /// Kept because a division for each step would be slow.
    coordinates: Vec<(i16, i16)>,
}

impl Grid {
    pub fn new(width: i32, height: i32, first_row: i32, is_hole: impl Fn(Cell) -> bool) -> Self {
        let area = (width * height) as usize;
        let cells = CellSet::of(area, (0..area as u32).map(Cell).filter(|&cell| !is_hole(cell)));
        let coordinates = (0..height).flat_map(|y| (0..width).map(move |x| (x as i16, y as i16))).collect();
        Self { width, height, first_row, has_holes: cells.len() < area, cells, coordinates }
    }

    /// The size of the bounding rectangle, holes included.
    pub fn area(&self) -> usize {
        self.coordinates.len()
    }

    pub fn cells(&self) -> &CellSet {
        &self.cells
    }

    /// Column and row, both from 0.
    pub fn xy(&self, cell: Cell) -> (i32, i32) {
        let (x, y) = self.coordinates[cell.index()];
        (x.into(), y.into())
    }

    pub fn at(&self, x: i32, y: i32) -> Option<Cell> {
        let inside = (x as u32) < self.width as u32 && (y as u32) < self.height as u32;
        inside.then(|| Cell((y * self.width + x) as u32)).filter(|&cell| !self.has_holes || self.cells.contains(cell))
    }

    pub fn step(&self, cell: Cell, (dx, dy): (i32, i32)) -> Option<Cell> {
        let (x, y) = self.xy(cell);
        self.at(x + dx, y + dy)
    }

    /// The cells beyond `cell`, as far as the edge or a hole.
    pub fn ray(&self, cell: Cell, (dx, dy): (i32, i32)) -> impl Iterator<Item = Cell> {
        let (mut x, mut y) = self.xy(cell);
        std::iter::from_fn(move || {
            (x, y) = (x + dx, y + dy);
            self.at(x, y)
        })
    }

    /// For each direction, how a cell's index changes with a step that way, and how many steps fit before the edge.
    #[inline(always)]
    pub fn strides(&self, cell: Cell) -> [(i32, i32); 8] {
        let ((west, south), row) = (self.xy(cell), self.width);
        let (east, north) = (row - 1 - west, self.height - 1 - south);
        [
            (row, north),
            (row + 1, north.min(east)),
            (1, east),
            (1 - row, south.min(east)),
            (-row, south),
            (-row - 1, south.min(west)),
            (-1, west),
            (row - 1, north.min(west)),
        ]
    }

    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::OFFSETS.into_iter().filter_map(move |offset| self.step(cell, offset))
    }

    pub fn square(&self, centre: Cell, radius: i32) -> impl Iterator<Item = Cell> {
        let (x, y) = self.xy(centre);
        let span = move |middle: i32, size: i32| (middle - radius).max(0)..(middle + radius + 1).min(size);
        span(y, self.height).flat_map(move |y| span(x, self.width).filter_map(move |x| self.at(x, y)))
    }

    pub fn offset(&self, from: Cell, to: Cell) -> (i32, i32) {
        let (from, to) = (self.xy(from), self.xy(to));
        (to.0 - from.0, to.1 - from.1)
    }

    /// In king steps.
    pub fn distance(&self, from: Cell, to: Cell) -> i32 {
        let (dx, dy) = self.offset(from, to);
        dx.abs().max(dy.abs())
    }

    pub fn name(&self, cell: Cell) -> String {
        let (x, y) = self.xy(cell);
        format!("{}{}", Self::column_name(x), y + self.first_row)
    }

    pub fn column_name(x: i32) -> String {
        let letter = char::from(b'a' + (x % 26) as u8);
        if x < 26 { letter.into() } else { format!("{}{letter}", Self::column_name(x / 26 - 1)) }
    }

    pub fn parse_column(letters: &str) -> Option<i32> {
        let valid = (1..=4).contains(&letters.len()) && letters.bytes().all(|byte| byte.is_ascii_alphabetic());
        let value = |byte: u8| i32::from(byte.to_ascii_lowercase() - b'a') + 1;
        valid.then(|| letters.bytes().fold(0, |sum, byte| sum * 26 + value(byte)) - 1)
    }

    /// The column and row that a well-formed name means, whether or not the board has them.
    pub fn parse_xy(&self, name: &str) -> Option<(i32, i32)> {
        let (letters, digits) = name.split_at(name.find(|letter: char| letter.is_ascii_digit())?);
        Some((Self::parse_column(letters)?, digits.parse::<i32>().ok()? - self.first_row))
    }

    /// The cell of that name, or why there is none.
    pub fn parse(&self, name: &str) -> Result<Cell, String> {
        let Some((x, y)) = self.parse_xy(name) else {
            return Err(format!("`{name}` is not a cell; a cell is a column and a row, such as a{}", self.first_row));
        };
        self.at(x, y).ok_or_else(|| {
            let corner = self.name(Cell(self.area() as u32 - 1));
            let in_bounds = x < self.width && (0..self.height).contains(&y);
            let why = if in_bounds {
                "has a hole there".into()
            } else {
                format!("runs from a{} to {corner}", self.first_row)
            };
            format!("{name} is not on the board, which {why}")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_parses_back() {
        let grid = Grid::new(800, 2, 0, |_| false);
        assert!(grid.cells().iter().all(|cell| grid.parse(&grid.name(cell)) == Ok(cell)));
        assert_eq!([25, 26, 49, 702].map(Grid::column_name), ["z", "aa", "ax", "aaa"]);
    }
}
