//! Calling the functions that scripts declared: what they may do meanwhile, and reading what they give back.

pub mod access;
pub mod advisor;
pub mod callbacks;
pub mod convert;
pub mod highlights;
pub mod nodes;
pub mod reason;
pub mod records;
pub mod show;
pub mod trials;
pub mod written;
