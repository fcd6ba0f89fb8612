//! Monte Carlo tree search with rapid action value estimation (RAVE), for games in which pieces are placed, and a cell
//! that is worth having is worth having early or late. The policy guides both the `tree` and the `playouts`.

pub mod playouts;
pub mod search;
pub mod tree;
