//! Starting games, and making moves.

use std::slice;

use super::flags::Play;
use super::reply::{Hint, Played, RatedMove};
use super::{Client, Flags, Reply, Request, Role, Table, only_move};
use crate::base::{Error, Result, paths, text};
use crate::bots::{Bot, Rated};
use crate::engine::{Playable, Transcript};
use crate::record::{Game, Listener, LogLine};
use crate::rules::Rules;
use crate::state::Move;

const SCENARIO_SEED: u64 = 1;

pub fn start_as_typed(table: &mut Table, client: &mut Client, arguments: &str) -> Result<Reply> {
    let play = Play::read(arguments)?;
    start(table, client, &play.variant, &play.flags)
}

pub fn start(table: &mut Table, client: &mut Client, variant: &str, flags: &Flags) -> Result<Reply> {
    let seed =
        flags.seed.or(table.settings.is_scenario.then_some(SCENARIO_SEED)).unwrap_or_else(|| flags.seed_or_random());
    let mut game = Game::start(&flags.recipe(variant), &table.settings.base, seed, &table.cancel)?;
    let schema = game.engine().schema().clone();
    let bots = schema.seats.iter().zip(Bot::assign(&schema, &flags.bot)?);
    game.bots = bots.filter_map(|(seat, bot)| Some((seat.name.clone(), bot?.to_string()))).collect();
    table.take_up(game, client)?;
    let events = table.game()?.events(table.listener(client), None);
    Ok(Reply::Started { variant: table.engine()?.variant.name.clone(), events })
}

fn read_moves(table: &Table, playable: Playable, arguments: &str) -> Result<Vec<Move>> {
    let (game, engine) = (table.game()?, table.engine()?);
    match playable {
        Playable::Move(rule) => engine.reader().read_moves(rule, arguments),
        Playable::Shortcut(index) => {
            let (shortcut, dice) = (&engine.rules().shortcuts[index], game.dice(engine.state().turn().mover));
            engine.reader().read_shortcut(shortcut, &paths::typed(arguments), &table.settings.base, dice)
        }
    }
}

impl Table {
    /// Reads and judges a move without playing it.
    pub fn judge(&self, client: &Client, line: &str) -> Result<Vec<Move>> {
        self.read_legal_moves(line).map_err(|error| only_move::advise(self, client, error))
    }

    fn read_legal_moves(&self, line: &str) -> Result<Vec<Move>> {
        let engine = self.engine();
        let moves = match Request::read(line, engine.clone().ok())? {
            Request::Move(playable, arguments) => read_moves(self, playable, arguments)?,
            Request::Transcript(line) => {
                // Whether a later move is legal may depend on what the present mover does not know.
                let most = if self.has_secrets() && !self.settings.is_scenario { 1 } else { usize::MAX };
                let Transcript { moves, failure, .. } = engine?.reader().read_transcript(line, most);
                return failure.map_or(Ok(moves), Err);
            }
            _ => return Err(Error::syntax(format!("`{line}` is a command, not a move"))),
        };
        engine?.steps().insist_on_all(&moves).map(|()| moves)
    }
}

/// Whether a move is made at all may tell the mover's secrets.
fn note_trespass(table: &mut Table, client: &Client) {
    if table.objection_to_asking(client).is_some() {
        table.note("somebody tried another seat's move");
    }
}

/// A move's error as this client may be told it.
fn as_told(table: &Table, client: &Client, error: Error) -> Error {
    only_move::advise(table, client, table.discreet(client, error))
}

pub fn play(table: &mut Table, client: &mut Client, playable: Playable, arguments: &str) -> Result<Reply> {
    let (viewer, listener, before) = (table.viewer(client), table.listener(client), table.game()?.len());
    note_trespass(table, client);
    let moves = read_moves(table, playable, arguments).map_err(|error| as_told(table, client, error))?;
    table.game_mut()?.play(&moves).map_err(|error| as_told(table, client, error))?;
    table.game_mut()?.join_steps_after(before);
    client.has_played_as(viewer);
    let spelt = as_one_line(table.engine()?.rules(), playable, arguments, &table.game()?.log(viewer, Some(before)));
    Ok(played(table.game()?, &moves, spelt, listener, before))
}

/// Plays move by move, for every seat that the client may move for. What comes before a failure stays played.
pub fn play_transcript(table: &mut Table, client: &mut Client, line: &str) -> Result<Reply> {
    let before = table.game()?.len();
    let reply = play_in_turn(table, client, line);
    table.game_mut()?.join_steps_after(before);
    reply
}

fn play_in_turn(table: &mut Table, client: &mut Client, line: &str) -> Result<Reply> {
    let (listener, before) = (table.listener(client), table.game()?.len());
    let Transcript { moves, failure, .. } = table.engine()?.reader().read_transcript(line, usize::MAX);
    let stopped = |table: &Table, client: &Client, made: usize, error| match as_told(table, client, error) {
        error if made == 0 => error,
        error => error.context(format!("the record stops after {}", text::count(made, "move"))),
    };
    for (made, action) in moves.iter().enumerate() {
        let mover = table.viewer(client);
        if client.role != Role::Owner && table.engine()?.to_move() != mover {
            return Err(stopped(table, client, made, Error::refused("it is another seat's move")));
        }
        note_trespass(table, client);
        table.game_mut()?.play(slice::from_ref(action)).map_err(|error| stopped(table, client, made, error))?;
        client.has_played_as(mover);
    }
    if let Some(failure) = failure {
        note_trespass(table, client);
        return Err(stopped(table, client, moves.len(), failure));
    }
    if moves.is_empty() {
        return Ok(Reply::Done);
    }
    let log = table.game()?.log(listener, Some(before));
    let spelt = text::join(log.iter().filter_map(|line| line.text.as_deref()), ", ");
    Ok(played(table.game()?, &moves, Some(spelt).filter(|spelt| !spelt.is_empty()), listener, before))
}

/// The reply to some moves that were made after the game's first `before` steps.
fn played(game: &Game, moves: &[Move], spelt: Option<String>, listener: Listener, before: usize) -> Reply {
    let (rules, events) = (game.engine().rules(), game.events(listener, Some(before)));
    let has_missed_some = |seat| {
        let theirs = game.events(Some(seat), Some(before));
        events.iter().any(|event| !theirs.contains(event))
    };
    Reply::Played(Played {
        spelt,
        is_secret: moves.iter().any(|action| rules.rule(action).has_secret()) || rules.may_hide_any_move(),
        has_private_events: game.engine().schema().all_seats().iter().any(has_missed_some),
        events,
    })
}

/// The line that was played, in its canonical spelling, if the log shows any of it.
fn as_one_line(rules: &Rules, playable: Playable, arguments: &str, log: &[LogLine]) -> Option<String> {
    let mut played = log.iter().filter_map(|line| line.text.as_deref());
    let mut line = played.next()?.to_owned();
    if let Playable::Shortcut(index) = playable {
        return Some(format!("{} {arguments}", rules.shortcuts[index].name).trim_end().into());
    }
    // A move that repeats has its name only once.
    for repeat in played {
        line = format!("{line} {}", repeat.split_once(' ').map_or("", |(_, arguments)| arguments));
    }
    Some(line)
}

pub fn concede(table: &mut Table, client: &mut Client, command: &'static str) -> Result<Reply> {
    let (viewer, listener, before) = (table.viewer(client), table.listener(client), table.game()?.len());
    table.game_mut()?.command(command, "")?;
    client.has_played_as(viewer);
    Ok(Reply::Conceded { command, events: table.game()?.events(listener, Some(before)) })
}

/// `level` is a number of simulations, a bot's name, or nothing.
pub fn hint(table: &Table, client: &Client, level: &str) -> Result<Hint> {
    let (game, engine) = (table.game()?, table.engine()?);
    let bot = match level.parse::<Bot>() {
        _ if level.is_empty() => Bot::Search(None),
        Ok(bot) if bot != Bot::Random => bot,
        _ => format!("search:{level}").parse()?,
    };
    let mover = engine.to_move().ok_or_else(|| Error::refused("the game is over"))?;
    if !table.shows_moves_to(client) {
        return Err(table.discreet(client, Error::refused("a hint is for the seat to move; see `as`")));
    }
    let choice = bot.consider(engine, game.dice(mover), &table.on_learning)?;
    let choice = choice.ok_or_else(|| Error::refused("there is no legal move"))?;
    let spell = |rated: Rated| RatedMove {
        spelt: engine.reader().spell(&rated.action),
        rating: rated.out_of_a_hundred(),
        is_sure: rated.is_proven,
    };
    Ok(Hint { best: spell(choice.best), next_best: choice.next_best.map(spell) })
}

pub fn go(table: &Table) -> Result<Reply> {
    table.game()?;
    table.bot_to_move().map(|_| Reply::BotsMayGo).ok_or_else(|| Error::refused("no bot is to move"))
}
