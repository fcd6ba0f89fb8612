//! One connection to a hosted table, or the host's own terminal, and the form in which it is answered.

use serde_json::json;
use tokio::sync::mpsc;

use crate::base::{Cancel, Error, ErrorKind, Result};
use crate::front::following::answers;
use crate::front::following::feed::News;
use crate::front::input::{Input, Mode};
use crate::front::outgoing::Outgoing;
use crate::front::protocol::{self, Display, Painted};
use crate::front::tty::prompt;
use crate::picture::Picture;
use crate::render::{Camera, Screen, json, text};
use crate::state::{PhaseId, Seat, Viewer};
use crate::table::thinking::Task;
use crate::table::{Answer, Client, Role, Table};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    /// JSON, as a pipe gets it.
    Plain,
    /// That, with all that a page draws.
    Page,
    Painted(Display),
}

pub struct Visitor {
    /// The name of the seat that their link is for, in which they begin; `None` for somebody who watches.
    pub seat: Option<String>,
    /// What somebody who has no seat wants to be called.
    pub name: Option<String>,
    pub client: Client,
    pub input: Input,
    pub format: Format,
    /// The task that they last waited for.
    pub errand: Option<Errand>,
    /// Whether they are too far behind to take a message.
    pub is_lost: bool,
    outbox: mpsc::Sender<Outgoing>,
    camera: Camera,
    /// For whom, and in which phase, the shop's list is on their screen already.
    prices_shown: Option<(Viewer, PhaseId)>,
}

/// A task stops when nobody is waiting for it.
pub struct Errand(Cancel);

impl Drop for Errand {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Whether an error may quote a script, a secret or a path, and so is for the host alone.
pub fn is_for_host(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Script | ErrorKind::File) || (error.place().is_some() && !error.is_refusal())
}

fn for_guest(error: &Error) -> Error {
    let message = match error.kind() {
        _ if !is_for_host(error) => error.message(),
        ErrorKind::File => "the host cannot read or write a file, so nothing has changed; the host has been told why",
        _ => "the game's script has failed, so nothing has changed; the host has been told why",
    };
    Error::new(error.kind(), message)
}

impl Visitor {
    /// They have no view until they are seated.
    pub fn new(role: Role, seat: Option<String>, mode: Mode, outbox: mpsc::Sender<Outgoing>) -> Self {
        let client = Client::seated(role, None);
        let input = Input::new(mode);
        let camera = Camera::default();
        Self {
            seat,
            name: None,
            client,
            input,
            format: Format::Plain,
            errand: None,
            is_lost: false,
            outbox,
            camera,
            prices_shown: None,
        }
    }

    pub fn is_host(&self) -> bool {
        self.client.role == Role::Owner
    }

    /// Gives them the seat of their name in the present game. It fails if there is none, or a bot has it.
    pub fn take_seat(&mut self, table: &Table) -> Result<()> {
        let seat = self.seat.as_deref().map(|name| persons_seat(table, name)).transpose();
        self.client = Client::seated(self.client.role, seat.clone().unwrap_or(None));
        self.camera = Camera::default();
        self.prices_shown = None;
        seat.map(drop)
    }

    /// Follows their player to another seat, and says whether there was need to.
    pub fn follow_player(&mut self, table: &Table) -> bool {
        let Some(seat) = self.seat.as_deref().and_then(|name| persons_seat(table, name).ok()) else { return false };
        let has_moved = self.client.move_to(seat);
        if has_moved {
            self.announce_new_seat(table);
        }
        has_moved
    }

    /// A terminal's prompt keeps the old seat's name until the next line.
    pub fn announce_new_seat(&mut self, table: &Table) {
        if let Some(seat) = self.seat.as_deref().and_then(|name| persons_seat(table, name).ok())
            && let Ok(engine) = table.engine()
            && matches!(self.format, Format::Painted(_))
        {
            self.tell(&format!("* you have changed seats, and now play {}", engine.schema().seat(seat).title));
        }
    }

    pub fn wait_for<T>(&mut self, task: &Task<T>) {
        self.errand = Some(Errand(task.cancel.clone()));
    }

    /// A guest who is too far behind to take a message is lost. The host only misses updates.
    pub fn send(&mut self, message: Outgoing) {
        let is_kept_for_answer = self.is_host() && self.outbox.capacity() < 2 && matches!(message, Outgoing::Update(_));
        if !is_kept_for_answer && self.outbox.try_send(message).is_err() && !self.is_host() {
            self.is_lost = true;
        }
    }

    /// Text that is no part of the game, such as what a script has printed.
    pub fn tell(&mut self, text: &str) {
        let screen = self.screen();
        self.show(screen.fit(&screen.spell(text)));
    }

    fn show(&mut self, screen: String) {
        self.send(Outgoing::update(protocol::update(Painted { screen, ..Painted::default() })));
    }

    fn screen(&self) -> Screen {
        if let Format::Painted(display) = self.format { display.screen } else { Screen::UNBOUNDED }
    }

    pub fn show_news(&mut self, news: &News) {
        let screen = self.paint_position(&news.picture, &news.lines());
        self.show(screen);
    }

    /// The board and some lines or, for a pipe, the lines alone.
    pub fn paint_position(&mut self, picture: &Picture, lines: &[String]) -> String {
        let Format::Painted(Display { screen, is_terminal: true }) = self.format else {
            return self.screen().spell(&lines.join("\n"));
        };
        let shopper = (!picture.wares.is_empty()).then_some((picture.view.viewer, picture.state().turn().phase));
        let wants_prices = std::mem::replace(&mut self.prices_shown, shopper) != shopper;
        text::position(picture, lines, wants_prices, &screen, &mut self.camera)
    }

    /// It is their own seat's name, since the prompt cannot change while they type and others move.
    pub fn prompt(&self, table: &Table) -> Option<String> {
        let game = table.game().ok()?;
        let viewer = table.viewer(&self.client);
        let schema = game.engine().schema();
        let who = match table.seat_of(&self.client) {
            Some(seat) => &schema.seat(seat).title,
            None if self.is_host() && viewer.is_some() => "host",
            None => schema.viewer_name(viewer),
        };
        let advice = if self.is_host() { prompt::warnings(table, &self.client) } else { String::new() };
        Some(self.screen().spell(&format!("{advice}{}> ", self.input.prompt().unwrap_or(who))))
    }

    pub fn refuse(&mut self, table: &Table, error: &Error) {
        let error = if self.is_host() { error.clone() } else { for_guest(error) };
        let answer = match self.format {
            Format::Painted(Display { screen, .. }) => {
                let text = screen.fit(&text::labelled(&error, &screen));
                let prompt = self.prompt(table);
                let error = json::ErrorJson::of(&error);
                json::line(&json!({ "ok": false, "error": error, "screen": text, "prompt": prompt }))
            }
            _ => json::error(&error),
        };
        self.send(Outgoing::Answer(answer.into()));
    }

    /// A screen gets its own news with the answer, so that the board comes before the next prompt.
    pub fn answer(&mut self, table: &Table, answer: &Answer, news: Option<&News>) {
        let json = match self.format {
            _ if self.client.has_left => protocol::success(json!({ "left": true })),
            Format::Painted(display) => protocol::success(self.paint_answer(table, answer, news, display)),
            Format::Page => answers::for_page(answer),
            Format::Plain => json::answer(answer, &Screen::UNBOUNDED),
        };
        self.send(Outgoing::Answer(json.into()));
    }

    fn paint_answer(&mut self, table: &Table, answer: &Answer, news: Option<&News>, display: Display) -> Painted {
        let text = text::answer(answer, &display.screen, &mut self.camera);
        let screen = match news {
            Some(news) => {
                let mut lines: Vec<String> = text.lines().map(String::from).collect();
                let unsaid: Vec<String> = news.lines().into_iter().filter(|line| !lines.contains(line)).collect();
                lines.extend(unsaid);
                self.paint_position(&news.picture, &lines)
            }
            None if display.is_terminal => display.screen.fit(&text),
            None => text,
        };
        let is_open = answer.reply.came_of_open_line() || !table.has_secrets();
        Painted { screen, prompt: self.prompt(table), is_long: answer.reply.is_reading_matter(), is_open }
    }
}

/// Where the person who began in the seat of that name is now.
pub fn persons_seat(table: &Table, name: &str) -> Result<Seat> {
    let seat = table.engine()?.schema().find_seat(name);
    let seat = seat.map_err(|_| Error::refused(format!("the game that is being played has no seat `{name}`")))?;
    let seat = table.seating().seat_of(seat);
    if table.is_person(seat) { Ok(seat) } else { Err(Error::refused(format!("the host has given {name} to a bot"))) }
}
