//! Reading a person's lines, with editing, completion and a history.

use std::io;

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor, ExternalPrinter};

use super::completer::Helper;
use super::history::PublicLines;

const LINES_OF_HISTORY: usize = 1000;

pub enum Typed {
    /// A paste may hold several lines.
    Text(String),
    /// By Ctrl-C, or by bytes that are no text.
    Dropped,
    /// By Ctrl-D.
    Ended,
}

pub struct Keyboard<'a> {
    editor: Editor<Helper<'a>, DefaultHistory>,
    public_lines: PublicLines,
}

impl<'a> Keyboard<'a> {
    pub fn new(helper: Helper<'a>) -> io::Result<Self> {
        let config = Config::builder().completion_type(CompletionType::List).max_history_size(LINES_OF_HISTORY);
        let config = config.map_err(io::Error::other)?.build();
        let public_lines = PublicLines::load(&config);
        let mut editor = Editor::with_config(config).map_err(io::Error::other)?;
        editor.set_helper(Some(helper));
        public_lines.offer_in(&mut editor);
        Ok(Self { editor, public_lines })
    }

    pub fn read(&mut self, prompt: &str) -> io::Result<Typed> {
        match self.editor.readline(prompt) {
            Ok(text) => Ok(Typed::Text(text)),
            Err(ReadlineError::Eof) => Ok(Typed::Ended),
            Err(ReadlineError::Io(error)) if error.kind() != io::ErrorKind::InvalidData => Err(error),
            Err(ReadlineError::Interrupted | ReadlineError::Io(_) | ReadlineError::Signal(_)) => Ok(Typed::Dropped),
            Err(error) => Err(io::Error::other(error)),
        }
    }

    /// A line that is not open is offered only until [`Self::forget_secrets`].
    pub fn remember(&mut self, line: &str, is_open: bool) {
        _ = self.editor.add_history_entry(line);
        if is_open {
            self.public_lines.add(line);
        }
    }

    pub fn forget_secrets(&mut self) {
        self.public_lines.offer_in(&mut self.editor);
    }

    /// Lets another thread print above the line that is being typed. Not every terminal can do that.
    pub fn printer(&mut self) -> Option<impl ExternalPrinter + Send + use<'a>> {
        self.editor.create_external_printer().ok()
    }
}

/// The terminal's columns and rows, which change when its window does.
pub fn screen_size() -> Option<(usize, usize)> {
    terminal_size::terminal_size().map(|(columns, rows)| (columns.0.into(), rows.0.into()))
}
