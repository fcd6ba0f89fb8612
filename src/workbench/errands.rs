//! The bots' thinking and hints, which another worker does so that the desk goes on answering.
//!
//! A task cannot leave its worker, so the other opens the game's save, and makes the same task of it.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::post::{self, SAVE};
use crate::base::{Cancel, Error, ErrorKind, Place, Result, files};
use crate::engine::Fault;
use crate::front::following::answers;
use crate::front::protocol::success;
use crate::front::{Input, Mode};
use crate::record::{Game, save};
use crate::state::Viewer;
use crate::table::driver::{self, Decision};
use crate::table::thinking::Thought;
use crate::table::{Client, CommandName, Eyes, Presence, Reply, Request, Table};

const MOST_LATEST_STEPS: usize = 16;

#[derive(Serialize, Deserialize)]
pub struct Errand {
    save: String,
    latest: LatestSteps,
    /// What is to be answered. With none, the bot whose turn it is decides.
    question: Option<SeatsLine>,
}

/// The end of a game's present line, with which a replica can catch up without opening the save.
#[derive(Serialize, Deserialize)]
pub struct LatestSteps {
    /// How many steps come before these.
    after: usize,
    steps: Vec<String>,
}

impl LatestSteps {
    pub fn of(game: &Game) -> Self {
        let after = game.len().saturating_sub(MOST_LATEST_STEPS);
        Self { after, steps: game.transcript().skip(after).map(String::from).collect() }
    }

    /// Plays those that a game lacks, for as long as they are moves.
    fn add_to(&self, game: &mut Game) -> Result<()> {
        let Some(known) = game.len().checked_sub(self.after) else { return Ok(()) };
        for step in self.steps.iter().skip(known) {
            let action = game.engine().reader().read_move(step)?;
            game.play(&[action])?;
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct SeatsLine {
    seat: Option<String>,
    line: String,
}

pub fn of_line(table: &Table, client: &Client, line: &str) -> Result<Errand> {
    let game = table.game()?;
    if table.viewer(client).is_some() && table.seat_of(client).is_none() {
        return Err(Error::refused("a hint is for the seat to move"));
    }
    let seat = table.seat_of(client).map(|seat| game.engine().schema().seat(seat).name.clone());
    Ok(Errand {
        save: save::to_text(game),
        latest: LatestSteps::of(game),
        question: Some(SeatsLine { seat, line: line.into() }),
    })
}

pub fn open(table: &mut Table, client: &mut Client, save: &str) -> Result<Reply> {
    files::replace(Path::new(SAVE), save)?;
    table.handle(client, Request::Open { path: SAVE.into(), is_partial: false })
}

/// A copy of the desk's table.
pub struct Replica {
    table: Table,
    client: Client,
}

impl Default for Replica {
    fn default() -> Self {
        let mut table = Table::new(Path::new(""));
        table.thinker.on_learning = Some(Box::new(|share| post::notify("learning", share)));
        Self { table, client: Client::alone(Presence::Keyboard) }
    }
}

impl Replica {
    pub fn run(&mut self, Errand { save, latest, question }: Errand) -> Result<String> {
        let opened = self.follow(&save, &latest);
        match question {
            Some(question) => opened.and_then(|()| self.answer(question)),
            None => {
                let thoughts = opened.and_then(|()| self.decide());
                let failed = |error| vec![SentThought { outcome: Err(SentError::of(&error)), faults: Vec::new() }];
                Ok(success(json!({ "thoughts": thoughts.unwrap_or_else(failed) })))
            }
        }
    }

    /// Only the whole save shows that the latest steps were all that the replica lacked.
    fn follow(&mut self, save: &str, latest: &LatestSteps) -> Result<()> {
        if let Ok(game) = self.table.game_mut()
            && latest.add_to(game).is_ok()
            && save::to_text(game) == save
        {
            return Ok(());
        }
        open(&mut self.table, &mut self.client, save).map(drop)
    }

    fn answer(&mut self, SeatsLine { seat, line }: SeatsLine) -> Result<String> {
        let schema = self.table.engine()?.schema();
        let mut client = Client::alone(Presence::Keyboard);
        client.eyes = Eyes::Fixed(seat.map(|name| schema.find_seat(&name)).transpose()?);
        let reply = Input::new(Mode::Json).run(&mut self.table, &mut client, &line)?;
        Ok(answers::for_page(&reply.into()))
    }

    /// In an independent phase, such as a setup, nobody waits to see each move, so the bot makes all of its own.
    fn decide(&mut self) -> Result<Vec<SentThought>> {
        let Self { table, client } = self;
        table.handle(client, Request::Command(CommandName::Go, ""))?;
        let mover = table.engine()?.state().turn().mover;
        let mut thoughts = Vec::new();
        while let Some(task) = driver::next_task(table, client) {
            let thought = table.thinker.think(task);
            thoughts.push(SentThought::of(&thought));
            driver::take(table, client, thought);
            let has_more =
                table.engine()?.to_move() == Some(mover) && table.game()?.independent_movers().contains(mover);
            if !has_more {
                break;
            }
        }
        if thoughts.is_empty() { Err(Error::refused("no bot is to move")) } else { Ok(thoughts) }
    }
}

#[derive(Serialize, Deserialize)]
pub struct SentThought {
    outcome: Result<Decision, SentError>,
    faults: Vec<SentError>,
}

impl SentThought {
    fn of(thought: &Thought<Decision>) -> Self {
        Self {
            outcome: thought.outcome.as_ref().map_err(SentError::of).cloned(),
            faults: thought.faults.iter().map(|fault| SentError::of(&fault.error)).collect(),
        }
    }

    /// As the thought of the task that has this token, which was about this viewer's view.
    pub fn received(self, viewer: Viewer, cancel: Cancel) -> Thought<Decision> {
        let fault = |sent: SentError| Fault { error: sent.received(), viewer, rule: None };
        let faults = self.faults.into_iter().map(fault).collect();
        Thought { outcome: self.outcome.map_err(SentError::received), faults, cancel }
    }
}

#[derive(Serialize, Deserialize)]
struct SentError {
    kind: ErrorKind,
    message: String,
    /// A file's name, its text, and a line.
    place: Option<(String, String, usize)>,
}

impl SentError {
    fn of(error: &Error) -> Self {
        let place = error.place().map(|place| (place.file.to_string(), place.text.to_string(), place.line));
        Self { kind: error.kind(), message: error.message().into(), place }
    }

    fn received(self) -> Error {
        let place = self.place.map(|(file, text, line)| Place::file(&file, &text).at_line(line));
        Error::new(self.kind, self.message).at_known(place.as_ref())
    }
}
