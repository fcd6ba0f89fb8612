//! The parts of a position. Each keeps a `journal` of its own changes, or follows from those that do.

pub mod dice;
pub mod edges;
pub mod journal;
pub mod marks;
pub mod open_cells;
pub mod order;
pub mod pieces;
pub mod piles;
pub mod teams;
pub mod trails;
pub mod turn;
pub mod vars;
