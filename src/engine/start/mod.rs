//! Where a game begins: with its scripts' setups, or from a variant's `[start]`, which `export` can write.

mod notions;
mod progress;
pub mod reading;
pub mod starting;
mod values;
pub mod writing;
