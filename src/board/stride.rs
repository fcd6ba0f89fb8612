//! Quick walks in a straight line, for the questions that are asked after every move.
//!
//! They take no notice of holes, so ask them only about pieces. Code that is generic over a [`Walk`] runs with a
//! [`Lap`] on a board that wraps, and with the quicker [`Stride`] on any other.

use super::{Cell, Direction, Grid, Offset, Spot, Tiling};

/// How many ways there are from a cell. Each is opposite the one that is half as many further on.
pub const WAYS: usize = 8;

pub trait Walk<'a>: Copy {
    /// A walk along each of a square's ways, clockwise from north. Two of them have no room on hexagons.
    fn each_way(grid: &'a Grid, from: Cell) -> [Self; WAYS];

    /// How many steps fit before the edge, or before the walk is back where it began.
    fn room(self) -> usize;

    /// The cell that many steps on, for which there must be room.
    fn cell(self, steps: usize) -> Cell;

    /// How many cells the line has, if it is a ring.
    fn ring(self) -> Option<usize>;

    #[inline(always)]
    fn has_room_for(self, steps: usize) -> bool {
        steps <= self.room()
    }

    /// How many cells in a row are wanted, starting with the first beyond the walk's own.
    #[inline(always)]
    fn count_while(self, is_wanted: impl Fn(Cell) -> bool) -> usize {
        let mut count = 0;
        while count < self.room() && is_wanted(self.cell(count + 1)) {
            count += 1;
        }
        count
    }

    /// Whether the walk in some direction is as wanted.
    #[inline(always)]
    fn any_way(grid: &'a Grid, from: Cell, is_wanted: impl Fn(Self) -> bool) -> bool {
        // Written out, since a loop would work out every way first, and keep them in memory.
        let [n, ne, e, se, s, sw, w, nw] = Self::each_way(grid, from);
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
    fn is_in_line(grid: &'a Grid, cell: Cell, length: usize, is_wanted: impl Fn(Cell) -> bool + Copy) -> bool {
        let ways = Self::each_way(grid, cell);
        let along = |ahead: Self, behind: Self| {
            1 + ahead.count_while(is_wanted) + behind.count_while(is_wanted) >= length
                && ahead.ring().is_none_or(|cells| cells >= length)
        };
        // Written out, since a loop would keep the ways in memory.
        along(ways[0], ways[4]) || along(ways[1], ways[5]) || along(ways[2], ways[6]) || along(ways[3], ways[7])
    }
}

/// A walk from one cell towards the board's edge, whether or not that wraps.
#[derive(Clone, Copy)]
pub struct Stride {
    from: Cell,
    /// How a cell's number changes with each step.
    step: i32,
    room: i32,
}

impl Walk<'_> for Stride {
    #[inline(always)]
    fn each_way(grid: &Grid, from: Cell) -> [Self; WAYS] {
        let Spot { column: west, row: south } = grid.spot(from);
        let row = grid.width;
        let east = grid.width - 1 - west;
        let north = grid.height - 1 - south;
        let stride = |step, room| Self { from, step, room };
        let rising = i32::from(grid.tiling() == Tiling::Square);
        [
            stride(row, north),
            stride(row + 1, north.min(east) * rising),
            stride(1, east),
            stride(1 - row, south.min(east)),
            stride(-row, south),
            stride(-row - 1, south.min(west) * rising),
            stride(-1, west),
            stride(row - 1, north.min(west)),
        ]
    }

    #[inline(always)]
    fn room(self) -> usize {
        self.room as usize
    }

    #[inline(always)]
    fn cell(self, steps: usize) -> Cell {
        Cell(self.from.0.wrapping_add_signed(self.step * steps as i32))
    }

    #[inline(always)]
    fn ring(self) -> Option<usize> {
        None
    }
}

/// A walk that goes on over the edges that wrap.
#[derive(Clone, Copy)]
pub struct Lap<'a> {
    grid: &'a Grid,
    from: Spot,
    step: Offset,
    room: i32,
    is_ring: bool,
}

impl<'a> Walk<'a> for Lap<'a> {
    fn each_way(grid: &'a Grid, from: Cell) -> [Self; WAYS] {
        let from = grid.spot(from);
        let wrap = grid.shape.wrap;
        let before_edge = |part: i32, at: i32, size: i32, wraps: bool| match part {
            1 if !wraps => size - 1 - at,
            -1 if !wraps => at,
            _ => i32::MAX,
        };
        Direction::OFFSETS.map(|step| {
            let period = wrap.period(step, grid.extent());
            let across = before_edge(step.east, from.column, grid.width, wrap.columns);
            let room =
                period.map_or(across.min(before_edge(step.north, from.row, grid.height, wrap.rows)), |cells| cells - 1);
            let exists = grid.tiling().length(step) == 1;
            Self { grid, from, step, room: if exists { room } else { 0 }, is_ring: period.is_some() }
        })
    }

    fn room(self) -> usize {
        self.room as usize
    }

    #[inline]
    fn cell(self, steps: usize) -> Cell {
        let spot = self.from.plus(Offset::new(self.step.east * steps as i32, self.step.north * steps as i32));
        self.grid.number_of(self.grid.landing(spot).unwrap_or(self.from))
    }

    fn ring(self) -> Option<usize> {
        self.is_ring.then_some(self.room() + 1)
    }
}
