//! The table itself: the game, who controls each seat, and what each client sees of it.

use std::path::{Path, PathBuf};

use super::authoring::trouble_list::TroubleList;
use super::bots::bot_state::BotState;
use super::bots::thinking::Thinker;
use super::history::again::AgainRequest;
use super::history::keeping::Keeping;
use super::history::retreat::UndoRequest;
use super::{Client, Eyes, Presence, Role, Update};
use crate::base::{Cancel, Error, Result};
use crate::board::Cell;
use crate::bots::Bot;
use crate::engine::{Engine, StatusLine};
use crate::picture::Picture;
use crate::record::{Game, Listener, LogLine, recent};
use crate::state::{Held, Seat, SeatSet, Seating, Viewer};

const BOTS_WAIT: &str = "the bots have stopped, and play on when the host types `go`";
const WEAK_SEED: &str = "the seed is not known to be 64 random bits, so a player who guesses it can foresee the dice \
                         and work out what the bots hide";

pub struct Table {
    /// What typed paths are relative to.
    pub(super) base: PathBuf,
    game: Option<Game>,
    /// For each seat, the bot that began in it; `None` for a person.
    bots: Vec<Option<Bot>>,
    /// Whether guests may ask for them.
    pub allows_hints: bool,
    /// The seats whose people have said `quit`, and have not come back.
    pub(super) departed: SeatSet,
    pub(super) undo_request: Option<UndoRequest>,
    pub(super) again_request: Option<AgainRequest>,
    pub(super) bot_state: BotState,
    pub(super) troubles: TroubleList,
    pub keeping: Keeping,
    /// For the tasks that a client waits for.
    pub thinker: Thinker,
    /// Stops what this table is doing, and no other table.
    pub cancel: Cancel,
}

impl Table {
    pub fn new(base: &Path) -> Self {
        Self {
            base: base.into(),
            game: None,
            bots: Vec::new(),
            allows_hints: false,
            departed: SeatSet::NONE,
            undo_request: None,
            again_request: None,
            bot_state: BotState::default(),
            troubles: TroubleList::default(),
            keeping: Keeping::default(),
            thinker: Thinker::default(),
            cancel: Cancel::default(),
        }
    }

    pub fn game(&self) -> Result<&Game> {
        self.game.as_ref().ok_or_else(no_game)
    }

    pub fn game_mut(&mut self) -> Result<&mut Game> {
        self.game.as_mut().ok_or_else(no_game)
    }

    pub fn engine(&self) -> Result<&Engine> {
        self.game().map(Game::engine)
    }

    /// Keeps the game as it is. It goes on even if that fails.
    pub fn keep(&mut self) {
        if let Some(game) = &self.game {
            self.keeping.keep(game);
        }
    }

    pub fn insist_on_keeping(&mut self) -> Result<()> {
        self.keeping.insist(self.game.as_ref().ok_or_else(no_game)?)
    }

    /// Puts a game on the table in place of any other, with the bots that it names.
    pub(super) fn take_up(&mut self, mut game: Game, client: &mut Client) -> Result<()> {
        self.bots = bots_of(&game)?;
        if client.answers_to_others() && !game.is_seed_random && game.notes.iter().all(|note| note.text != WEAK_SEED) {
            game.note(WEAK_SEED.into(), None);
        }
        self.game = Some(game);
        self.undo_request = None;
        self.again_request = None;
        client.join_new_game();
        Ok(())
    }

    /// For when the game has come to name other bots.
    pub(super) fn seat_bots_again(&mut self) -> Result<()> {
        self.bots = bots_of(self.game()?)?;
        Ok(())
    }

    /// Gives a seat to a bot, or to a person. A save keeps that.
    pub(super) fn seat(&mut self, seat: Seat, bot: Option<Bot>) -> Result<()> {
        let player = self.seating().player_in(seat);
        let name = self.engine()?.schema().seat(player).name.clone();
        let named = &mut self.game_mut()?.bots;
        named.retain(|(known, _)| *known != name);
        named.extend(bot.map(|bot| (name, bot.to_string())));
        self.bots[player.index()] = bot;
        Ok(())
    }

    pub fn seating(&self) -> Seating {
        self.engine().map_or(Seating::default(), |engine| *engine.state().order.seating())
    }

    pub fn bot_of(&self, seat: Seat) -> Option<Bot> {
        *self.bots.get(self.seating().player_in(seat).index())?
    }

    /// Whether whoever began in this seat is a person.
    pub fn began_as_person(&self, player: Seat) -> bool {
        self.is_person(self.seating().seat_of(player))
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.bot_of(seat).is_none()
    }

    /// How many seats are played by people.
    pub fn people(&self) -> usize {
        self.bots.iter().filter(|bot| bot.is_none()).count()
    }

    /// Whether every seat that is still in the game is a bot's.
    pub fn has_only_bots_left(&self) -> bool {
        self.engine().is_ok_and(|engine| !engine.state().order.in_play().iter().any(|seat| self.is_person(seat)))
    }

    pub fn bot_to_move(&self) -> Option<Bot> {
        self.bot_of(self.engine().ok()?.to_move()?)
    }

    pub fn has_secrets(&self) -> bool {
        self.engine().is_ok_and(|engine| engine.rules().has_secrets)
    }

    /// Whose view a client is shown now.
    pub fn viewer(&self, client: &Client) -> Viewer {
        if let Eyes::Fixed(viewer) = client.eyes {
            return viewer;
        }
        let engine = self.engine().ok()?;
        let last_seat = client.last_player.map(|player| self.seating().seat_of(player));
        let first_person = || engine.schema().all_seats().iter().find(|&seat| self.is_person(seat));
        engine.to_move().filter(|&seat| self.is_person(seat)).or(last_seat).or_else(first_person)
    }

    /// Who is in the seat whose view a client is shown.
    pub(super) fn player_of(&self, client: &Client) -> Viewer {
        self.viewer(client).map(|seat| self.seating().player_in(seat))
    }

    /// The seat whose view a client is shown, unless that is the referee's or a watcher's.
    pub fn seat_of(&self, client: &Client) -> Option<Seat> {
        self.viewer(client).filter(|&seat| seat != Seat::WATCHER)
    }

    /// Whether several people are watching a client's screen, in a game with secrets that need not be handed over.
    pub fn is_in_public(&self, client: &Client) -> bool {
        let is_open =
            |engine: &Engine| !engine.rules().needs_private_screen(engine.schema(), engine.state().turn().phase);
        let is_shared = client.presence == Presence::Keyboard && client.eyes == Eyes::Mover && self.people() > 1;
        is_shared && self.has_secrets() && self.engine().is_ok_and(is_open)
    }

    /// Whether a room is watching in a phase that has special moves. Which of those are legal would tell what is held.
    pub(super) fn hides_specials_from(&self, client: &Client) -> bool {
        let has_specials = |engine: &Engine| {
            engine.rules().specials().any(|(rule, _)| rule.phases.contains(&engine.state().turn().phase))
        };
        self.is_in_public(client) && self.engine().is_ok_and(has_specials)
    }

    /// Who reads what a client is told.
    pub fn listener(&self, client: &Client) -> Listener {
        if self.is_in_public(client) { Listener::Room } else { self.viewer(client).into() }
    }

    /// Whether a client may know what the seat to move can do.
    pub(super) fn shows_moves_to(&self, client: &Client) -> bool {
        let viewer = self.viewer(client);
        let to_move = self.engine().map(Engine::to_move);
        viewer.is_none() || to_move.is_ok_and(|to_move| to_move.is_none() || to_move == viewer)
    }

    /// Why a client may not be told whether a move is legal, which could give the mover's secrets away.
    pub(super) fn objection_to_asking(&self, client: &Client) -> Option<Error> {
        let engine = self.engine().ok().filter(|_| self.has_secrets() && !self.shows_moves_to(client))?;
        let mover = &engine.schema().seat(engine.state().turn().mover).name;
        let error = Error::refused(format!("it is {mover}'s move, and this is not {mover}'s view"));
        Some(if client.role == Role::Owner { error.with_clause("see `as`") } else { error })
    }

    /// The reason for refusing another seat's move could name that seat's secrets, and is replaced if so.
    pub(super) fn discreet(&self, client: &Client, error: Error) -> Error {
        self.objection_to_asking(client).filter(|_| error.is_refusal()).unwrap_or(error)
    }

    /// The seats whose secrets a message to this client must not go beyond; none for the referee.
    pub(super) fn audience(&self, client: &Client) -> SeatSet {
        SeatSet::of(self.viewer(client))
    }

    pub fn picture(&self, client: &Client) -> Result<Picture> {
        let game = self.game()?;
        let listener = self.listener(client);
        let mut picture = self.still_picture(client)?;
        // A bot's move far away should not take a person from where they are playing.
        let anchor = recent::last_by(game, listener, |player| self.began_as_person(player));
        let moves = recent::since_own(game, self.viewer(client), listener);
        picture.mark_moves(&moves, anchor.and_then(|shown| shown.cells.last().copied()));
        picture.mark_at_risk(self.showing(client, || self.cells_at_risk(client, &picture))?);
        picture.status.extend(self.seat_of(client).and_then(|seat| game.complaint_to(seat)).map(StatusLine::Plain));
        if client.keeps_to_a_seat() && self.bot_to_move().is_some() && self.bot_state.is_at_rest() {
            picture.status.push(StatusLine::Plain(BOTS_WAIT.into()));
        }
        Ok(picture)
    }

    /// Those of a move that is waiting for an answer, if the client knows all of that move.
    fn cells_at_risk(&self, client: &Client, before: &Picture) -> Result<Vec<Cell>> {
        let engine = self.engine()?;
        let viewer = self.viewer(client);
        let held = engine.state().order.agenda().held.last().cloned();
        let is_known = |held: &Held| {
            let seen = before.seen();
            let is_in_sight = held.action.args().iter().filter_map(|arg| arg.cell()).all(|cell| seen.sees_cell(cell));
            is_in_sight && !before.is_shared && engine.state().seen_by(viewer).announced(held) == held.action
        };
        let Some(held) = held.filter(is_known) else { return Ok(Vec::new()) };
        match engine.remarks().area(viewer, &held.action)? {
            Some(cells) => Ok(cells),
            None if viewer != engine.to_move() => Ok(Vec::new()),
            None => {
                // A script that fails here fails again when the move is made, and is reported then.
                let after = engine.foreseeing_held(&held, || self.still_picture(client));
                Ok(after.map_or(Vec::new(), |after| after.cells_changed_from(before)))
            }
        }
    }

    /// The position, with none of the moves that led to it.
    pub(super) fn still_picture(&self, client: &Client) -> Result<Picture> {
        self.showing(client, || match self.viewer(client) {
            Some(seat) if self.is_in_public(client) => Picture::shared(self.engine()?, seat),
            viewer => Picture::new(self.engine()?, viewer),
        })
    }

    /// Runs work that only shows a client the game. For a person, a script that fails costs only its own line or move.
    pub fn showing<T>(&self, client: &Client, work: impl FnOnce() -> T) -> T {
        match self.engine() {
            Ok(engine) if !client.is_strict() => engine.forgiving(work),
            _ => work(),
        }
    }

    /// What has happened since a client was last told anything, as this listener knows it.
    pub fn update(&self, client: &mut Client, listener: impl Into<Listener>) -> Update {
        let Ok(game) = self.game() else { return Update::default() };
        let mut steps = game.log(listener, Some(std::mem::replace(&mut client.steps_read, game.len())));
        if client.presence == Presence::Program {
            steps = steps.into_iter().map(LogLine::without_notation).collect();
        }
        Update { lines: steps.iter().flat_map(|step| step.told(game.engine().schema())).collect() }
    }

    /// Has the log say that a client looked behind the scenes, if there may be others who should know.
    pub(super) fn note(&mut self, client: &Client, what: &str) {
        self.note_for(client, what, None);
    }

    /// The same, for everybody or for one seat.
    pub(super) fn note_for(&mut self, client: &Client, what: &str, reader: Option<Seat>) {
        let is_noted = client.answers_to_others() || (client.presence == Presence::Keyboard && self.has_secrets());
        if let Some(game) = self.game.as_mut().filter(|_| is_noted) {
            game.note(what.into(), reader);
        }
    }

    /// A note of what the owner has done, which at a shared keyboard may be anybody.
    pub(super) fn note_deed(&mut self, client: &Client, deed: &str) {
        let who = if client.presence == Presence::Keyboard { "somebody" } else { "the host" };
        self.note(client, &format!("{who} {deed}"));
    }
}

fn bots_of(game: &Game) -> Result<Vec<Option<Bot>>> {
    let flags: Vec<String> = game.bots.iter().map(|(seat, bot)| format!("{seat}={bot}")).collect();
    Bot::assign(game.engine().schema(), &flags)
}

fn no_game() -> Error {
    Error::refused("no game is being played; start one with `play VARIANT`, or see `list`")
}
