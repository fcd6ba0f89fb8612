//! A position as one viewer sees it, and the files that show it: an SVG picture and an HTML replay.
//!
//! All of it is made from a [`Picture`], which holds one viewer's view, so it has no secret to give away. Each cue is
//! worked out here once, whatever shows it: the `cues` on the latest moves and the winning line, each cell's `tile` and
//! `shade`, a piece's `face`, the board's `finish`, the `legend`, and a piece's `diagram`.

mod cues;
pub mod diagram;
mod face;
pub mod finish;
pub mod legend;
pub mod lines;
pub mod markup;
pub mod palette;
pub mod paper;
mod picture;
pub mod replay;
mod shade;
mod shown;
pub mod svg;
mod svg_cards;
mod svg_parts;
mod tile;

pub use cues::Cue;
pub use face::Face;
pub use picture::{Card, Picture, Ware, common_lines};
pub use shade::Shade;
pub use svg_parts::Easel;
pub use tile::{Layer, Tile, symbol, widths};
