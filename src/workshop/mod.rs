//! Tools for authors: scenarios, checks, playtests, benchmarks, and starting files.

pub mod check;
pub mod measure;
pub mod pack;
pub mod playtest;
mod reproduction;
pub mod scaffold;
pub mod scenario;
