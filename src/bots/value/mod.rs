//! How good a position is: a weighted sum of `features`, which the `evaluator` keeps up to date as the board changes.

pub mod evaluator;
pub mod features;
pub mod holdings;
pub mod lines;
pub mod mirror;
pub mod pieces;
pub mod standing;
pub mod weight;
pub mod windows;
pub mod zugzwang;
