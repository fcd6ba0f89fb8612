//! The REPL for somebody whose table is elsewhere: on another thread for the host, and across a network for `join`.
//!
//! Either way there is a [`Link`], over which lines go out and JSON comes back. The table draws the boards, so a guest
//! needs none of the game's files.

mod link;
mod pipe;
mod remote;
mod terminal;

use std::io;

pub use link::Link;
pub use remote::connect;

use super::Mode;
use crate::render::Screen;

/// Runs until the person leaves or the input ends. For a pipe, it says whether every line succeeded.
pub fn run(link: Link, mode: Mode, screen: Screen) -> io::Result<bool> {
    match mode {
        Mode::Terminal => terminal::run(link, screen),
        _ => pipe::run(link, (mode != Mode::Json).then_some(screen)),
    }
}
