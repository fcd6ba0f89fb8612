//! The mechanics that many games share and that would be slow in Lua, one to a file.
//!
//! Each is a few functions over a position. A question takes a [`Perspective`](crate::state::Perspective), so that it
//! gives no secret away; a change takes the [`State`](crate::state::State).

mod chart;
pub mod conduct;
pub mod flanking;
pub mod frontier;
pub mod gravity;
pub mod groups;
pub mod hopping;
mod large;
pub mod lines;
pub mod linked_lines;
pub mod paths;
mod patterns;
pub mod protection;
mod ray;
mod reach;
pub mod shuttling;

pub use chart::Ground;
pub use patterns::Patterns;
pub use ray::{Heading, Hop, Hurdle, Ray, Start, Traveller};
pub use reach::{Reach, Reaches};
