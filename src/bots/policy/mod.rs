//! How good a move looks before it is made: a weighted sum of its `features`, by which a `shortlist` is drawn up.

pub mod features;
pub mod groups;
pub mod heat;
pub mod neighbourhoods;
pub mod shortlist;
pub mod threats;
