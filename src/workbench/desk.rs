//! A table with one screen, as a terminal has, which answers a page as a host does.

use std::path::Path;

use serde::Deserialize;
use serde_json::json;

use super::edits::Edits;
use super::errands::{self, SentThought};
use super::post;
use super::screen::Screen;
use crate::base::{Cancel, Error, Result};
use crate::bots::Bot;
use crate::front::following::answers;
use crate::front::following::company::Company;
use crate::front::following::feed::Feed;
use crate::front::protocol::{self, Extra, Question, success};
use crate::front::{Input, Mode};
use crate::record::chronicle;
use crate::render::{self, Camera, text};
use crate::state::{Seat, Viewer};
use crate::table::changes::Baseline;
use crate::table::rematch::{self, Seats};
use crate::table::{Answer, Client, CommandName, Eyes, Flags, Presence, Reply, Request, Role, Table};
use crate::table::{driver, players, troubles};
use crate::variant::Recipe;

const CONSOLE: render::Screen = render::Screen { columns: 80, rows: 40, ..render::Screen::UNBOUNDED };

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeskRequest {
    /// From the board's page, as it would go over a socket.
    Line(String),
    /// From the REPL.
    Typed(String),
    Complete(String),
    /// Bots take every seat but the first.
    Start {
        recipe: Recipe,
        rivals: Option<Bot>,
    },
    /// The same players and rules, and perhaps one rule more.
    Restart {
        with: Option<String>,
    },
    Open {
        save: String,
    },
    /// The files have changed.
    Reload {},
    /// Gives the screen to a seat's person, or to the room.
    HandTo {
        seat: Option<String>,
    },
    /// One bot's decisions, in order.
    Decided {
        errand: u64,
        thoughts: Vec<SentThought>,
    },
}

pub struct Desk {
    pub table: Table,
    pub client: Client,
    pub screen: Screen,
    pub typing: Input,
    /// These count the games, and the views that need a page of their own.
    pub games: u64,
    pub views: u64,
    errands: u64,
    /// The token of the bot's task that the latest errand is for.
    in_hand: Option<Cancel>,
    edits: Edits,
    clicking: Input,
    camera: Camera,
    /// Once a page has said `:follow`: what it has been told of the game, and of who plays.
    feed: Option<Feed>,
    shown: Option<Baseline>,
    company: Company,
}

impl Desk {
    pub fn new() -> Self {
        let mut table = Table::new(Path::new(""));
        table.allows_hints = true;
        Self {
            screen: Screen::new(&table, false),
            table,
            client: Client::alone(Presence::Keyboard),
            typing: Input::new(Mode::Terminal),
            games: 0,
            views: 0,
            errands: 0,
            in_hand: None,
            edits: Edits::default(),
            clicking: Input::new(Mode::Json),
            camera: Camera::default(),
            feed: None,
            shown: None,
            company: Company::default(),
        }
    }

    /// The number of the errand that the table is waiting for.
    pub fn errand(&self) -> Option<u64> {
        self.in_hand.as_ref().filter(|cancel| !cancel.is_cancelled()).map(|_| self.errands)
    }

    pub fn answer(&mut self, request: DeskRequest) -> Result<String> {
        match request {
            DeskRequest::Line(line) => return self.answer_page(&line),
            DeskRequest::Typed(line) => return self.answer_console(&line),
            DeskRequest::Complete(line) => {
                return Ok(success(self.typing.completions(&self.table, &self.client, &line)));
            }
            DeskRequest::Reload {} => {
                let reply = self.edits.bring_in(&mut self.table, &mut self.client)?;
                self.notice(&reply);
            }
            DeskRequest::Start { recipe, rivals } => self.start(recipe, rivals)?,
            DeskRequest::Restart { with } => self.begin_again(with, Seats::AsBefore)?,
            DeskRequest::Open { save } => {
                let reply = errands::open(&mut self.table, &mut self.client, &save)?;
                self.notice(&reply);
            }
            DeskRequest::HandTo { seat } => {
                let schema = self.table.engine()?.schema();
                self.screen.hand_to(seat.map(|name| schema.find_seat(&name)).transpose()?, &self.table);
                self.renew_view();
            }
            DeskRequest::Decided { errand, thoughts } => {
                if self.errand() == Some(errand) {
                    self.take_thoughts(thoughts)?;
                }
            }
        }
        Ok(success(json!({})))
    }

    fn take_thoughts(&mut self, thoughts: Vec<SentThought>) -> Result<()> {
        for thought in thoughts {
            let Some(cancel) = self.in_hand.take() else { break };
            let mover = self.table.engine()?.to_move();
            driver::take(&mut self.table, &self.client, thought.received(mover, cancel));
            self.renew_errand();
        }
        Ok(())
    }

    fn renew_errand(&mut self) {
        if let Some(task) = driver::next_task(&mut self.table, &self.client) {
            self.errands += 1;
            self.in_hand = Some(task.cancel);
        }
    }

    fn start(&mut self, Recipe { variant, with, set, .. }: Recipe, rivals: Option<Bot>) -> Result<()> {
        let flags = Flags { with, set, ..Flags::default() };
        let reply = self.table.handle(&mut self.client, Request::Start { variant: &variant, flags: &flags })?;
        let seated = rivals.map_or(Ok(()), |bot| players::seat_rivals(&mut self.table, bot));
        self.notice(&reply);
        seated
    }

    fn begin_again(&mut self, addon: Option<String>, seats: Seats) -> Result<()> {
        let engine = match addon {
            None => rematch::same_rules(&self.table)?,
            Some(addon) => {
                let last = self.table.engine()?;
                let mut recipe = last.edition.recipe.clone();
                recipe.with.push(addon);
                last.amended(&recipe, Path::new(""))?
            }
        };
        rematch::begin_at_once(&mut self.table, &mut self.client, engine, seats)?;
        self.take_up_game(false);
        Ok(())
    }

    fn answer_page(&mut self, line: &str) -> Result<String> {
        match Extra::read(line) {
            Some(Extra::Follow) => self.follow(),
            Some(Extra::Question(question @ (Question::Past(_) | Question::Guide | Question::Download(_)))) => {
                let mut reader = self.client.beside(Role::Owner, self.reader());
                answers::to_question(&mut self.table, &mut reader, &self.clicking, question)
            }
            Some(Extra::Question(question)) => {
                answers::to_question(&mut self.table, &mut self.client, &self.clicking, question)
            }
            Some(Extra::Display(_) | Extra::Escape) => Err(Error::refused("that is for a terminal")),
            None => match self.answer_aside(line)? {
                Some(answer) => Ok(answer),
                None => {
                    let reply = self.clicking.run(&mut self.table, &mut self.client, line)?;
                    Ok(answers::for_page(&self.answer_with(reply)))
                }
            },
        }
    }

    fn answer_console(&mut self, line: &str) -> Result<String> {
        if self.typing.prompt().is_none()
            && let Some(answer) = self.answer_aside(line)?
        {
            return Ok(answer);
        }
        let reply = self.typing.run(&mut self.table, &mut self.client, line)?;
        let answer = self.answer_with(reply);
        Ok(success(json!({ "told": text::answer(&answer, &CONSOLE, &mut self.camera) })))
    }

    /// Takes the lines that a table cannot answer by itself, or only by keeping the page waiting.
    fn answer_aside(&mut self, line: &str) -> Result<Option<String>> {
        let Ok(Request::Command(name, _)) = self.table.read(&mut self.client, line.trim()) else { return Ok(None) };
        match name {
            CommandName::Hint | CommandName::Holdings if self.table.is_in_public(&self.client) => {
                Err(Error::refused("that is a secret; take the screen for yourself first"))
            }
            CommandName::Hint => {
                Ok(Some(success(json!({ "errand": errands::of_line(&self.table, &self.client, line)? }))))
            }
            CommandName::Again => self.begin_again(None, Seats::MovedRound).map(|()| Some(success(json!({})))),
            CommandName::Quit => Err(Error::refused("the game is kept, so you can close this tab at any time")),
            _ => Ok(None),
        }
    }

    fn answer_with(&mut self, reply: Reply) -> Answer {
        self.notice(&reply);
        let is_kept_back = reply.is_private() && self.screen.is_guarded(&self.table) && self.client.eyes == Eyes::Mover;
        Answer::from(if is_kept_back { Reply::Done } else { reply })
    }

    fn notice(&mut self, reply: &Reply) {
        if reply.is_another_game() {
            self.take_up_game(!matches!(reply, Reply::Started { .. }));
        } else if matches!(reply, Reply::Viewer(_)) {
            self.screen.chosen = self.client.eyes;
            self.renew_view();
        } else if matches!(reply, Reply::Seated { has_changed: true, .. }) {
            self.renew_view();
        }
    }

    fn take_up_game(&mut self, is_opened: bool) {
        self.games += 1;
        self.screen = Screen::new(&self.table, is_opened);
        self.camera = Camera::default();
        self.renew_view();
    }

    /// The page that has shown one person's secrets is thrown away, and is told nothing more.
    fn renew_view(&mut self) {
        self.views += 1;
        self.feed = None;
        self.typing.escape();
    }

    /// Whose log is shown.
    fn reader(&self) -> Viewer {
        if self.table.is_in_public(&self.client) { Some(Seat::WATCHER) } else { self.table.viewer(&self.client) }
    }

    fn present_company(&self) -> Company {
        let mut company = Company::of(&self.table);
        company.shared = self.table.people() > 1;
        // At one screen the seats take turns, even in an independent phase.
        let mover = self.table.engine().ok().and_then(|engine| engine.to_move());
        for (index, occupant) in company.seats.iter_mut().enumerate() {
            occupant.awaited = mover.is_some_and(|mover| mover.index() == index);
        }
        company
    }

    fn follow(&mut self) -> Result<String> {
        self.company = self.present_company();
        self.shown = Some(Baseline::of(&self.table));
        chronicle::take_unchanged(self.table.game_mut()?);
        let feed = Feed::new(self.reader());
        let news = self.feed.insert(feed).refresh_for(&mut self.table, &mut self.client, 0)?;
        Ok(answers::whole_game(news.as_ref(), self.company.clone(), Vec::new()))
    }

    /// Does whatever follows from the last request, and tells the page.
    pub fn catch_up(&mut self) {
        // At a keyboard the log notes each look behind the scenes, which only other people need.
        self.client.presence = if self.table.people() > 1 { Presence::Keyboard } else { Presence::Pipe };
        self.renew_errand();
        self.client.eyes = self.screen.eyes(&self.table);
        self.screen.has_looked(&self.table);
        let mut errors = Vec::from_iter(self.send_news().err());
        let printed = troubles::take_printed(&mut self.table, &self.client);
        if !printed.is_empty() {
            post::notify("printed", printed);
        }
        errors.extend(troubles::take_new(&mut self.table, &self.client));
        errors.extend(driver::take_halt(&mut self.table).map(|halt| halt.into_error()));
        for error in &errors {
            post::send(&format!("{{\"trouble\":{}}}", post::failure(error)));
        }
    }

    fn send_news(&mut self) -> Result<()> {
        let company = self.present_company();
        let reader = self.reader();
        let Some(feed) = &mut self.feed else { return Ok(()) };
        if !company.has_same_people_as(&self.company) {
            post::send(&protocol::update(json!({ "table": company })));
            self.company = company;
        }
        let now = Some(Baseline::of(&self.table));
        if self.shown == now && feed.viewer == reader {
            return Ok(());
        }
        self.shown = now;
        // With no secrets, every seat has the same log.
        if feed.viewer != reader && self.table.has_secrets() {
            *feed = Feed::new(reader);
        }
        feed.viewer = reader;
        let unchanged = chronicle::take_unchanged(self.table.game_mut()?);
        if let Some(news) = feed.refresh_for(&mut self.table, &mut self.client, unchanged)? {
            post::send(&news.as_update(true));
        }
        Ok(())
    }
}
