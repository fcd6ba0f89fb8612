//! Writing answers to the standard output, and errors to the standard error.

use std::io::{self, Write};

/// Prints text that is fit for the screen already, unless it is empty.
pub fn text(text: &str) -> io::Result<()> {
    if !text.is_empty() {
        writeln!(anstream::AutoStream::always(io::stdout()), "{text}")?;
    }
    io::stdout().flush()
}

pub fn error(text: &str) -> io::Result<()> {
    writeln!(io::stderr(), "{text}")
}
