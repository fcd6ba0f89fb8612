//! Starting games, and making moves.

use std::slice;

use super::flags::Play;
use super::reply::Played;
use super::thinking::{self, Hint, Task};
use super::{Client, Flags, Reply, Request, Role, Table, only_move, permits};
use crate::base::{Error, Result, chance, text};
use crate::bots::Bot;
use crate::engine::{Files, Playable, Transcript};
use crate::record::{Game, Listener};
use crate::rules::Rules;
use crate::state::{Generator, Move, Seat};

const SCENARIO_SEED: u64 = 1;
/// The most simulations that a guest may ask of a hint, since other guests wait for theirs meanwhile.
const MOST_FOR_A_GUEST: u32 = 10_000;

pub fn start_as_typed(table: &mut Table, client: &mut Client, arguments: &str) -> Result<Reply> {
    let play = Play::read(arguments)?;
    start(table, client, &play.variant, &play.flags)
}

pub fn start(table: &mut Table, client: &mut Client, variant: &str, flags: &Flags) -> Result<Reply> {
    let seed = match flags.seed {
        None if table.settings.is_scenario => SCENARIO_SEED,
        // A guest could try every short seed, and so learn every shuffle.
        None if table.settings.is_hosted => u64::from_le_bytes(chance::unguessable()?),
        _ => flags.seed_or_random(),
    };
    let mut game = Game::start(&flags.recipe(variant), &table.settings.base, seed, &table.cancel)?;
    let schema = game.engine().schema().clone();
    let bots = schema.seats.iter().zip(Bot::assign(&schema, &flags.bot)?);
    game.bots = bots.filter_map(|(seat, bot)| Some((seat.name.clone(), bot?.to_string()))).collect();
    table.take_up(game, client)?;
    let events = table.game()?.events(table.listener(client), None);
    Ok(Reply::Started { variant: table.engine()?.variant.name.clone(), events })
}

fn read_moves(table: &Table, client: &Client, playable: Playable, arguments: &str) -> Result<Vec<Move>> {
    let (game, engine) = (table.game()?, table.engine()?);
    match playable {
        Playable::Move(rule) => engine.reader().read_moves(rule, arguments),
        Playable::Shortcut(index) => {
            let (shortcut, dice) = (&engine.rules().shortcuts[index], game.dice(engine.state().turn().mover));
            let base = &table.settings.base;
            let files = if client.role == Role::Owner { Files::Any(base) } else { Files::OnlyExample(base) };
            engine.reader().read_shortcut(shortcut, arguments, files, dice)
        }
    }
}

impl Table {
    /// Reads and judges a move without playing it.
    pub fn judge(&self, client: &Client, line: &str) -> Result<Vec<Move>> {
        self.read_legal_moves(client, line).map_err(|error| only_move::advise(self, client, error))
    }

    fn read_legal_moves(&self, client: &Client, line: &str) -> Result<Vec<Move>> {
        let engine = self.engine();
        let moves = match Request::read(line, engine.clone().ok())? {
            Request::Move(playable, arguments) => read_moves(self, client, playable, arguments)?,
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
        table.note_deed("tried another seat's move");
    }
}

/// Everybody is told if the host has acted for a seat that is somebody else's.
fn note_standing_in(table: &mut Table, client: &Client, seat: Option<Seat>) {
    let is_hosts_doing = table.settings.is_hosted && client.role == Role::Owner && seat != client.own_seat;
    if let Some((seat, engine)) = seat.filter(|_| is_hosts_doing).zip(table.engine().ok()) {
        table.note_deed(&format!("acted for {}", engine.schema().seat(seat).title));
    }
}

/// A move's error as this client may be told it.
fn as_told(table: &Table, client: &Client, error: Error) -> Error {
    only_move::advise(table, client, table.discreet(client, error))
}

pub fn play(table: &mut Table, client: &mut Client, playable: Playable, arguments: &str) -> Result<Reply> {
    let (viewer, listener, before) = (table.viewer(client), table.listener(client), table.game()?.len());
    let mover = table.engine()?.to_move();
    permits::check_turn(table, client)?;
    note_trespass(table, client);
    let moves = read_moves(table, client, playable, arguments).map_err(|error| as_told(table, client, error))?;
    table.game_mut()?.play(&moves).map_err(|error| as_told(table, client, error))?;
    table.game_mut()?.join_steps_after(before);
    note_standing_in(table, client, mover);
    client.has_played_as(viewer);
    let game = table.game()?;
    let made = game.log(viewer, Some(before)).into_iter().filter_map(|line| line.text);
    let spellings: Vec<String> = made.chain(game.draft().and_then(|draft| draft.last.clone())).collect();
    Ok(played(game, &moves, as_one_line(game.engine().rules(), playable, arguments, &spellings), listener, before))
}

/// Plays move by move, for every seat that the client may move for. What comes before a failure stays played.
pub fn play_transcript(table: &mut Table, client: &mut Client, line: &str) -> Result<Reply> {
    let before = table.game()?.len();
    permits::check_turn(table, client)?;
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
        let (viewer, mover) = (table.viewer(client), table.engine()?.to_move());
        permits::check_turn(table, client).map_err(|error| stopped(table, client, made, error))?;
        note_trespass(table, client);
        table.game_mut()?.play(slice::from_ref(action)).map_err(|error| stopped(table, client, made, error))?;
        note_standing_in(table, client, mover);
        client.has_played_as(viewer);
    }
    if let Some(failure) = failure {
        let failure = permits::check_turn(table, client).err().unwrap_or(failure);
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

/// What has come of a client's last move, and of those after it, if drafts have been recorded since so many steps.
pub fn events_of_recording(table: &Table, client: &Client, steps: usize) -> Vec<String> {
    let (viewer, Ok(game)) = (table.viewer(client), table.game()) else { return Vec::new() };
    let lines = game.log(table.listener(client), Some(steps));
    let own = lines.iter().rposition(|line| line.seat == viewer).unwrap_or(lines.len());
    lines.into_iter().skip(own).flat_map(|line| line.events).collect()
}

/// The line that was played, in its canonical spelling, if the log shows any of it.
fn as_one_line(rules: &Rules, playable: Playable, arguments: &str, spellings: &[String]) -> Option<String> {
    let mut played = spellings.iter();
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

/// `resign` or `offer-draw`. With no seat named it is for the mover or, at a hosted table, for the client's own seat.
pub fn concede(table: &mut Table, client: &mut Client, command: &'static str, name: &str) -> Result<Reply> {
    let (viewer, listener, before) = (table.viewer(client), table.listener(client), table.game()?.len());
    let (schema, mover) = (table.engine()?.schema().clone(), table.engine()?.to_move());
    let seat = match table.seat_of(client) {
        _ if !name.is_empty() => Some(schema.find_seat(name)?),
        Some(own) if table.settings.is_hosted || client.role != Role::Owner => Some(own),
        _ => permits::check_turn(table, client).map(|()| mover)?,
    };
    if client.role != Role::Owner && seat != viewer {
        return Err(Error::forbidden(format!("you may use `{command}` only for your own seat")));
    }
    let out_of_turn = seat.filter(|_| seat != mover).map_or("", |seat| &schema.seat(seat).name);
    table.game_mut()?.command(command, out_of_turn)?;
    note_standing_in(table, client, seat);
    client.has_played_as(viewer);
    Ok(Reply::Conceded { command, events: table.game()?.events(listener, Some(before)) })
}

/// The bot that a hint is asked of, and its dice. `level` is a number of simulations, a bot's name, or nothing.
fn adviser(table: &Table, client: &Client, level: &str) -> Result<(Bot, Generator)> {
    let bot = match level.parse::<Bot>() {
        _ if level.is_empty() => Bot::Search(None),
        Ok(bot) if bot != Bot::Random => bot,
        _ => format!("search:{level}").parse()?,
    };
    if client.role != Role::Owner && matches!(bot, Bot::Search(Some(simulations)) if simulations > MOST_FOR_A_GUEST) {
        return Err(Error::limit(format!("a guest's hint has at most {MOST_FOR_A_GUEST} simulations")));
    }
    let mover = table.engine()?.to_move().ok_or_else(|| Error::refused("the game is over"))?;
    if !table.shows_moves_to(client) {
        let advice = if client.role == Role::Owner { "; see `as`" } else { "" };
        return Err(table.discreet(client, Error::refused(format!("a hint is for the seat to move{advice}"))));
    }
    Ok((bot, table.game()?.dice(mover)))
}

pub fn hint(table: &Table, client: &Client, level: &str) -> Result<Hint> {
    let (bot, dice) = adviser(table, client, level)?;
    thinking::advise(table.engine()?, bot, dice, &table.on_learning)
}

pub fn hint_task(table: &mut Table, client: &Client, level: &str) -> Result<Reply> {
    let (bot, dice) = adviser(table, client, level)?;
    if !table.allows_hints {
        table.note_deed("asked for a hint");
    }
    Ok(Reply::HintTask(Box::new(Task::new(table.engine()?, bot, dice))))
}

pub fn go(table: &Table) -> Result<Reply> {
    table.game()?;
    table.bot_to_move().map(|_| Reply::BotsMayGo).ok_or_else(|| Error::refused("no bot is to move"))
}
