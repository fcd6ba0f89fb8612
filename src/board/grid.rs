//! The board's shape: which cells there are, and how they lie to each other.

use super::{Cell, CellSet, Direction, Extent, Offset, Spot, Stride};

pub const LONGEST_SIDE: i32 = 1000;

#[derive(Clone, PartialEq)]
pub struct Grid {
    width: i32,
    height: i32,
    /// The number that the bottom row goes by.
    pub(super) first_row: i32,
    cells: CellSet,
    has_holes: bool,
    /// Kept because a division for each step would be slow.
    coordinates: Vec<(i16, i16)>,
}

impl Grid {
    /// The most cells that share a side with one.
    pub const MOST_SIDES: usize = Offset::ORTHOGONAL.len();

    pub fn new(extent: Extent, first_row: i32, is_hole: impl Fn(Cell) -> bool) -> Self {
        let (width, height) = (extent.columns, extent.rows);
        let area = (width * height) as usize;
        let cells = CellSet::of(area, (0..area as u32).map(Cell).filter(|&cell| !is_hole(cell)));
        let coordinates = (0..height).flat_map(|y| (0..width).map(move |x| (x as i16, y as i16))).collect();
        Self { width, height, first_row, has_holes: cells.len() < area, cells, coordinates }
    }

    pub fn extent(&self) -> Extent {
        Extent { columns: self.width, rows: self.height }
    }

    /// The size of the bounding rectangle, holes included.
    pub fn area(&self) -> usize {
        self.coordinates.len()
    }

    pub fn cells(&self) -> &CellSet {
        &self.cells
    }

    pub fn holes(&self) -> impl Iterator<Item = Cell> {
        (0..self.area() as u32).map(Cell).filter(|&cell| !self.cells.contains(cell))
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        let (x, y) = self.coordinates[cell.index()];
        Spot { column: x.into(), row: y.into() }
    }

    /// Whether a spot is a cell or a hole.
    pub(super) fn encloses(&self, spot: Spot) -> bool {
        (spot.column as u32) < self.width as u32 && (spot.row as u32) < self.height as u32
    }

    pub fn at(&self, spot: Spot) -> Option<Cell> {
        if !self.encloses(spot) {
            return None;
        }
        let cell = Cell((spot.row * self.width + spot.column) as u32);
        (!self.has_holes || self.cells.contains(cell)).then_some(cell)
    }

    pub fn step(&self, cell: Cell, offset: Offset) -> Option<Cell> {
        let Spot { column, row } = self.spot(cell);
        self.at(Spot { column: column + offset.east, row: row + offset.north })
    }

    /// The cells beyond `cell`, as far as the edge or a hole.
    pub fn ray(&self, cell: Cell, offset: Offset) -> impl Iterator<Item = Cell> {
        let mut spot = self.spot(cell);
        std::iter::from_fn(move || {
            spot = Spot { column: spot.column + offset.east, row: spot.row + offset.north };
            self.at(spot)
        })
    }

    /// The most steps that any ray has, and at least 1.
    pub fn longest_ray(&self) -> u32 {
        self.extent().longest_side().max(2) as u32 - 1
    }

    /// A walk in each direction, in the order of [`Direction::ALL`].
    #[inline(always)]
    pub fn strides(&self, from: Cell) -> [Stride; 8] {
        let Spot { column: west, row: south } = self.spot(from);
        let (row, east, north) = (self.width, self.width - 1 - west, self.height - 1 - south);
        let stride = |step, room| Stride { from, step, room };
        [
            stride(row, north),
            stride(row + 1, north.min(east)),
            stride(1, east),
            stride(1 - row, south.min(east)),
            stride(-row, south),
            stride(-row - 1, south.min(west)),
            stride(-1, west),
            stride(row - 1, north.min(west)),
        ]
    }

    /// Whether the walk in some direction is as wanted.
    #[inline(always)]
    pub fn any_stride(&self, from: Cell, is_wanted: impl Fn(Stride) -> bool) -> bool {
        // Written out, since a loop would work out every way first, and keep them in memory.
        let [n, ne, e, se, s, sw, w, nw] = self.strides(from);
        is_wanted(n)
            || is_wanted(ne)
            || is_wanted(e)
            || is_wanted(se)
            || is_wanted(s)
            || is_wanted(sw)
            || is_wanted(w)
            || is_wanted(nw)
    }

    /// Whether a cell is part of a straight line of at least `length` wanted ones. No hole may be wanted.
    #[inline(always)]
    pub fn is_in_line(&self, cell: Cell, length: usize, is_wanted: impl Fn(Cell) -> bool + Copy) -> bool {
        let ways = self.strides(cell);
        let along =
            |ahead: Stride, behind: Stride| 1 + ahead.count_while(is_wanted) + behind.count_while(is_wanted) >= length;
        // Written out, since a loop would keep the ways in memory.
        along(ways[0], ways[4]) || along(ways[1], ways[5]) || along(ways[2], ways[6]) || along(ways[3], ways[7])
    }

    /// The cells that share a side or a corner with this one.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::OFFSETS.into_iter().filter_map(move |offset| self.step(cell, offset))
    }

    /// The cells that share a side with this one.
    pub fn sides(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Offset::ORTHOGONAL.into_iter().filter_map(move |offset| self.step(cell, offset))
    }

    /// The cells no further than `radius` from the centre, itself included.
    pub fn around(&self, centre: Cell, radius: i32) -> impl Iterator<Item = Cell> {
        let Spot { column, row } = self.spot(centre);
        let low = Spot { column: (column - radius).max(0), row: (row - radius).max(0) };
        let high = Spot { column: (column + radius).min(self.width - 1), row: (row + radius).min(self.height - 1) };
        self.rectangle(low, high)
    }

    /// Those of them that are in a set.
    pub fn around_in(&self, centre: Cell, radius: i32, set: &CellSet) -> impl Iterator<Item = Cell> {
        let Spot { column, row } = self.spot(centre);
        let (west, east) = ((column - radius).max(0), (column + radius).min(self.width - 1));
        let rows = (row - radius).max(0)..(row + radius + 1).min(self.height);
        rows.flat_map(move |row| {
            set.iter_between((row * self.width + west) as usize, (row * self.width + east) as usize)
        })
    }

    /// How many cells [`Self::around`] gives where no edge or hole is in the way.
    pub fn most_around(radius: i32) -> u64 {
        (2 * radius as u64 + 1).pow(2)
    }

    /// One of those cells by its number, if the board has it.
    pub fn nth_around(&self, centre: Cell, radius: i32, number: i32) -> Option<Cell> {
        let side = 2 * radius + 1;
        self.step(centre, Offset::new(number % side - radius, number / side - radius))
    }

    /// The cells of the rectangle that has these opposite corners.
    pub fn rectangle(&self, a: Spot, b: Spot) -> impl Iterator<Item = Cell> {
        let columns = move || a.column.min(b.column)..a.column.max(b.column) + 1;
        let rows = a.row.min(b.row)..a.row.max(b.row) + 1;
        rows.flat_map(move |row| columns().filter_map(move |column| self.at(Spot { column, row })))
    }

    /// A column's cells, from the bottom up.
    pub fn column(&self, column: i32) -> impl DoubleEndedIterator<Item = Cell> {
        (0..self.height).filter_map(move |row| self.at(Spot { column, row }))
    }

    /// The lowest cell of a column that is in the set.
    #[inline]
    pub fn lowest_in(&self, column: i32, set: &CellSet) -> Option<Cell> {
        if !(0..self.width).contains(&column) {
            return None;
        }
        (0..self.height).map(|row| Cell((row * self.width + column) as u32)).find(|&cell| set.contains(cell))
    }

    /// Whether the cell below this one is in the set.
    #[inline]
    pub fn is_above(&self, cell: Cell, set: &CellSet) -> bool {
        cell.0.checked_sub(self.width as u32).is_some_and(|below| set.contains(Cell(below)))
    }

    pub fn offset(&self, from: Cell, to: Cell) -> Offset {
        let (from, to) = (self.spot(from), self.spot(to));
        Offset::new(to.column - from.column, to.row - from.row)
    }

    /// The way from one cell to another, if they are in a straight line.
    pub fn direction(&self, from: Cell, to: Cell) -> Option<Direction> {
        Direction::along(self.offset(from, to))
    }

    /// The cells strictly between two that are in a straight line, as far as any hole.
    pub fn between(&self, from: Cell, to: Cell) -> Option<impl Iterator<Item = Cell>> {
        let way = self.direction(from, to)?;
        Some(self.ray(from, way.offset()).take_while(move |&cell| cell != to))
    }

    /// What two stretches share, if that is a step or more. Each is along a row or a column, lowest cell first.
    pub fn overlap(&self, ours: (Cell, Cell), theirs: (Cell, Cell)) -> Option<(Cell, Cell)> {
        let lane = |(low, high): (Cell, Cell)| {
            let (low, high) = (self.spot(low), self.spot(high));
            if low.column == high.column { (Some(low.column), None) } else { (None, Some(low.row)) }
        };
        let (low, high) = (ours.0.max(theirs.0), ours.1.min(theirs.1));
        (low < high && lane(ours) == lane(theirs)).then_some((low, high))
    }

    /// In king steps.
    pub fn distance(&self, from: Cell, to: Cell) -> i32 {
        let Offset { east, north } = self.offset(from, to);
        east.abs().max(north.abs())
    }
}
