//! What `playtest`, `price`, `review` and `balance` share: games between bots, statistics, and pages.
//!
//! The `referee` plays one numbered game, with the moves that a `lineup` chooses. The `crew` shares the numbers among
//! threads, a `relay` among a browser's workers, and `shards` among machines. A run that looks at its results as it
//! goes has the `Lab` play rounds, within a `budget`.
//!
//! A game is scored for the `sides`, and the bots' own ratings give the course of its `lead`. Games in which the special
//! moves are dealt are counted in `deals`, from which `worth` is estimated. The `variety` of the games says how much
//! they show. An `album` keeps a few games whole, for `exhibits`.
//!
//! A game depends only on the seed and its number, and every count is a whole number. So a report is the same however
//! the games are shared out.

pub mod album;
pub mod budget;
pub mod crew;
pub mod deals;
pub mod exhibits;
mod lab;
pub mod lead;
pub mod lineup;
pub mod page;
pub mod plot;
pub mod plots;
pub mod referee;
pub mod relay;
pub mod shards;
pub mod share;
pub mod sides;
pub mod statistics;
pub mod sweeps;
pub mod variety;
pub mod worth;

pub use lab::{Lab, Progress};
