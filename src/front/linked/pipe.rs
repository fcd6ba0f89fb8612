//! A linked table without a terminal.

use std::io;

use super::link::Link;
use crate::base::text;
use crate::front::pipe::next_line;
use crate::front::print;
use crate::front::protocol::Display;
use crate::render::Screen;
use crate::table::strip_comment;

/// With no screen it answers in JSON, and the standard output then has nothing but the answers.
pub fn run(link: Link, screen: Option<Screen>) -> io::Result<bool> {
    let table = link.begin(move |text| _ = if screen.is_some() { print::text(&text) } else { print::error(&text) })?;
    if let Some(screen) = screen {
        table.set_display(Display { screen, is_terminal: false })?;
    }
    let mut is_ok = true;
    while let Some(line) = next_line()? {
        if screen.is_none() && strip_comment(&line).is_empty() {
            continue;
        }
        let heard = table.ask_typed(&line)?;
        let said = heard.said();
        match screen {
            None => print::text(&text::printable(&heard.json))?,
            Some(_) if said.ok => print::text(&said.painted.screen)?,
            Some(_) => print::error(&said.painted.screen)?,
        }
        is_ok &= said.ok;
        if said.left {
            break;
        }
    }
    Ok(is_ok)
}
