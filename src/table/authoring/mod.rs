//! For whoever is writing the rules: changing them in mid-game, asserting things, and hearing of errors.

pub mod differences;
pub mod expect;
pub mod reloading;
pub mod sandbox;
pub mod trouble_list;
pub mod troubles;
