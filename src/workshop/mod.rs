//! Tools for authors: scenarios, checks, playtests, reviews, fair settings, prices, benchmarks, and starting files.

pub mod balance;
pub mod check;
pub mod lab;
pub mod measure;
pub mod pack;
pub mod playtest;
pub mod price;
pub mod print;
mod renaming;
mod reproduction;
pub mod review;
pub mod scaffold;
pub mod scenario;
