//! The parts of a position. Each keeps a `journal` of its own changes, or follows from those that do.

pub mod dice;
pub mod edges;
pub mod frontier;
pub mod journal;
pub mod marks;
pub mod open_cells;
pub mod order;
pub mod pieces;
pub mod pile_knowledge;
pub mod piles;
pub mod seating;
mod stacks;
pub mod teams;
mod tops;
pub mod touches;
pub mod trails;
pub mod turn;
pub mod vars;
