//! All geometry: which cells there are, how they lie to each other, what they are called and where they are shown.
//!
//! A [`Grid`] answers the rules' questions, in cells, [`Direction`]s and [`Offset`]s, whatever its [`Shape`]. A
//! [`Window`] and a [`Canvas`] say where cells go on a terminal and in a picture. Nothing outside this folder works out
//! a neighbour from coordinates.
//!
//! A board of [`Points`] is a grid too: one row, in which no step leads anywhere.

mod areas;
mod canvas;
mod cell;
mod cell_set;
mod direction;
mod grid;
mod names;
mod offset;
mod points;
mod shape;
mod small_board;
mod spot;
mod stride;
#[cfg(test)]
mod tests;
mod tiling;
mod window;

pub use areas::Footprint;
pub use canvas::{CELL_SIDE, Canvas, Frame, Point};
pub use cell::Cell;
pub use cell_set::CellSet;
pub use direction::Direction;
pub use grid::{Grid, LONGEST_SIDE};
pub use names::column_name;
pub use offset::Offset;
pub use points::{NO_ROUTE, Points, Site};
pub use shape::{Shape, Wrap};
pub use small_board::{Bits, SmallBoard};
pub use spot::{Bounds, Extent, Spot};
pub use stride::{Lap, Stride, WAYS, Walk};
pub use tiling::Tiling;
pub use window::{Window, bands};
