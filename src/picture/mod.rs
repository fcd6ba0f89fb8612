//! A position as one viewer sees it, and the files that show it: an SVG picture and an HTML replay.
//!
//! All of it is made from a [`Picture`], which holds one viewer's view, so it has no secret to give away.

pub mod legend;
pub mod markup;
pub mod palette;
mod position;
pub mod replay;
pub mod svg;
mod tile;

pub use position::Picture;
pub use tile::{Tile, symbol};
