//! What a bot knows of a game: the facts of a `survey`, and weights in a `layout` of named tables.

pub mod layout;
pub mod model;
pub mod survey;
