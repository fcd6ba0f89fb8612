//! What is noted while scripts run, for the players, for `check` and for `bench`.

pub mod deeds;
pub mod locals;
pub mod output;
pub mod peeks;
pub mod slips;
pub mod timings;
