//! What cells, columns and rows are called.

use super::{Bounds, Cell, CellSet, Grid, LONGEST_SIDE, Offset, Spot};

/// The letters that columns are named by.
fn alphabet(skips_i: bool) -> &'static [u8] {
    if skips_i { b"abcdefghjklmnopqrstuvwxyz" } else { b"abcdefghijklmnopqrstuvwxyz" }
}

/// `a` to `z`, then `aa`.
pub fn column_name(column: i32, skips_i: bool) -> String {
    let letters = alphabet(skips_i);
    let base = letters.len() as i32;
    let letter = char::from(letters[(column % base) as usize]);
    if column < base { letter.into() } else { format!("{}{letter}", column_name(column / base - 1, skips_i)) }
}

/// A name with a letter that is skipped is well formed, and is that of a column which no board has.
fn parse_letters(letters: &str, skips_i: bool) -> Option<i32> {
    if !(1..=4).contains(&letters.len()) || !letters.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return None;
    }
    let known = alphabet(skips_i);
    let mut number = 0;
    for byte in letters.bytes() {
        let Some(index) = known.iter().position(|letter| letter.eq_ignore_ascii_case(&byte)) else {
            return Some(LONGEST_SIDE);
        };
        number = number * known.len() as i32 + index as i32 + 1;
    }
    Some(number - 1)
}

impl Grid {
    pub fn name(&self, cell: Cell) -> String {
        self.points().map_or_else(|| self.spot_name(self.spot(cell)), |points| points.name(cell).into())
    }

    pub fn spot_name(&self, spot: Spot) -> String {
        format!("{}{}", self.column_name(spot.column), self.row_number(spot.row))
    }

    /// `a1-j3`, for the smallest rectangle that has all these cells. Points have none.
    pub fn name_of_bounds(&self, cells: &CellSet) -> Option<String> {
        let bounds = Bounds::around(cells.iter().map(|cell| self.spot(cell))).filter(|_| self.points().is_none())?;
        let low = bounds.low;
        let high = bounds.high();
        Some(if low == high {
            self.spot_name(low)
        } else {
            format!("{}-{}", self.spot_name(low), self.spot_name(high))
        })
    }

    pub fn column_name(&self, column: i32) -> String {
        column_name(column, self.shape.skips_i)
    }

    pub fn column_name_of(&self, cell: Cell) -> String {
        self.column_name(self.spot(cell).column)
    }

    pub fn last_column_name(&self) -> String {
        self.column_name(self.extent().columns - 1)
    }

    /// Whether a cell would have the colour of the bottom left one, were the board chequered.
    pub fn is_dark(&self, cell: Cell) -> bool {
        let Spot { column, row } = self.spot(cell);
        (column + row) % 2 == 0
    }

    /// The number that people know a row by.
    pub fn row_number(&self, row: i32) -> i32 {
        row + self.first_row
    }

    pub fn top_row_number(&self) -> i32 {
        self.row_number(self.extent().rows - 1)
    }

    /// The number of the last row that lies this way; `None` unless the way is along a column.
    pub fn edge_row_number(&self, way: Offset) -> Option<i32> {
        match way {
            Offset::FORWARD => Some(self.top_row_number()),
            Offset::BACKWARD => Some(self.first_row),
            _ => None,
        }
    }

    /// A cell's column, from 1, and its row's number, as scripts know them.
    pub fn numbers(&self, cell: Cell) -> (i32, i32) {
        let spot = self.spot(cell);
        (spot.column + 1, self.row_number(spot.row))
    }

    /// The cell that has these [`Self::numbers`], if there is one.
    pub fn numbered(&self, column: i32, row: i32) -> Option<Cell> {
        self.at(Spot { column: column - 1, row: row - self.first_row })
    }

    /// The column that these letters name, if the board is that wide.
    pub fn parse_column(&self, letters: &str) -> Option<i32> {
        parse_letters(letters, self.shape.skips_i).filter(|&column| column < self.extent().columns)
    }

    /// The spot that a well-formed name means, whether or not the board has it.
    pub fn parse_spot(&self, name: &str) -> Option<Spot> {
        if let Some(points) = self.points() {
            return points.find(name).map(|cell| self.spot(cell));
        }
        let (letters, digits) = name.split_at(name.find(|letter: char| letter.is_ascii_digit())?);
        Some(Spot {
            column: parse_letters(letters, self.shape.skips_i)?,
            row: digits.parse::<i32>().ok()? - self.first_row,
        })
    }

    /// The cell or hole of that name, or why there is neither.
    pub fn parse_corner(&self, name: &str) -> Result<Spot, String> {
        if let Some(points) = self.points() {
            return points.parse(name).map(|cell| self.spot(cell));
        }
        match self.parse_spot(name) {
            _ if self.is_absent() => Err(format!("there is no cell `{name}`: this game has no board")),
            Some(spot) if self.encloses(spot) => Ok(spot),
            Some(_) if self.shape.skips_i && name.contains(['i', 'I']) => {
                Err(format!("{name} is not on the board, whose columns skip the letter i"))
            }
            Some(_) => Err(format!(
                "{name} is not on the board, which runs from a{} to {}{}",
                self.first_row,
                self.last_column_name(),
                self.top_row_number()
            )),
            None => Err(format!("`{name}` is not a cell; a cell is a column and a row, such as a{}", self.first_row)),
        }
    }

    /// The cell of that name, or why there is none.
    pub fn parse(&self, name: &str) -> Result<Cell, String> {
        self.at(self.parse_corner(name)?).ok_or_else(|| format!("{name} is not on the board, which has a hole there"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Extent, Shape};

    #[test]
    fn every_name_parses_back() {
        let grid = Grid::new(Extent { columns: 800, rows: 2 }, Shape::default(), 0, |_| false);
        assert!(grid.cells().iter().all(|cell| grid.parse(&grid.name(cell)) == Ok(cell)));
        assert_eq!([25, 26, 49, 702].map(|column| column_name(column, false)), ["z", "aa", "ax", "aaa"]);
        assert_eq!([7, 8, 24, 25].map(|column| column_name(column, true)), ["h", "j", "z", "aa"]);
    }
}
