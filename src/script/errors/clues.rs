//! Turns a failed Lua call into an error that names the file and line.

use std::cell::{Cell, RefCell};

use super::absent_names::AbsentNames;
use super::files::Files;
use crate::base::{Error, ErrorKind, text};
use crate::script::limits::guard::{self, Guard};
use crate::script::raw::{Lent, Line};

/// Lua shortens a file's name to this many bytes in its messages.
const LONGEST_CHUNK_NAME: usize = 59;

/// Splits `NAME:LINE: rest`.
fn after_position<'a>(message: &'a [u8], name: &[u8]) -> Option<(usize, &'a [u8])> {
    let rest = if name.len() > LONGEST_CHUNK_NAME {
        message.strip_prefix(b"...")?.strip_prefix(&name[name.len() - (LONGEST_CHUNK_NAME - 3)..])?
    } else {
        message.strip_prefix(name)?
    };
    let rest = rest.strip_prefix(b":")?;
    let (digits, rest) = rest.split_at(rest.iter().position(|byte| !byte.is_ascii_digit())?);
    Some((str::from_utf8(digits).ok()?.parse().ok()?, rest.strip_prefix(b": ")?))
}

/// What is noted while a script runs, to explain a failure once the stack is gone.
#[derive(Default)]
pub struct Clues {
    /// The error that a binding last raised, which Lua carries only as its message.
    pub raised: RefCell<Option<Error>>,
    /// The lines that were running, the innermost first.
    pub stack: RefCell<Vec<Line>>,
    /// Running out of memory calls no message handler, so while scripts load the line is followed as it goes.
    pub follows_lines: Cell<bool>,
    pub absent_names: AbsentNames,
}

impl Clues {
    #[cold]
    pub fn explain(&self, thrown: Lent, is_out_of_memory: bool, guard: &Guard, files: &Files) -> Error {
        let raised = self.raised.take();
        let running = files.places_of(self.stack.take());
        let error = match (guard.stop_error(), thrown) {
            (Some(stop), _) => raised.filter(|inner| inner.message() == stop.message()).unwrap_or(stop),
            _ if is_out_of_memory => guard::out_of_memory(),
            (_, Lent::Text(message)) => match raised.filter(|error| error.message().as_bytes() == message) {
                Some(error) if matches!(error.kind(), ErrorKind::Syntax | ErrorKind::File) => {
                    error.with_kind(ErrorKind::Script)
                }
                Some(error) => error,
                None => read_message(message, files, &self.absent_names),
            },
            (_, other) => {
                Error::script(format!("the script raised an error with {} in place of a message", other.type_name()))
            }
        };
        files.blame_user(error, &running)
    }
}

fn read_message(message: &[u8], files: &Files, absent_names: &AbsentNames) -> Error {
    let message = &message[..message.len().min(10_000)];
    let message = after_position(message, b"houserules").map_or(message, |(_, rest)| rest);
    let located = files.run.borrow().iter().find_map(|file| {
        after_position(message, file.place.file.as_bytes()).map(|(line, rest)| (file.place.at_line(line), rest))
    });
    let (place, message) = located.map_or((None, message), |(place, rest)| (Some(place), rest));
    let words = String::from_utf8_lossy(message);
    let error = if let Some(cause) = words.strip_prefix("limit: ") {
        Error::limit(cause)
    } else if words.contains("stack overflow") {
        Error::limit("the script's calls are nested too deeply (stack overflow); is there an endless recursion?")
    } else if let Some(explained) = absent_names.explain(&words) {
        Error::script(explained)
    } else {
        let source = place.as_ref().and_then(|place| place.source_line()).filter(|_| words.contains(" near "));
        Error::script(format!("{words}{}", source.map_or("", text::typography_advice)))
    };
    error.at_known(place.as_ref())
}
