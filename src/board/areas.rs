//! The cells around a cell: its neighbours, and those within some distance. Each comes once, however the board wraps.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Cell, CellSet, Extent, Grid, Offset, Spot, Tiling};

pub type Footprint = SmallVec<[Cell; 4]>;

/// The columns or rows that are within `radius` of one, in order. Over an edge that wraps they are in two parts.
#[inline]
fn spans(middle: i32, radius: i32, size: i32, wraps: bool) -> [Range<i32>; 2] {
    let low = middle - radius;
    let end = middle + radius + 1;
    if !wraps || (low >= 0 && end <= size) {
        [low.max(0)..end.min(size), 0..0]
    } else if end - low >= size {
        [0..size, 0..0]
    } else {
        [0..end.rem_euclid(size), low.rem_euclid(size)..size]
    }
}

impl Grid {
    /// The cells that share a side or a corner with this one.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<'_> {
        let linked = self.points().map_or(&[][..], |points| points.neighbours(cell));
        self.distinct_steps(cell, self.tiling().neighbours()).chain(linked.iter().copied())
    }

    /// The cells that share a side with this one.
    #[inline]
    pub fn sides(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<'_> {
        self.distinct_steps(cell, self.tiling().sides())
    }

    /// On a narrow board that wraps, two steps can lead to one cell.
    #[inline]
    fn distinct_steps(&self, cell: Cell, steps: &'static [Offset]) -> impl Iterator<Item = Cell> + use<'_> {
        let may_repeat = self.wraps() && self.width.min(self.height) < 3;
        steps.iter().enumerate().filter_map(move |(index, &step)| {
            let next = self.step(cell, step)?;
            let is_repeat = may_repeat && steps[..index].iter().any(|&other| self.step(cell, other) == Some(next));
            (!is_repeat).then_some(next)
        })
    }

    /// The cells no further than `radius` from the centre, itself included, in the board's order.
    pub fn around(&self, centre: Cell, radius: i32) -> impl Iterator<Item = Cell> {
        self.around_in(centre, radius, self.cells())
    }

    /// Those of them that are in a set.
    pub fn around_in(&self, centre: Cell, radius: i32, set: &CellSet) -> impl Iterator<Item = Cell> {
        let Spot { column, row } = self.spot(centre);
        let wrap = self.shape.wrap;
        // Any point may be near, wherever it is in the row.
        let reach = if self.points().is_some() { self.width } else { radius };
        let columns = spans(column, reach, self.width, wrap.columns);
        let parts = if columns[1].is_empty() { 1 } else { 2 };
        let [low_rows, high_rows] = spans(row, radius, self.height, wrap.rows);
        let runs = low_rows.chain(high_rows).flat_map(move |row| (0..parts).map(move |part| (row * self.width, part)));
        let in_square = runs.flat_map(move |(first, part)| {
            set.iter_between((first + columns[part].start) as usize, (first + columns[part].end - 1) as usize)
        });
        in_square.filter(move |&cell| self.tiling() == Tiling::Square || self.distance(centre, cell) <= radius)
    }

    /// The cells that a piece of this size covers from its bottom left one, in the board's order; `None` if it does not
    /// fit there.
    pub fn footprint(&self, corner: Cell, size: Extent) -> Option<Footprint> {
        let mut cells = Footprint::from_slice(&[corner]);
        for number in 1..size.columns * size.rows {
            cells.push(self.step(corner, Offset::new(number % size.columns, number / size.columns))?);
        }
        cells.sort_unstable();
        Some(cells)
    }

    /// How many numbers [`Self::nth_around`] takes.
    pub fn most_around(radius: i32) -> u64 {
        (2 * radius as u64 + 1).pow(2)
    }

    /// A cell other than the centre that [`Self::around`] gives, if this is its number. Each has one.
    pub fn nth_around(&self, centre: Cell, radius: i32, number: i32) -> Option<Cell> {
        let side = 2 * radius + 1;
        let offset = Offset::new(number % side - radius, number / side - radius);
        let is_shortest_way = |&cell: &Cell| cell != centre && self.offset(centre, cell) == offset;
        self.step(centre, offset).filter(is_shortest_way).filter(|_| self.tiling().length(offset) <= radius)
    }

    /// The cells of the rectangle that has these opposite corners. On hexagons it is drawn as a parallelogram.
    pub fn rectangle(&self, a: Spot, b: Spot) -> impl Iterator<Item = Cell> {
        let columns = move || a.column.min(b.column)..a.column.max(b.column) + 1;
        let rows = a.row.min(b.row)..a.row.max(b.row) + 1;
        rows.flat_map(move |row| columns().filter_map(move |column| self.at(Spot { column, row })))
    }

    /// How many steps there are from a cell to the edge, along its row or column. An edge that wraps counts too.
    #[inline]
    pub fn steps_to_edge(&self, cell: Cell, way: Offset) -> usize {
        let Spot { column, row } = self.spot(cell);
        let steps = match (way.east.signum(), way.north.signum()) {
            (_, 1) => self.height - 1 - row,
            (_, -1) => row,
            (1, _) => self.width - 1 - column,
            _ => column,
        };
        steps as usize
    }

    /// The cell or hole in the same column that is as far from the top as this one is from the bottom.
    #[inline]
    pub fn upside_down(&self, cell: Cell) -> Cell {
        let Spot { column, row } = self.spot(cell);
        self.number_of(Spot { column, row: self.height - 1 - row })
    }
}
