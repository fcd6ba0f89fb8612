//! Waiting for Enter to be pressed now. Nothing that was typed or pasted earlier counts.
//!
//! This reads the terminal itself, since the line editor would hand over the lines that it has queued.

use std::io::{self, BufRead, Write};

/// Says whether Enter was pressed, rather than the input ended.
pub fn wait(prompt: &str) -> io::Result<bool> {
    loop {
        if drop_typed_ahead() {
            writeln!(io::stdout(), "(what was typed ahead is dropped)")?;
        }
        write!(io::stdout(), "{prompt}")?;
        io::stdout().flush()?;
        let mut line = Vec::new();
        if io::stdin().lock().read_until(b'\n', &mut line)? == 0 {
            return Ok(false);
        }
        if line.trim_ascii().is_empty() {
            return Ok(true);
        }
    }
}

/// Says whether there was a whole line to drop.
#[cfg(unix)]
fn drop_typed_ahead() -> bool {
    use std::os::fd::AsFd;

    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
    use nix::sys::termios::{FlushArg, tcflush};

    let input = io::stdin();
    let is_waiting = poll(&mut [PollFd::new(input.as_fd(), PollFlags::POLLIN)], PollTimeout::ZERO) == Ok(1);
    tcflush(&input, FlushArg::TCIFLUSH).is_ok() && is_waiting
}

#[cfg(not(unix))]
fn drop_typed_ahead() -> bool {
    false
}
