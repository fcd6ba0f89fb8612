//! Writing answers to the standard output, and errors to the standard error.

use std::io::{self, Write};

use crate::base::{Error, ErrorKind};
use crate::render::Screen;

/// Prints text that is fit for the screen already, unless it is empty.
pub fn text(text: &str) -> io::Result<()> {
    if !text.is_empty() {
        writeln!(anstream::AutoStream::always(io::stdout()), "{text}")?;
    }
    io::stdout().flush()
}

/// The error with a label before it, which says whether the player is at fault.
pub fn labelled(error: &Error, screen: &Screen) -> String {
    let label = if error.kind() == ErrorKind::Refused { "refused" } else { "error" };
    format!("{label}: {}", screen.spell(&error.to_string()))
}

pub fn error(text: &str) -> io::Result<()> {
    writeln!(io::stderr(), "{text}")
}
