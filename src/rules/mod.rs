//! What a move's arguments can be, how pieces reach cells, and how moves are spelt.

mod argument;
mod filter;
pub mod notation;
mod pattern;

pub use argument::{ArgSort, ArgSpec, Options};
pub use filter::{CellArg, Filter};
pub use pattern::{Heading, Patterns, Ray, Reach, Reaches};

use crate::state::{Seat, State, Viewer};

/// A position as seen when judging one seat's moves.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub state: &'a State,
    pub reaches: &'a Reaches,
    pub mover: Seat,
    pub viewer: Viewer,
}
