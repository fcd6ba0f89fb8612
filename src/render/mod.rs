//! A table's answer as text for people, or as JSON for programs.
//!
//! A board is painted from one viewer's [`Picture`](crate::picture::Picture), so it has no secret to give away.

mod board;
mod camera;
mod columns;
mod help;
pub mod json;
pub mod json_state;
mod line;
mod overview;
mod panel;
mod screen;
pub mod text;

pub use camera::Camera;
pub use columns::columns;
pub use help::welcome;
pub use screen::{Colors, Page, Screen};
