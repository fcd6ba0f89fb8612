//! What the program and the scripts say about themselves: `help`, `rules` and `list`.

pub mod catalogue;
pub mod descriptions;
pub mod guide;
pub mod help;
pub mod passages;
pub mod rulebook;
pub mod rules_report;
