//! Tools for authors: scenarios, checks, playtests, prices, benchmarks, and starting files.

pub mod check;
pub mod lab;
pub mod measure;
pub mod pack;
pub mod playtest;
pub mod price;
mod renaming;
mod reproduction;
pub mod scaffold;
pub mod scenario;
