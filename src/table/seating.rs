//! The table itself: the game, who controls each seat, and what each client sees of it.

use std::path::PathBuf;

use super::{Client, Eyes, Role, Update, thinking};
use crate::base::{Cancel, Error, Result, text};
use crate::bots::Bot;
use crate::engine::Engine;
use crate::picture::Picture;
use crate::record::{Game, Listener, recent};
use crate::state::{Move, Seat, SeatSet, Viewer};

/// Bots that play each other stop after this many moves, in case the game never ends.
pub const MOST_BOT_MOVES: usize = 20_000;

#[derive(Default)]
pub struct Settings {
    /// What typed paths are relative to.
    pub base: PathBuf,
    /// A scenario gives the same result every time, and has no secrets from its author.
    pub is_scenario: bool,
    /// Whether people type at it, and may share its screen. The log of a game with secrets then says when somebody
    /// looked behind the scenes, and `undo` goes by typed lines.
    pub is_terminal: bool,
    /// Whether each person has a seat and a screen of their own. The log then says all that the owner does outside the
    /// rules, independent phases are played at once, and bots think elsewhere.
    pub is_hosted: bool,
}

/// The people who want a move undone, and how many steps would be left.
#[derive(Clone, Copy)]
pub(super) struct UndoRequest {
    pub count: usize,
    pub steps_left: usize,
    pub agreed: SeatSet,
}

/// Why the bots have stopped playing.
pub enum BotsStopped {
    /// It is a person's move, or the game is over.
    Done,
    /// They have played very many moves; see [`bots_paused`].
    Paused,
    /// No person is left in the game.
    Alone,
    Failed(Error),
}

pub fn bots_paused() -> String {
    format!("the bots have stopped after {}; `go` lets them play on", text::count(MOST_BOT_MOVES, "move"))
}

pub struct Table {
    pub(super) settings: Settings,
    game: Option<Game>,
    /// For each seat, the bot that controls it; `None` for a person.
    bots: Vec<Option<Bot>>,
    /// Whether guests may ask for them.
    pub allows_hints: bool,
    pub(super) undo_request: Option<UndoRequest>,
    /// Stops what this table is doing, and no other table.
    pub cancel: Cancel,
    /// Hears how far a bot has got with learning the game, from 0 to 1.
    pub on_learning: Box<dyn Fn(f32)>,
}

impl Table {
    pub fn new(settings: Settings) -> Self {
        let (cancel, on_learning) = (Cancel::default(), Box::new(|_| ()));
        Self { settings, game: None, bots: Vec::new(), allows_hints: false, undo_request: None, cancel, on_learning }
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

    /// Puts a game on the table in place of any other, with the bots that it names.
    pub(super) fn take_up(&mut self, game: Game, client: &mut Client) -> Result<()> {
        let flags: Vec<String> = game.bots.iter().map(|(seat, bot)| format!("{seat}={bot}")).collect();
        self.bots = Bot::assign(game.engine().schema(), &flags)?;
        (self.game, self.undo_request) = (Some(game), None);
        client.join_new_game();
        Ok(())
    }

    /// Gives every seat to a person, for when the rules have changed what the seats are.
    pub(super) fn dismiss_bots(&mut self) -> Result<()> {
        self.game_mut()?.bots.clear();
        self.bots = vec![None; self.engine()?.schema().seats.len()];
        Ok(())
    }

    /// Gives a seat to a bot, or to a person. A save keeps that.
    pub(super) fn seat(&mut self, seat: Seat, bot: Option<Bot>) -> Result<()> {
        let name = self.engine()?.schema().seat(seat).name.clone();
        let named = &mut self.game_mut()?.bots;
        named.retain(|(known, _)| *known != name);
        named.extend(bot.map(|bot| (name, bot.to_string())));
        self.bots[seat.index()] = bot;
        Ok(())
    }

    pub fn bot_of(&self, seat: Seat) -> Option<Bot> {
        *self.bots.get(seat.index())?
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
        let first_person = || engine.schema().all_seats().iter().find(|&seat| self.is_person(seat));
        engine.to_move().filter(|&seat| self.is_person(seat)).or(client.last_seat).or_else(first_person)
    }

    /// The seat whose view a client is shown, unless that is the referee's or a watcher's.
    pub fn seat_of(&self, client: &Client) -> Option<Seat> {
        self.viewer(client).filter(|&seat| seat != Seat::WATCHER)
    }

    /// Whether several people are watching a client's screen, in a game with secrets that need not be handed over.
    pub fn is_in_public(&self, client: &Client) -> bool {
        let is_open =
            |engine: &Engine| !engine.rules().needs_private_screen(engine.schema(), engine.state().turn().phase);
        let is_shared = self.settings.is_terminal && client.eyes == Eyes::Mover && self.people() > 1;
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
        let (viewer, to_move) = (self.viewer(client), self.engine().map(Engine::to_move));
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
        let (game, listener, mut picture) = (self.game()?, self.listener(client), self.still_picture(client)?);
        // A bot's move far away should not take a person from where they are playing.
        let anchor = recent::last_by(game, listener, |seat| self.is_person(seat));
        let moves = recent::since_own(game, self.viewer(client), listener);
        picture.cues.add_moves(&moves, anchor.and_then(|shown| shown.cells.last().copied()));
        picture.status.extend(self.seat_of(client).and_then(|seat| game.complaint_to(seat)));
        Ok(picture)
    }

    /// The position, with none of the moves that led to it.
    pub(super) fn still_picture(&self, client: &Client) -> Result<Picture> {
        match self.viewer(client) {
            Some(seat) if self.is_in_public(client) => Picture::shared(self.engine()?, seat),
            viewer => Picture::new(self.engine()?, viewer),
        }
    }

    /// What has happened since a client was last told anything, as this listener knows it.
    pub fn update(&self, client: &mut Client, listener: impl Into<Listener>) -> Update {
        let Ok(game) = self.game() else { return Update::default() };
        Update { lines: game.told(listener, Some(std::mem::replace(&mut client.steps_read, game.len()))) }
    }

    /// What scripts have printed since this was last asked.
    pub fn take_printed(&self) -> Vec<String> {
        self.engine().map(Engine::take_printed).unwrap_or_default()
    }

    /// Has the log say that somebody looked behind the scenes, where the table keeps such notes.
    pub(super) fn note(&mut self, what: &str) {
        if (self.settings.is_hosted || (self.settings.is_terminal && self.has_secrets()))
            && let Some(game) = &mut self.game
        {
            game.note(what.into());
        }
    }

    /// A note of what the owner has done, which at a shared keyboard may be anybody.
    pub(super) fn note_deed(&mut self, deed: &str) {
        self.note(&format!("{} {deed}", if self.settings.is_hosted { "the host" } else { "somebody" }));
    }

    /// A table that is not hosted takes no moves ahead of their turn, but may have opened a game that has some.
    pub(super) fn record_drafts(&mut self) {
        if let Some(game) = &mut self.game {
            game.record_drafts(self.settings.is_hosted);
        }
    }

    /// Has bots move until a person is to move. It calls `after_move` each time, and gives up if that fails.
    ///
    /// With `needs_company` they also stop once the people at the table are all out of the game.
    pub fn let_bots_play<E>(
        &mut self,
        needs_company: bool,
        mut after_move: impl FnMut(&Self) -> Result<(), E>,
    ) -> Result<BotsStopped, E> {
        for _ in 0..MOST_BOT_MOVES {
            let Some(bot) = self.bot_to_move() else { break };
            if needs_company && self.people() > 0 && self.has_only_bots_left() {
                return Ok(BotsStopped::Alone);
            }
            if let Err(error) = self.play_bot(bot) {
                return Ok(BotsStopped::Failed(error));
            }
            after_move(self)?;
        }
        Ok(if self.bot_to_move().is_some() { BotsStopped::Paused } else { BotsStopped::Done })
    }

    fn play_bot(&mut self, bot: Bot) -> Result<()> {
        let (engine, failed) = (self.engine()?, self.bots_failure()?);
        let dice = self.game()?.dice(engine.state().turn().mover);
        // What a script prints while a bot thinks would show the bot's secrets.
        let decide = || engine.silently(|| thinking::decide(engine, bot, dice, &self.on_learning));
        let made = self.cancel.check().and_then(|()| decide()).and_then(|action| self.play_for_bot(action));
        made.map_err(|error| error.context(failed))
    }

    /// With no move, the bot accepts the draw that is on offer.
    pub(super) fn play_for_bot(&mut self, action: Option<Move>) -> Result<()> {
        match action {
            Some(action) => self.game_mut()?.play(&[action])?,
            None => _ = self.game_mut()?.command("offer-draw", "")?,
        }
        if self.game()?.draft().is_none() {
            self.record_drafts();
        }
        Ok(())
    }

    /// What to say before the cause, if the bot that is to move fails.
    pub(super) fn bots_failure(&self) -> Result<String> {
        let engine = self.engine()?;
        let title = &engine.schema().seat(engine.state().turn().mover).title;
        Ok(format!("{title}'s bot stopped (`go` lets it try again)"))
    }
}

fn no_game() -> Error {
    Error::refused("no game is being played; start one with `play VARIANT`, or see `list`")
}
