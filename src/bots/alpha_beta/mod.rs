//! Alpha-beta search, for games in which all can see the position. With more than two sides it is paranoid: it takes
//! all the others for one side.
//!
//! `deepening` searches the first moves to one depth after another. Below them, `search` is principal variation search,
//! with a `table` of positions, a `picker` that hands moves out in their `ordering`, and a search of the `exchanges` at
//! its leaves.

pub mod deepening;
pub mod exchanges;
pub mod node;
pub mod ordering;
pub mod picker;
pub mod score;
pub mod search;
pub mod sides;
pub mod table;
