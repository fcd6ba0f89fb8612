//! Showing a position. Everything here is made from one viewer's [`Picture`], so it has no secret to give away.

mod board;
pub mod json;
pub mod markup;
mod overview;
mod panel;
mod picture;
pub mod replay;
mod styled;
pub mod svg;

pub use board::Camera;
pub use picture::Picture;
pub use styled::{Colors, Screen, table, wrap};
