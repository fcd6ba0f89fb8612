//! The table itself: the game, who controls each seat, and what each client sees of it.

use std::path::PathBuf;

use super::{Client, Eyes, Update};
use crate::base::{Cancel, Error, Result, text};
use crate::bots::Bot;
use crate::engine::Engine;
use crate::picture::Picture;
use crate::record::Game;
use crate::state::{Move, Seat, SeatSet, Viewer};

/// Bots that play each other stop after this many moves, in case the game never ends.
const MOST_BOT_MOVES: usize = 20_000;
/// How far from a person's last move a bot's may be, and still bring the view of a large board to it.
const NEARBY: i32 = 5;

#[derive(Default)]
pub struct Settings {
    /// What typed paths are relative to.
    pub base: PathBuf,
    /// A scenario gives the same result every time, and has no secrets from its author.
    pub is_scenario: bool,
    /// Whether the log of a game with secrets says when somebody looked behind the scenes.
    pub keeps_notes: bool,
}

/// Why the bots have stopped playing.
pub enum BotsStopped {
    /// It is a person's move, or the game is over.
    Done,
    /// They have played very many moves; see [`bots_paused`].
    Paused,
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
    /// Stops what this table is doing, and no other table.
    pub cancel: Cancel,
    /// Hears how far a bot has got with learning the game, from 0 to 1.
    pub on_learning: Box<dyn Fn(f32)>,
}

impl Table {
    pub fn new(settings: Settings) -> Self {
        Self { settings, game: None, bots: Vec::new(), cancel: Cancel::default(), on_learning: Box::new(|_| ()) }
    }

    pub fn game(&self) -> Result<&Game> {
        self.game.as_ref().ok_or_else(no_game)
    }

    pub(super) fn game_mut(&mut self) -> Result<&mut Game> {
        self.game.as_mut().ok_or_else(no_game)
    }

    pub fn engine(&self) -> Result<&Engine> {
        self.game().map(Game::engine)
    }

    /// Puts a game on the table in place of any other, with the bots that it names.
    pub(super) fn take_up(&mut self, game: Game, client: &mut Client) -> Result<()> {
        let flags: Vec<String> = game.bots.iter().map(|(seat, bot)| format!("{seat}={bot}")).collect();
        self.bots = Bot::assign(game.engine().schema(), &flags)?;
        self.game = Some(game);
        client.join_new_game();
        Ok(())
    }

    /// Gives every seat to a person, for when the rules have changed what the seats are.
    pub(super) fn dismiss_bots(&mut self) -> Result<()> {
        self.game_mut()?.bots.clear();
        self.bots = vec![None; self.engine()?.schema().seats.len()];
        Ok(())
    }

    pub(super) fn is_person(&self, seat: Seat) -> bool {
        self.bots.get(seat.index()).is_none_or(Option::is_none)
    }

    /// How many seats are played by people.
    pub fn people(&self) -> usize {
        self.bots.iter().filter(|bot| bot.is_none()).count()
    }

    pub fn bot_to_move(&self) -> Option<Bot> {
        *self.bots.get(self.engine().ok()?.to_move()?.index())?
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

    /// Whether a client may know what the seat to move can do.
    pub(super) fn shows_moves_to(&self, client: &Client) -> bool {
        let (viewer, to_move) = (self.viewer(client), self.engine().map(Engine::to_move));
        viewer.is_none() || to_move.is_ok_and(|to_move| to_move.is_none() || to_move == viewer)
    }

    /// Why a client may not be told whether a move is legal, which could give the mover's secrets away.
    pub(super) fn objection_to_asking(&self, client: &Client) -> Option<Error> {
        let engine = self.engine().ok().filter(|_| self.has_secrets() && !self.shows_moves_to(client))?;
        let mover = &engine.schema().seat(engine.state().turn().mover).name;
        Some(Error::refused(format!("it is {mover}'s move, and this is not {mover}'s view; see `as`")))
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
        let (game, viewer) = (self.game()?, self.viewer(client));
        let mut picture = Picture::new(game.engine(), viewer, game.last_cells(viewer))?;
        // A bot's move far away should not take a person from where they are playing.
        if let Some(&own) = game.last_cells_by(viewer, |seat| self.is_person(seat)).last() {
            picture.focus = picture.focus.filter(|&last| picture.grid().distance(own, last) <= NEARBY).or(Some(own));
        }
        Ok(picture)
    }

    /// What has happened since a client was last told anything, as this viewer knows it.
    pub fn update(&self, client: &mut Client, viewer: Viewer) -> Update {
        let Ok(game) = self.game() else { return Update::default() };
        Update { lines: game.told(viewer, std::mem::replace(&mut client.steps_read, game.len())) }
    }

    /// What scripts have printed since this was last asked.
    pub fn take_printed(&self) -> Vec<String> {
        self.engine().map(Engine::take_printed).unwrap_or_default()
    }

    /// Has the log say that somebody looked behind the scenes, where the table keeps such notes.
    pub(super) fn note(&mut self, what: &str) {
        if self.settings.keeps_notes
            && self.has_secrets()
            && let Some(game) = &mut self.game
        {
            game.note(what.into());
        }
    }

    /// Has bots move until a person is to move. It calls `after_move` each time, and gives up if that fails.
    pub fn let_bots_play<E>(&mut self, mut after_move: impl FnMut(&Self) -> Result<(), E>) -> Result<BotsStopped, E> {
        for _ in 0..MOST_BOT_MOVES {
            let Some(bot) = self.bot_to_move() else { break };
            if let Err(error) = self.play_bot(bot) {
                return Ok(BotsStopped::Failed(error));
            }
            after_move(self)?;
        }
        Ok(if self.bot_to_move().is_some() { BotsStopped::Paused } else { BotsStopped::Done })
    }

    fn play_bot(&mut self, bot: Bot) -> Result<()> {
        let engine = self.engine()?;
        let failed = format!(
            "{}'s bot stopped (`go` lets it try again)",
            engine.schema().seat(engine.state().turn().mover).title
        );
        // What a script prints while a bot thinks would show the bot's secrets.
        let decision = self.cancel.check().and_then(|()| engine.silently(|| self.bots_move(bot)));
        let made = decision.and_then(|action| match action {
            Some(action) => self.game_mut()?.play(&[action]),
            None => self.game_mut()?.command("offer-draw", "").map(drop),
        });
        made.map_err(|error| error.context(failed))
    }

    /// `None` if the bot accepts the draw that is on offer.
    fn bots_move(&self, bot: Bot) -> Result<Option<Move>> {
        let (engine, turn) = (self.engine()?, *self.engine()?.state().turn());
        let dice = self.game()?.dice(turn.mover);
        let choice = bot.consider(engine, dice.clone(), &self.on_learning)?;
        let choice = choice.ok_or_else(|| Error::refused("it has no legal move"))?;
        let is_offered =
            !turn.offering_draw.is_empty() && !turn.offering_draw.contains(turn.mover) && !turn.is_asking();
        Ok(if is_offered && bot.accepts_draw(engine, &choice, dice)? { None } else { Some(choice.best.action) })
    }
}

fn no_game() -> Error {
    Error::refused("no game is being played; start one with `play VARIANT`, or see `list`")
}
