//! The REPL without a terminal: no prompt, colour or hand-over, and with `--json` one line for each line.

use std::io::{self, BufRead, Read};

use super::repl::LONGEST_LINE;
use super::{Mode, Repl, print};
use crate::base::Result;
use crate::render::json;
use crate::table::Answer;

/// Answers each line of the input, and says whether all of them succeeded.
///
/// `first` is the answer to what the command line asked for. A program sent no line for it, and so does not get it.
pub fn run(repl: &mut Repl, first: Answer) -> io::Result<bool> {
    if repl.mode != Mode::Json {
        report(repl, Ok(first))?;
    }
    let (mut input, mut bytes, mut is_ok) = (io::stdin().lock(), Vec::new(), true);
    while !repl.client.has_left {
        bytes.clear();
        if input.by_ref().take(LONGEST_LINE as u64 + 2).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        if !bytes.ends_with(b"\n") && bytes.len() > LONGEST_LINE {
            input.skip_until(b'\n')?;
        }
        let line = String::from_utf8_lossy(&bytes);
        if repl.answers(&line) {
            let answer = repl.run(line.trim_end_matches(['\r', '\n']));
            is_ok &= report(repl, answer)?;
        }
    }
    match repl.finish() {
        Ok(()) => Ok(is_ok),
        Err(error) => report(repl, Err(error)),
    }
}

/// Prints an answer, and says whether it was a success.
fn report(repl: &mut Repl, answer: Result<Answer>) -> io::Result<bool> {
    match (&answer, repl.mode) {
        (Ok(answer), Mode::Json) => print::text(&repl.as_json(answer))?,
        (Err(error), Mode::Json) => print::text(&json::error(error))?,
        (Ok(answer), _) => print::text(&repl.as_text(answer))?,
        (Err(error), _) => print::error(&print::labelled(error, &repl.screen))?,
    }
    Ok(answer.is_ok())
}
