//! Squares, hexagons or points: which ways lead from a cell, and how far an offset goes.
//!
//! Hexagons keep the columns and rows of squares. Each row stands half a cell further east than the one below, so a
//! cell has the neighbours that a square would have, less the two on its rising diagonal.

use super::{Direction, Offset};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tiling {
    #[default]
    Square,
    Hex,
    /// There are no directions. The one step leads off the board, and stands for following a link.
    Points,
}

/// In the order of [`Direction::HEX`].
const HEX_OFFSETS: [Offset; 6] = [
    Offset::new(0, 1),
    Offset::new(1, 0),
    Offset::new(1, -1),
    Offset::new(0, -1),
    Offset::new(-1, 0),
    Offset::new(-1, 1),
];
const HEX_AXES: [Offset; 3] = [Offset::new(1, 0), Offset::new(0, 1), Offset::new(1, -1)];

impl Tiling {
    pub const NAMES: [(&'static str, Self); 2] = [("square", Self::Square), ("hex", Self::Hex)];

    /// How far an offset goes to the right and down in a picture, in widths of a cell.
    pub fn as_drawn(self, offset: Offset) -> (f64, f64) {
        let (right, up) = (f64::from(offset.east), f64::from(offset.north));
        if self == Self::Hex { (right + up / 2.0, -up * 0.75_f64.sqrt()) } else { (right, -up) }
    }

    /// Clockwise.
    #[inline]
    pub fn directions(self) -> &'static [Direction] {
        match self {
            Self::Square => &Direction::ALL,
            Self::Hex => &Direction::HEX,
            Self::Points => &[],
        }
    }

    /// The step in each of those directions.
    #[inline]
    pub fn neighbours(self) -> &'static [Offset] {
        match self {
            Self::Square => &Direction::OFFSETS,
            Self::Hex => &HEX_OFFSETS,
            Self::Points => &[Offset::FORWARD],
        }
    }

    /// The steps that cross a side, and not a corner.
    #[inline]
    pub fn sides(self) -> &'static [Offset] {
        match self {
            Self::Square => &Offset::ORTHOGONAL,
            Self::Hex => &HEX_OFFSETS,
            Self::Points => &[Offset::FORWARD],
        }
    }

    /// One way along each of the straight lines through a cell.
    pub fn axes(self) -> &'static [Offset] {
        match self {
            Self::Square => &Offset::AXES,
            Self::Hex => &HEX_AXES,
            Self::Points => &[],
        }
    }

    /// The ways that a seat may face. The first two are up the board and down it.
    pub fn facings(self) -> &'static [Direction] {
        match self {
            Self::Square | Self::Points => &[Direction::NORTH, Direction::SOUTH, Direction::EAST, Direction::WEST],
            Self::Hex => &[Direction::NORTH_EAST, Direction::SOUTH_WEST],
        }
    }

    /// `None` for a direction that the board lacks.
    #[inline]
    pub fn offset(self, way: Direction) -> Option<Offset> {
        match self {
            Self::Square => Some(way.offset()),
            Self::Hex => Direction::HEX.iter().position(|&own| own == way).map(|index| HEX_OFFSETS[index]),
            Self::Points => None,
        }
    }

    /// Why something cannot be used on a board of points.
    pub fn needs_grid(word: &str) -> String {
        format!("`{word}` needs a grid, and this board is made of `points`")
    }

    /// Why a word of direction cannot be used, for one that the board lacks.
    pub fn no_such_way(self, word: &str) -> String {
        if self == Self::Points {
            return Self::needs_grid(word);
        }
        format!("`{word}` has no meaning on hexagons, whose directions are ne, e, se, sw, w and nw")
    }

    /// How many steps to neighbouring cells an offset takes.
    #[inline]
    pub(super) fn length(self, Offset { east, north }: Offset) -> i32 {
        let square = east.abs().max(north.abs());
        match self {
            Self::Square | Self::Points => square,
            Self::Hex => square.max((east + north).abs()),
        }
    }
}
