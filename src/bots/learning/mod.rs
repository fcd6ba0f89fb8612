//! Learning a game by playing it. Nothing here depends on anything but the rules and a seed.
//!
//! A `course` picks among the `methods` of search, and has each taught: by `self_play`, from which
//! `temporal_differences` correct the value and `imitation` the policy, or by `reinforcement` of the playouts. Close
//! calls are settled by `trials` and `forecasts`. The `lessons` keep the result, in memory and in a `cache` on disk.

pub mod adagrad;
pub mod cache;
pub mod course;
pub mod forecasts;
pub mod imitation;
pub mod lessons;
pub mod methods;
pub mod reinforcement;
pub mod self_play;
pub mod temporal_differences;
pub mod trials;
