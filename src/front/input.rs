//! One person's lines on their way to a table. Some wait for the next: unfinished Lua, and an unfinished transcript.

use crate::base::{Error, Result};
use crate::table::completion::{self, Completions};
use crate::table::{Client, CommandName, Reply, Request, Table, strip_comment};

pub const LONGEST_LINE: usize = 100_000;
const CONSOLE_WELCOME: &str = "A Lua console, with `game`. `quit` or Ctrl-D goes back to the game.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Terminal,
    Piped,
    Json,
    Scenario,
}

pub struct Input {
    pub mode: Mode,
    unfinished: Option<Unfinished>,
    /// Whether a record has failed and no line has succeeded since, so that more of that record may be on its way.
    pub has_record_stopped: bool,
    /// Whether every line is taken as Lua. Only a terminal has a console.
    is_in_console: bool,
}

/// The lines so far of something that is not yet complete.
enum Unfinished {
    Lua(String),
    Transcript(String),
}

impl Unfinished {
    fn text(&self) -> &str {
        let (Self::Lua(text) | Self::Transcript(text)) = self;
        text
    }
}

impl Input {
    pub fn new(mode: Mode) -> Self {
        Self { mode, unfinished: None, has_record_stopped: false, is_in_console: false }
    }

    /// Whether a line gets an answer: it is neither blank nor a comment, or it goes on with an unfinished one.
    pub fn answers(&self, line: &str) -> bool {
        self.is_continuing() || !strip_comment(line).is_empty()
    }

    /// Whether the next line will be taken as more of some unfinished Lua, or of a transcript.
    pub fn is_continuing(&self) -> bool {
        self.unfinished.is_some()
    }

    /// Whether the next line will be taken as Lua.
    pub fn is_in_lua(&self) -> bool {
        self.is_in_console || matches!(self.unfinished, Some(Unfinished::Lua(_)))
    }

    /// What stands in the prompt for a seat's name, if the next line will be no move or command.
    pub fn prompt(&self) -> Option<&'static str> {
        if self.is_continuing() { Some("...") } else { self.is_in_console.then_some("lua") }
    }

    pub fn completions(&self, table: &Table, client: &Client, line: &str) -> Completions {
        if self.is_in_lua() { completion::of_lua(table, line) } else { completion::of_line(table, client, line) }
    }

    pub fn forget_unfinished(&mut self) {
        self.unfinished = None;
    }

    /// Goes back to moves and commands, and says whether there was anything to go back from.
    pub fn escape(&mut self) -> bool {
        let was_away = self.prompt().is_some();
        self.unfinished = None;
        self.is_in_console = false;
        was_away
    }

    pub fn run(&mut self, table: &mut Table, client: &mut Client, line: &str) -> Result<Reply> {
        let reply = self.run_line(table, client, line);
        self.has_record_stopped &= reply.is_err();
        reply
    }

    /// An error if the input ends in the middle of some Lua, or of a transcript.
    pub fn finish(&mut self, table: &mut Table, client: &mut Client) -> Result<()> {
        match self.unfinished.take() {
            None => Ok(()),
            Some(Unfinished::Lua(code)) => table.handle(client, Request::Command(CommandName::Lua, &code)).map(drop),
            Some(Unfinished::Transcript(text)) => table.handle(client, Request::Transcript(&text)).map(drop),
        }
    }

    fn run_line(&mut self, table: &mut Table, client: &mut Client, line: &str) -> Result<Reply> {
        let earlier = self.unfinished.take();
        if line.len() + earlier.as_ref().map_or(0, |earlier| earlier.text().len()) > LONGEST_LINE {
            return Err(Error::limit(format!("a line may have at most {LONGEST_LINE} bytes")));
        }
        match (earlier, strip_comment(line)) {
            (Some(Unfinished::Lua(code)), _) => self.run_lua(table, client, &format!("{code}\n{line}")),
            (Some(Unfinished::Transcript(text)), _) => self.run_transcript(table, client, &format!("{text}\n{line}")),
            (None, word) if self.is_in_console && ["quit", "exit"].contains(&word.trim_start_matches(':')) => {
                self.is_in_console = false;
                Ok(Reply::Done)
            }
            (None, _) if self.is_in_console && !line.trim().is_empty() => self.run_lua(table, client, line.trim()),
            (None, "") => Ok(Reply::Done),
            (None, stripped) => match table.read(client, stripped)? {
                Request::Command(CommandName::Lua, "") if self.mode == Mode::Terminal && table.game().is_ok() => {
                    self.is_in_console = true;
                    Ok(Reply::Said(CONSOLE_WELCOME.into()))
                }
                Request::Command(CommandName::Lua, code) => self.run_lua(table, client, code),
                // A notation may have a use of its own for `#`.
                Request::Transcript(_) => {
                    self.run_transcript(table, client, line.trim().trim_start_matches('\u{feff}'))
                }
                request => table.handle(client, request),
            },
        }
    }

    /// A transcript that stops within a comment waits for another line, as Lua does. In JSON each line stands alone.
    fn run_transcript(&mut self, table: &mut Table, client: &mut Client, text: &str) -> Result<Reply> {
        if self.mode == Mode::Json {
            return table.handle(client, Request::Transcript(text));
        }
        let transcript = table.engine()?.reader().read_transcript(text, usize::MAX);
        let is_record = transcript.steps.len() > 1 || text.contains(char::is_whitespace);
        if is_record && self.has_record_stopped {
            return Err(Error::refused("the record has stopped, so this line of it is passed over"));
        }
        if transcript.is_unfinished {
            self.unfinished = Some(Unfinished::Transcript(text.into()));
            return Ok(Reply::Done);
        }
        let reply = table.handle(client, Request::Transcript(text));
        self.has_record_stopped |= is_record && reply.is_err() && self.mode != Mode::Scenario;
        reply
    }

    /// Lua that stops in mid-statement waits for another line, except in JSON, where each line gets its own answer.
    fn run_lua(&mut self, table: &mut Table, client: &mut Client, code: &str) -> Result<Reply> {
        if self.mode != Mode::Json && !code.is_empty() && table.engine()?.is_unfinished_lua(code) {
            self.unfinished = Some(Unfinished::Lua(code.into()));
            return Ok(Reply::Done);
        }
        table.handle(client, Request::Command(CommandName::Lua, code.trim()))
    }
}
