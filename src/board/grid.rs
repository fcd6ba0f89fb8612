//! The board: which cells there are, and the straight ways between them.

use super::{Bits, Bounds, Cell, CellSet, Direction, Extent, Offset, Points, Shape, SmallBoard, Spot, Tiling};

pub const LONGEST_SIDE: i32 = 1000;

#[derive(Clone, PartialEq)]
pub struct Grid {
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) shape: Shape,
    /// The number that the bottom row goes by.
    pub(super) first_row: i32,
    cells: CellSet,
    has_holes: bool,
    /// Kept because a division for each step would be slow.
    coordinates: Vec<(i16, i16)>,
    small: Option<SmallBoard>,
    points: Option<Box<Points>>,
}

impl Grid {
    pub fn new(extent: Extent, shape: Shape, first_row: i32, is_hole: impl Fn(Cell) -> bool) -> Self {
        let (width, height) = (extent.columns, extent.rows);
        let area = (width * height) as usize;
        let cells = CellSet::of(area, (0..area as u32).map(Cell).filter(|&cell| !is_hole(cell)));
        let coordinates = (0..height).flat_map(|y| (0..width).map(move |x| (x as i16, y as i16))).collect();
        let has_holes = cells.len() < area;
        let grid = Self { width, height, shape, first_row, has_holes, cells, coordinates, small: None, points: None };
        let rays = |cell| shape.tiling.neighbours().iter().map(|&step| grid.ray(cell, step).collect()).collect();
        let cells = (0..area as u32).map(Cell).map(|cell| (grid.sides(cell).collect(), rays(cell)));
        Self { small: (area <= Bits::BITS as usize).then(|| SmallBoard::new(cells)), ..grid }
    }

    pub fn of_points(points: Points) -> Self {
        let row = Extent { columns: points.count() as i32, rows: 1 };
        let shape = Shape { tiling: Tiling::Points, ..Shape::default() };
        Self { points: Some(Box::new(points)), ..Self::new(row, shape, 1, |_| false) }
    }

    #[inline(always)]
    pub fn points(&self) -> Option<&Points> {
        self.points.as_deref()
    }

    /// That of a game which has no board.
    pub fn absent() -> Self {
        Self::new(Extent::default(), Shape::default(), 1, |_| false)
    }

    pub fn is_absent(&self) -> bool {
        self.area() == 0
    }

    pub fn extent(&self) -> Extent {
        Extent { columns: self.width, rows: self.height }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { low: Spot::default(), extent: self.extent() }
    }

    /// `None` if there is a hole there.
    pub fn middle(&self) -> Option<Cell> {
        self.at(self.extent().middle())
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline(always)]
    pub fn tiling(&self) -> Tiling {
        self.shape.tiling
    }

    /// Whether any edge is joined to the opposite one.
    #[inline(always)]
    pub fn wraps(&self) -> bool {
        self.shape.wrap.any()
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

    /// `None` if the board has too many cells for one.
    #[inline]
    pub fn as_small(&self) -> Option<&SmallBoard> {
        self.small.as_ref()
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        let (x, y) = self.coordinates[cell.index()];
        Spot { column: x.into(), row: y.into() }
    }

    /// Whether a spot is a cell or a hole.
    pub(super) fn encloses(&self, spot: Spot) -> bool {
        (spot.column as u32) < self.width as u32 && (spot.row as u32) < self.height as u32
    }

    /// It does not wrap: a spot beyond an edge is no cell.
    pub fn at(&self, spot: Spot) -> Option<Cell> {
        if self.encloses(spot) { self.at_enclosed(spot) } else { None }
    }

    #[inline(always)]
    fn at_enclosed(&self, spot: Spot) -> Option<Cell> {
        let cell = self.number_of(spot);
        (!self.has_holes || self.cells.contains(cell)).then_some(cell)
    }

    /// For a spot that is a cell or a hole.
    #[inline(always)]
    pub(super) fn number_of(&self, spot: Spot) -> Cell {
        Cell((spot.row * self.width + spot.column) as u32)
    }

    /// The cell or hole that a spot stands for, if it lies beyond no edge but those that wrap.
    #[inline(always)]
    pub(super) fn landing(&self, spot: Spot) -> Option<Spot> {
        match self.encloses(spot) {
            true => Some(spot),
            false if self.wraps() => self.wrapped(spot),
            false => None,
        }
    }

    #[inline(never)]
    fn wrapped(&self, spot: Spot) -> Option<Spot> {
        Some(self.shape.wrap.bring_back(spot, self.extent())).filter(|&spot| self.encloses(spot))
    }

    /// A step that would go all the way round leads nowhere.
    #[inline(always)]
    pub fn step(&self, cell: Cell, offset: Offset) -> Option<Cell> {
        let spot = self.spot(cell).plus(offset);
        match self.encloses(spot) {
            true => self.at_enclosed(spot),
            false if self.wraps() => self.at_enclosed(self.wrapped(spot)?).filter(|&next| next != cell),
            false => None,
        }
    }

    /// The cells beyond `cell`, as far as an edge, a hole, or the cell itself.
    #[inline]
    pub fn ray(&self, cell: Cell, offset: Offset) -> impl Iterator<Item = Cell> {
        let mut spot = self.spot(cell);
        std::iter::from_fn(move || {
            spot = self.landing(spot.plus(offset))?;
            self.at_enclosed(spot).filter(|&next| next != cell)
        })
    }

    /// The most steps that any ray has, and at least 1.
    pub fn longest_ray(&self) -> u32 {
        let round = self.shape.wrap.period(Offset::new(1, 1), self.extent()).unwrap_or(0);
        self.extent().longest_side().max(round).max(2) as u32 - 1
    }

    /// A column's cells, from the bottom up.
    pub fn column(&self, column: i32) -> impl DoubleEndedIterator<Item = Cell> {
        (0..self.height).filter_map(move |row| self.at(Spot { column, row }))
    }

    /// The cells above one, or below it, as far as a hole or the edge, even where that wraps.
    pub fn plumb_line(&self, cell: Cell, is_upwards: bool) -> impl Iterator<Item = Cell> {
        let way = if is_upwards { Offset::FORWARD } else { Offset::BACKWARD };
        self.ray(cell, way).take_while(move |&next| (next > cell) == is_upwards)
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

    /// The shortest way from one cell to another.
    #[inline]
    pub fn offset(&self, from: Cell, to: Cell) -> Offset {
        let plain = self.spot(from).way_to(self.spot(to));
        if self.wraps() { self.shape.shortest(plain, self.extent()) } else { plain }
    }

    /// In steps to neighbouring cells, which on squares are a king's, and on points are links.
    #[inline]
    pub fn distance(&self, from: Cell, to: Cell) -> i32 {
        match self.points() {
            None => self.tiling().length(self.offset(from, to)),
            Some(points) => points.distance(from, to),
        }
    }

    /// How many of these steps lead from one cell to another, whatever lies between them.
    #[inline]
    pub fn steps_between(&self, from: Cell, to: Cell, step: Offset) -> Option<u32> {
        if self.wraps() { self.steps_round(from, to, step) } else { step.repeats_in(self.offset(from, to)) }
    }

    #[inline(never)]
    fn steps_round(&self, from: Cell, to: Cell, step: Offset) -> Option<u32> {
        let start = self.spot(from);
        let end = self.spot(to);
        let onward = |spot: &Spot| self.landing(spot.plus(step)).filter(|&next| next != start);
        std::iter::successors(onward(&start), onward).position(|spot| spot == end).map(|before| before as u32 + 1)
    }

    /// The way from one cell to another, if they are in a straight line. Of several ways round it is the shortest.
    pub fn direction(&self, from: Cell, to: Cell) -> Option<Direction> {
        let ways = self.tiling().directions().iter().zip(self.tiling().neighbours());
        let leading = ways.filter_map(|(&way, &step)| Some((way, self.steps_between(from, to, step)?)));
        leading.min_by_key(|&(_, steps)| steps).map(|(way, _)| way)
    }

    /// The cells strictly between two that are in a straight line, as far as any hole.
    pub fn between(&self, from: Cell, to: Cell) -> Option<impl Iterator<Item = Cell>> {
        let step = self.tiling().offset(self.direction(from, to)?)?;
        Some(self.ray(from, step).take_while(move |&cell| cell != to))
    }

    /// The step from one cell towards another of its row or column, unless the shortest way there goes over an edge.
    pub fn lane(&self, from: Cell, to: Cell) -> Option<Offset> {
        let whole = self.spot(from).way_to(self.spot(to));
        let is_direct = from != to && (whole.east == 0 || whole.north == 0) && whole == self.offset(from, to);
        is_direct.then(|| Offset::new(whole.east.signum(), whole.north.signum()))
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
}
