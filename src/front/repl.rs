//! A table with one client who may do everything, and what a front end keeps: a screen, a camera and unfinished input.

use std::convert::Infallible;
use std::path::Path;

use super::learning_bar;
use crate::base::{Error, Result};
use crate::picture::Picture;
use crate::render::{Camera, Screen, json, text};
use crate::table::{
    Answer, BotsStopped, Client, CommandName, Eyes, Reply, Request, Role, Settings, Table, Update, bots_paused,
    strip_comment,
};

pub const LONGEST_LINE: usize = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Terminal,
    Piped,
    Json,
    Scenario,
}

pub struct Repl {
    pub table: Table,
    pub client: Client,
    pub mode: Mode,
    pub screen: Screen,
    camera: Camera,
    unfinished: Option<Unfinished>,
    /// Whether a record has failed and no line has succeeded since, so that more of that record may be on its way.
    pub has_record_stopped: bool,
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

impl Repl {
    /// Typed paths are relative to `base`.
    pub fn new(mode: Mode, screen: Screen, base: &Path) -> Self {
        let is_scenario = mode == Mode::Scenario;
        let settings = Settings { base: base.into(), is_scenario, is_terminal: mode == Mode::Terminal };
        let client = Client::new(Role::Owner, if is_scenario { Eyes::Fixed(None) } else { Eyes::Mover });
        let mut table = Table::new(settings);
        if matches!(mode, Mode::Terminal | Mode::Piped) {
            table.on_learning = learning_bar::listener();
        }
        Self { table, client, mode, screen, camera: Camera::default(), unfinished: None, has_record_stopped: false }
    }

    /// Whether a line gets an answer: it is neither blank nor a comment, or it goes on with an unfinished one.
    pub fn answers(&self, line: &str) -> bool {
        self.is_continuing() || !strip_comment(line).is_empty()
    }

    /// Whether the next line will be taken as more of some unfinished Lua, or of a transcript.
    pub fn is_continuing(&self) -> bool {
        self.unfinished.is_some()
    }

    /// Whether the next line will be taken as more of some unfinished Lua.
    pub fn is_in_lua(&self) -> bool {
        matches!(self.unfinished, Some(Unfinished::Lua(_)))
    }

    pub fn forget_unfinished(&mut self) {
        self.unfinished = None;
    }

    /// Runs a line and, unless a terminal will show them one by one, the bots' replies.
    pub fn run(&mut self, line: &str) -> Result<Answer> {
        let reply = self.run_line(line);
        self.has_record_stopped &= reply.is_err();
        self.complete(reply)
    }

    /// As `run`, for a request that was not typed as a line.
    pub fn send(&mut self, request: Request) -> Result<Answer> {
        let reply = self.table.handle(&mut self.client, request);
        self.complete(reply)
    }

    /// An error if the input ends in the middle of some Lua, or of a transcript.
    pub fn finish(&mut self) -> Result<()> {
        let request = match &self.unfinished {
            None => return Ok(()),
            Some(Unfinished::Lua(code)) => Request::Command(CommandName::Lua, code),
            Some(Unfinished::Transcript(text)) => Request::Transcript(text),
        };
        let outcome = self.table.handle(&mut self.client, request).map(drop);
        self.unfinished = None;
        outcome
    }

    pub fn as_text(&mut self, answer: &Answer) -> String {
        text::answer(answer, &self.screen, &mut self.camera)
    }

    pub fn as_json(&self, answer: &Answer) -> String {
        json::answer(answer, &self.screen)
    }

    /// The board, then what has just happened, then who is to move.
    pub fn position(&mut self, picture: &Picture, news: &[String], wants_prices: bool) -> String {
        text::position(picture, news, wants_prices, &self.screen, &mut self.camera)
    }

    fn run_line(&mut self, line: &str) -> Result<Reply> {
        let earlier = self.unfinished.take();
        if line.len() + earlier.as_ref().map_or(0, |earlier| earlier.text().len()) > LONGEST_LINE {
            return Err(Error::limit(format!("a line may have at most {LONGEST_LINE} bytes")));
        }
        match (earlier, strip_comment(line)) {
            (Some(Unfinished::Lua(code)), _) => self.run_lua(&format!("{code}\n{line}")),
            (Some(Unfinished::Transcript(text)), _) => self.run_transcript(&format!("{text}\n{line}")),
            (None, "") => Ok(Reply::Done),
            (None, stripped) => match Request::read(stripped, self.table.engine().ok())? {
                Request::Command(CommandName::Lua, code) => self.run_lua(code),
                // A notation may have a use of its own for `#`.
                Request::Transcript(_) => self.run_transcript(line.trim().trim_start_matches('\u{feff}')),
                request => self.table.handle(&mut self.client, request),
            },
        }
    }

    /// A transcript that stops within a comment waits for another line, as Lua does. In JSON each line stands alone.
    fn run_transcript(&mut self, text: &str) -> Result<Reply> {
        if self.mode == Mode::Json {
            return self.table.handle(&mut self.client, Request::Transcript(text));
        }
        let transcript = self.table.engine()?.reader().read_transcript(text, usize::MAX);
        let is_record = transcript.moves.len() > 1 || text.contains(char::is_whitespace);
        if is_record && self.has_record_stopped {
            return Err(Error::refused("the record has stopped, so this line of it is passed over"));
        }
        if transcript.is_unfinished {
            self.unfinished = Some(Unfinished::Transcript(text.into()));
            return Ok(Reply::Done);
        }
        let reply = self.table.handle(&mut self.client, Request::Transcript(text));
        self.has_record_stopped |= is_record && reply.is_err() && self.mode != Mode::Scenario;
        reply
    }

    /// Lua that stops in mid-statement waits for another line, except in JSON, where each line gets its own answer.
    fn run_lua(&mut self, code: &str) -> Result<Reply> {
        if self.mode != Mode::Json && !code.is_empty() && self.table.engine()?.is_unfinished_lua(code) {
            self.unfinished = Some(Unfinished::Lua(code.into()));
            return Ok(Reply::Done);
        }
        self.table.handle(&mut self.client, Request::Command(CommandName::Lua, code.trim()))
    }

    /// Adds the bots' moves, and what scripts have printed.
    fn complete(&mut self, reply: Result<Reply>) -> Result<Answer> {
        if reply.as_ref().is_ok_and(Reply::is_another_game) {
            self.camera = Camera::default();
        }
        let result = reply.and_then(|reply| Ok((self.bots_reply_to(&reply)?, reply)));
        let printed = self.table.take_printed();
        match result {
            Ok((bots, reply)) => Ok(Answer { reply, bots, printed }),
            Err(error) if printed.is_empty() || self.mode == Mode::Json => Err(error),
            Err(error) => Err(error.with_note(format!("printed before that:\n{}", printed.join("\n")))),
        }
    }

    fn bots_reply_to(&mut self, reply: &Reply) -> Result<Option<Update>> {
        if !reply.wakes_bots() || self.mode == Mode::Terminal || self.table.bot_to_move().is_none() {
            return Ok(None);
        }
        let viewer = self.table.viewer(&self.client);
        let Ok(stopped) = self.table.let_bots_play(false, |_| Ok::<(), Infallible>(()));
        let mut update = self.table.update(&mut self.client, viewer);
        match stopped {
            BotsStopped::Done | BotsStopped::Alone => {}
            BotsStopped::Paused => update.lines.push(bots_paused()),
            BotsStopped::Failed(error) => return Err(error),
        }
        Ok(Some(update))
    }
}
