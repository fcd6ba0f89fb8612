//! A table with one client who may do everything, and what a front end keeps: a screen, a camera and unfinished input.

use std::convert::Infallible;
use std::path::Path;

use super::input::{Input, Mode};
use crate::base::Result;
use crate::picture::Picture;
use crate::render::{Camera, Screen, json, text};
use crate::table::{Answer, Client, Halt, Presence, Reply, Request, Table, Update, driver, troubles};

pub struct Repl {
    pub table: Table,
    pub client: Client,
    pub input: Input,
    pub screen: Screen,
    camera: Camera,
}

impl Repl {
    /// Typed paths are relative to `base`.
    pub fn new(mode: Mode, screen: Screen, base: &Path) -> Self {
        let client = Client::alone(match mode {
            Mode::Terminal => Presence::Keyboard,
            Mode::Piped => Presence::Pipe,
            Mode::Json => Presence::Program,
            Mode::Scenario => Presence::Scenario,
        });
        Self { table: Table::new(base), client, input: Input::new(mode), screen, camera: Camera::default() }
    }

    /// Runs a line and, unless a terminal will show them one by one, the bots' replies.
    pub fn run(&mut self, line: &str) -> Result<Answer> {
        let reply = self.input.run(&mut self.table, &mut self.client, line);
        self.complete(reply)
    }

    /// As `run`, for a request that was not typed as a line.
    pub fn send(&mut self, request: Request) -> Result<Answer> {
        let reply = self.table.handle(&mut self.client, request);
        self.complete(reply)
    }

    /// An error if the input ends in the middle of some Lua, or of a transcript.
    pub fn finish(&mut self) -> Result<()> {
        self.input.finish(&mut self.table, &mut self.client)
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

    /// Adds the bots' moves, and what scripts have printed.
    fn complete(&mut self, reply: Result<Reply>) -> Result<Answer> {
        if reply.as_ref().is_ok_and(Reply::is_another_game) {
            self.camera = Camera::default();
        }
        let result = reply.and_then(|reply| Ok((self.bots_reply()?, reply)));
        let printed = troubles::take_printed(&mut self.table, &self.client);
        match result {
            Ok((bots, reply)) => Ok(Answer { reply, bots, printed }),
            Err(error) if printed.is_empty() || self.input.mode == Mode::Json => Err(error),
            Err(error) => Err(error.with_note(format!("printed before that:\n{}", printed.join("\n")))),
        }
    }

    fn bots_reply(&mut self) -> Result<Option<Update>> {
        if self.input.mode == Mode::Terminal {
            return Ok(None);
        }
        let has_work = driver::has_work(&self.table);
        let viewer = self.table.viewer(&self.client);
        let Ok(halt) = driver::run_here(&mut self.table, &mut self.client, |_, _| Ok::<(), Infallible>(()));
        let mut update = self.table.update(&mut self.client, viewer);
        match halt {
            Some(Halt::Failed(error)) => return Err(error),
            halt => update.lines.extend(halt.map(|halt| halt.into_error().to_string())),
        }
        Ok(has_work.then_some(update))
    }
}
