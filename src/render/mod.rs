//! A table's answer as text for people, or as JSON for programs.
//!
//! A board is painted from one viewer's [`Picture`](crate::picture::Picture), so it has no secret to give away. The
//! `layout` shares a screen among the board (`painter`), its `panel` and the news, and `paints` gives each shade a
//! colour.

mod camera;
mod columns;
mod diagram;
mod help;
pub mod json;
pub mod json_guide;
pub mod json_scene;
pub mod json_state;
mod layout;
mod lettering;
mod line;
mod overview;
mod painter;
mod paints;
mod panel;
mod points;
mod screen;
mod shop;
pub mod text;

pub use camera::Camera;
pub use columns::columns;
pub use help::welcome;
pub use screen::{Colors, Page, Screen};
