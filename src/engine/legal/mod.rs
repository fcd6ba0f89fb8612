//! Which moves are legal, and why another is not. It all goes by what the mover sees, and changes nothing.

pub mod chooser;
pub mod journeys;
pub mod listing;
mod meaning;
pub mod moves;
pub mod paths;
pub mod refusals;
pub mod trials;
pub mod witnesses;
