//! Information-set Monte Carlo tree search, for games with secrets, with many dice, or with long turns.
//!
//! `search` draws positions from the bot's beliefs, and plays each `simulation` down the `tree`, whose leaves go to the
//! `judge`. The `contest` shares the simulations among the first moves.

pub mod contest;
pub mod judge;
pub mod observation;
pub mod playouts;
pub mod rivals;
pub mod search;
pub mod simulation;
pub mod tree;
