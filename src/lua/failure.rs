//! Turns a failed Lua call into an error that names the file and line.

use super::raw::Lent;
use super::{Host, guard};
use crate::base::{Error, ErrorKind, Place, text};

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

impl Host {
    pub(super) fn place_of(&self, (chunk, line): (String, usize)) -> Option<Place> {
        let name = chunk.strip_prefix('@')?;
        self.files.borrow().iter().find(|file| &*file.place.file == name).map(|file| file.place.at_line(line))
    }

    pub(super) fn running_place(&self) -> Option<Place> {
        self.place_of(self.vm.running_line()?)
    }

    pub(super) fn note_running_line(&self) {
        self.last_line.replace(self.vm.running_line());
    }

    #[cold]
    pub(super) fn explain_failure(&self, thrown: Lent, is_out_of_memory: bool) -> Error {
        let (raised, running) = (self.raised.take(), self.last_line.take().and_then(|line| self.place_of(line)));
        let error = match (self.guard.stop_error(), thrown) {
            (Some(stop), _) => raised.filter(|inner| inner.message() == stop.message()).unwrap_or(stop),
            _ if is_out_of_memory => guard::out_of_memory(),
            (_, Lent::Text(message)) => match raised.filter(|error| error.message().as_bytes() == message) {
                Some(error) if matches!(error.kind(), ErrorKind::Syntax | ErrorKind::File) => {
                    error.with_kind(ErrorKind::Script)
                }
                Some(error) => error,
                None => self.read_message(message),
            },
            (_, other) => {
                Error::script(format!("the script raised an error with {} in place of a message", other.type_name()))
            }
        };
        if error.kind() == ErrorKind::Limit {
            self.guard.note_limit();
            self.vm.collect_garbage();
        }
        match running {
            Some(place) => error.at(&place),
            None => error,
        }
    }

    fn read_message(&self, message: &[u8]) -> Error {
        let message = &message[..message.len().min(10_000)];
        let message = after_position(message, b"houserules").map_or(message, |(_, rest)| rest);
        let files = self.files.borrow();
        let located = files.iter().find_map(|file| {
            after_position(message, file.place.file.as_bytes()).map(|(line, rest)| (file.place.at_line(line), rest))
        });
        let words = String::from_utf8_lossy(located.as_ref().map_or(message, |(_, rest)| rest));
        let error = match (words.strip_prefix("limit: "), words.contains("stack overflow")) {
            (Some(cause), _) => Error::limit(cause),
            (_, true) => Error::limit(
                "the script's calls are nested too deeply (stack overflow); is there an endless recursion?",
            ),
            _ => {
                let source =
                    located.as_ref().and_then(|(place, _)| place.source_line()).filter(|_| words.contains(" near "));
                Error::script(format!("{words}{}", source.map_or("", text::typography_hint)))
            }
        };
        located.into_iter().fold(error, |error, (place, _)| error.at(&place))
    }
}
