//! The one error type.

use std::fmt;
use std::sync::Arc;

use super::text::{clip, printable};

/// The result of anything that can fail in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong. JSON output spells these in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is no command or move, or is ill-formed.
    Syntax,
    /// The rules do not allow it.
    Refused,
    /// A Lua script is broken.
    Script,
    /// A file is missing, unreadable or wrong.
    File,
    /// A limit on time, memory or size was reached, or the work was interrupted.
    Limit,
    /// In a hosted game, whoever asked is not allowed to do that.
    Forbidden,
}

/// A line of a file. It shares the file's text, so that an error can quote the line.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: Arc<str>,
    pub text: Arc<str>,
    /// From 1; 0 stands for the file as a whole.
    pub line: usize,
}

impl Place {
    pub fn file(name: &str, text: &str) -> Self {
        Self { file: name.into(), text: text.into(), line: 0 }
    }

    pub fn at_line(&self, line: usize) -> Self {
        Self { line, ..self.clone() }
    }

    pub fn at_offset(&self, offset: usize) -> Self {
        self.at_line(1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count())
    }

    pub fn source_line(&self) -> Option<&str> {
        self.text.lines().nth(self.line.checked_sub(1)?)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}", self.file),
            line => write!(f, "{}:{line}", self.file),
        }
    }
}

/// A failure: its kind, its cause in words and, where a file is at fault, the file and line.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    place: Option<Place>,
    is_interruption: bool,
}

const LONGEST_MESSAGE: usize = 2000;

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without the file and line that `Display` adds.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl AsRef<str>) -> Self {
        Self(Box::new(Details {
            kind,
            message: clip(message.as_ref(), LONGEST_MESSAGE),
            place: None,
            is_interruption: false,
        }))
    }

    pub(crate) fn syntax(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Syntax, message)
    }

    pub(crate) fn refused(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Refused, message)
    }

    pub(crate) fn script(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Script, message)
    }

    pub(crate) fn file(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::File, message)
    }

    pub(crate) fn limit(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn forbidden(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Forbidden, message)
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// Blames a place, unless a nearer one is blamed already.
    pub(crate) fn at(mut self, place: &Place) -> Self {
        self.0.place.get_or_insert_with(|| place.clone());
        self
    }

    /// Blames a place instead of any other.
    pub(crate) fn moved_to(mut self, place: &Place) -> Self {
        self.0.place = Some(place.clone());
        self
    }

    /// As `at`, for something whose place may not be known.
    #[cold]
    pub(crate) fn at_known(self, place: Option<&Place>) -> Self {
        match place {
            Some(place) => self.at(place),
            None => self,
        }
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(crate) fn context(mut self, what: impl fmt::Display) -> Self {
        self.0.message = format!("{what}: {}", self.0.message);
        self
    }

    /// Adds a further clause to the message.
    pub(crate) fn with_clause(mut self, clause: impl fmt::Display) -> Self {
        self.0.message = format!("{}; {clause}", self.0.message);
        self
    }

    /// Adds a further line to the message.
    pub(crate) fn with_note(mut self, note: impl fmt::Display) -> Self {
        self.0.message = format!("{}\n{note}", self.0.message);
        self
    }

    pub(crate) fn interruption() -> Self {
        let mut error = Self::limit("interrupted");
        error.0.is_interruption = true;
        error
    }

    /// Whether somebody asked for the work to stop.
    pub(crate) fn is_interruption(&self) -> bool {
        self.kind() == ErrorKind::Limit && self.0.is_interruption
    }

    /// Whether a script has been stopped at a limit.
    pub(crate) fn is_runaway(&self) -> bool {
        self.kind() == ErrorKind::Limit && self.place().is_some() && !self.is_interruption()
    }

    /// Whether a script has raised an error, or has run away.
    pub(crate) fn is_scripts_fault(&self) -> bool {
        self.kind() == ErrorKind::Script || self.is_runaway()
    }

    pub(crate) fn is_at_same_line(&self, other: &Self) -> bool {
        match (self.place(), other.place()) {
            (Some(ours), Some(theirs)) => (&ours.file, ours.line) == (&theirs.file, theirs.line),
            _ => self.message() == other.message(),
        }
    }

    /// Whether the player is at fault, rather than a script or a file.
    pub(crate) fn is_refusal(&self) -> bool {
        matches!(self.kind(), ErrorKind::Syntax | ErrorKind::Refused)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = printable(self.message());
        let Some(place) = self.place() else { return f.write_str(&message) };
        write!(f, "{}: {message}", printable(&place.to_string()))?;
        match place.source_line() {
            Some(source) => write!(f, "\n{:>5} | {}", place.line, printable(&clip(source.trim_end(), 200))),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}
