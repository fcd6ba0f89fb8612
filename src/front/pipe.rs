//! The REPL without a terminal: no prompt, colour or hand-over, and with `--json` one line for each line.

use std::io::{self, BufRead, Read};

use super::input::LONGEST_LINE;
use super::{Mode, Repl, print};
use crate::base::Result;
use crate::render::{json, text};
use crate::table::{Answer, troubles};

/// Answers each line of the input, and says whether all of them succeeded.
///
/// `first` is the answer to what the command line asked for. A program sent no line for it, and so does not get it.
pub fn run(repl: &mut Repl, first: Answer) -> io::Result<bool> {
    let mut is_ok = repl.input.mode == Mode::Json || report(repl, Ok(first))?;
    while !repl.client.has_left {
        let Some(line) = next_line()? else { break };
        if repl.input.answers(&line) {
            let answer = repl.run(&line);
            is_ok &= report(repl, answer)?;
        }
    }
    match repl.finish() {
        Ok(()) => Ok(is_ok),
        Err(error) => report(repl, Err(error)),
    }
}

/// The next line of the standard input. Of one that is too long, it keeps only enough for that to be noticed.
pub fn next_line() -> io::Result<Option<String>> {
    let mut input = io::stdin().lock();
    let mut bytes = Vec::new();
    if input.by_ref().take(LONGEST_LINE as u64 + 2).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if !bytes.ends_with(b"\n") && bytes.len() > LONGEST_LINE {
        input.skip_until(b'\n')?;
    }
    Ok(Some(String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']).into()))
}

/// Prints an answer, and says whether it was a success.
fn report(repl: &mut Repl, answer: Result<Answer>) -> io::Result<bool> {
    match (&answer, repl.input.mode) {
        (Ok(answer), Mode::Json) => print::text(&repl.as_json(answer))?,
        (Err(error), Mode::Json) => print::text(&json::error(error))?,
        (Ok(answer), _) => print::text(&repl.as_text(answer))?,
        (Err(error), _) => print::error(&text::labelled(error, &repl.screen))?,
    }
    let errors = troubles::take_new(&mut repl.table, &repl.client);
    for error in &errors {
        print::error(&text::labelled(error, &repl.screen))?;
    }
    Ok(answer.is_ok() && errors.is_empty())
}
