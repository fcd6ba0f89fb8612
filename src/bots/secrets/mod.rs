//! Guessing at what a view hides.

pub mod beliefs;
pub mod hidden_piles;
pub mod stock;
