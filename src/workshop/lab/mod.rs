//! What `playtest` and `price` share: games between bots, and what can be told from their results.
//!
//! The `referee` plays one numbered game, the `crew` shares the numbers among threads, and `shards` among machines.
//! Games in which the special moves are dealt are counted in `deals`, from which `worth` is estimated. The
//! `variety` of the games says how much they show.
//!
//! A game depends only on the seed and its number, and every count is a whole number. So a report is the same however
//! the games are shared out.

pub mod crew;
pub mod deals;
pub mod page;
pub mod referee;
pub mod shards;
pub mod statistics;
pub mod variety;
pub mod worth;
