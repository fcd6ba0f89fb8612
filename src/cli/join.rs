//! `join`.

use super::output::{Done, Output};
use crate::front::{linked, pipe};

/// With no link it reads one, which other users of the machine then cannot see on the command line.
pub fn run(link: Option<String>, out: &Output) -> Done {
    if link.is_none() && out.is_interactive {
        out.say("Paste your link, and press Enter.")?;
    }
    let link = match link {
        Some(link) => link,
        None => pipe::next_line()?.unwrap_or_default(),
    };
    Ok(linked::run(linked::connect(&link)?, out.mode(), out.screen)?)
}
