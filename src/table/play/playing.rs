//! Starting games, and making moves.

use super::only_move;
use crate::base::{Error, Result, chance, text};
use crate::bots::Bot;
use crate::engine::{Engine, LayoutAccess, Playable};
use crate::record::{Game, Listener};
use crate::rules::Rules;
use crate::state::{Move, Seat};
use crate::table::flags::Play;
use crate::table::reply::Played;
use crate::table::{Client, Flags, Presence, Reply, Role, Table, permits};

const SCENARIO_SEED: u64 = 1;

pub fn start_as_typed(table: &mut Table, client: &mut Client, arguments: &str) -> Result<Reply> {
    let play = Play::read(arguments)?;
    start(table, client, &play.variant, &play.flags)
}

pub fn start(table: &mut Table, client: &mut Client, variant: &str, flags: &Flags) -> Result<Reply> {
    // A guest could try every short seed, and so learn every shuffle.
    let is_seed_random = flags.seed.is_none() && client.answers_to_others();
    let seed = match flags.seed {
        None if is_seed_random => u64::from_le_bytes(chance::unguessable()?),
        None if client.presence == Presence::Scenario => SCENARIO_SEED,
        _ => flags.seed_or_random(),
    };
    let mut game = Game::start(&flags.recipe(variant), &table.base, seed, &table.cancel)?;
    game.is_seed_random = is_seed_random;
    let schema = game.engine().schema().clone();
    let bots = schema.seats.iter().zip(Bot::assign(&schema, &flags.bot)?);
    game.bots = bots.filter_map(|(seat, bot)| Some((seat.name.clone(), bot?.to_string()))).collect();
    table.take_up(game, client)?;
    if let Some(store) = &mut table.keeping.store {
        store.turn_to_new_game();
    }
    let events = table.game()?.events(table.listener(client), None);
    Ok(Reply::Started { variant: table.engine()?.variant.name.clone(), events })
}

pub(super) fn read_moves(table: &Table, client: &Client, playable: Playable, arguments: &str) -> Result<Vec<Move>> {
    let game = table.game()?;
    let engine = table.engine()?;
    match playable {
        Playable::Move(rule) => engine.reader().read_moves(rule, arguments),
        Playable::Shortcut(index) => {
            let shortcut = &engine.rules().shortcuts[index];
            let dice = game.dice(engine.state().turn().mover);
            let base = &table.base;
            let access =
                if client.role == Role::Owner { LayoutAccess::Any(base) } else { LayoutAccess::OnlyExample(base) };
            engine.reader().read_shortcut(shortcut, arguments, access, dice)
        }
    }
}

/// How many of a line's moves stand or fall together. In company, those up to a die or a secret stay played even if a
/// later one is refused, since the refusal would show what they have brought.
pub(super) fn judged_together(engine: &Engine, client: &Client, moves: &[Move]) -> usize {
    if client.answers_to_others() { engine.steps().foreseeable(moves) } else { moves.len() }
}

/// Whether a move is made at all may tell the mover's secrets.
pub(super) fn note_trespass(table: &mut Table, client: &Client) {
    if table.objection_to_asking(client).is_some() {
        table.note_deed(client, "tried another seat's move");
    }
}

/// Everybody is told if the host has acted for a seat that is somebody else's.
pub(super) fn note_standing_in(table: &mut Table, client: &Client, seat: Option<Seat>) {
    let is_hosts_doing = client.answers_to_others() && client.role == Role::Owner && seat != client.own_seat;
    if let Some((seat, engine)) = seat.filter(|_| is_hosts_doing).zip(table.engine().ok()) {
        table.note_deed(client, &format!("acted for {}", engine.schema().seat(seat).title));
    }
}

/// A move's error as this client may be told it.
fn as_told(table: &Table, client: &Client, error: Error) -> Error {
    only_move::advise(table, client, table.discreet(client, error))
}

/// The same for a line or a record, of which so many moves stay played.
pub(super) fn stopped(table: &Table, client: &Client, what: &str, made: usize, error: Error) -> Error {
    match as_told(table, client, error) {
        error if made == 0 => error,
        error => error.context(format!("the {what} stops after {}", text::count(made, "move"))),
    }
}

pub fn play(table: &mut Table, client: &mut Client, playable: Playable, arguments: &str) -> Result<Reply> {
    let viewer = table.viewer(client);
    let player = table.player_of(client);
    let listener = table.listener(client);
    let before = table.game()?.len();
    let mover = table.engine()?.to_move();
    permits::check_turn(table, client)?;
    note_trespass(table, client);
    let moves = read_moves(table, client, playable, arguments).map_err(|error| as_told(table, client, error))?;
    let mut made = 0;
    while made < moves.len() {
        let together = &moves[made..][..judged_together(table.engine()?, client, &moves[made..])];
        table.game_mut()?.play(together).map_err(|error| stopped(table, client, "line", made, error))?;
        if made == 0 {
            note_standing_in(table, client, mover);
        }
        made += together.len();
    }
    table.game_mut()?.join_steps_after(before);
    client.has_played_as(player);
    let game = table.game()?;
    let made = game.log(viewer, Some(before)).into_iter().filter_map(|line| line.text);
    let spellings: Vec<String> =
        made.chain(game.preparation().and_then(|preparation| preparation.last.clone())).collect();
    Ok(played(game, &moves, as_one_line(game.engine().rules(), playable, arguments, &spellings), listener, before))
}

/// The reply to some moves that were made after the game's first `before` steps.
pub(super) fn played(game: &Game, moves: &[Move], spelt: Option<String>, listener: Listener, before: usize) -> Reply {
    let rules = game.engine().rules();
    let events = game.events(listener, Some(before));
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

/// What has come of a client's last move, and of those after it, if preparations have been recorded since so many
/// steps.
pub fn events_of_recording(table: &Table, client: &Client, steps: usize) -> Vec<String> {
    let viewer = table.viewer(client);
    let Ok(game) = table.game() else { return Vec::new() };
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

/// The seat that a command such as `resign` is for. With none named it is the mover or, in company, the client's own.
pub(super) fn acting_seat(table: &Table, client: &Client, command: &str, name: &str) -> Result<Option<Seat>> {
    let engine = table.engine()?;
    let seat = match table.seat_of(client) {
        _ if !name.is_empty() => Some(engine.schema().find_seat(name)?),
        Some(own) if client.keeps_to_a_seat() => Some(own),
        _ => {
            permits::check_turn(table, client)?;
            engine.to_move()
        }
    };
    if client.role != Role::Owner && seat != table.viewer(client) {
        return Err(Error::forbidden(format!("you may use `{command}` only for your own seat")));
    }
    Ok(seat)
}

/// `resign` or `offer-draw`.
pub fn concede(table: &mut Table, client: &mut Client, command: &'static str, name: &str) -> Result<Reply> {
    let seat = acting_seat(table, client, command, name)?;
    act_for(table, client, command, seat)
}

/// Makes a step of a command that a seat may give out of turn.
pub(super) fn act_for(
    table: &mut Table,
    client: &mut Client,
    command: &'static str,
    seat: Option<Seat>,
) -> Result<Reply> {
    let player = table.player_of(client);
    let listener = table.listener(client);
    let before = table.game()?.len();
    let schema = table.engine()?.schema().clone();
    let mover = table.engine()?.to_move();
    let out_of_turn = seat.filter(|_| seat != mover).map_or("", |seat| &schema.seat(seat).name);
    table.game_mut()?.command(command, out_of_turn)?;
    note_standing_in(table, client, seat);
    client.has_played_as(player);
    Ok(Reply::Conceded { command, events: table.game()?.events(listener, Some(before)) })
}

pub fn go(table: &Table) -> Result<Reply> {
    table.game()?;
    table.bot_to_move().map(|_| Reply::BotsMayGo).ok_or_else(|| Error::refused("no bot is to move"))
}
