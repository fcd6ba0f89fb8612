//! The REPL without a terminal: no prompt, colour or hand-over, and with `--json` one line for each line.

use std::io::{self, BufRead, Read, Write};

use super::session::LONGEST_LINE;
use super::{Mode, Reply, Session};
use crate::base::Result;
use crate::render::json;

/// Prints an answer, and says whether it was a success.
pub fn print(session: &Session, answer: Result<Reply>) -> io::Result<bool> {
    let is_ok = answer.is_ok();
    match (session.mode, answer) {
        (Mode::Json, answer) => {
            writeln!(io::stdout(), "{}", answer.map_or_else(|error| json::error(&error), Reply::into_json))?
        }
        (_, Ok(reply)) => match reply.shown(&session.screen) {
            text if text.is_empty() => {}
            text => writeln!(anstream::AutoStream::always(io::stdout()), "{text}")?,
        },
        (_, Err(error)) => writeln!(
            io::stderr(),
            "{}: {}",
            if error.kind() == crate::ErrorKind::Refused { "refused" } else { "error" },
            session.screen.spell(&error.to_string())
        )?,
    }
    io::stdout().flush().map(|()| is_ok)
}

/// Answers each line of the input, and says whether all of them succeeded.
pub fn run(session: &mut Session) -> io::Result<bool> {
    let (mut input, mut bytes, mut is_ok) = (io::stdin().lock(), Vec::new(), true);
    while !session.has_quit {
        bytes.clear();
        if input.by_ref().take(LONGEST_LINE as u64 + 2).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        if !bytes.ends_with(b"\n") && bytes.len() > LONGEST_LINE {
            input.skip_until(b'\n')?;
        }
        let line = String::from_utf8_lossy(&bytes);
        if session.answers(&line) {
            let answer = session.run(line.trim_end_matches(['\r', '\n']));
            is_ok &= print(session, answer)?;
        }
    }
    match session.finish() {
        Ok(()) => Ok(is_ok),
        Err(error) => print(session, Err(error)),
    }
}
