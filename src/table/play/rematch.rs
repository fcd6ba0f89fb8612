//! `:again`: another game by the same rules, once every person has agreed, with each player in the next seat.

use serde::Serialize;

use crate::base::{Error, Result, chance, text};
use crate::engine::Engine;
use crate::record::Game;
use crate::state::{Schema, Seat, SeatSet, Viewer};
use crate::table::bots::waking;
use crate::table::history::again::AgainRequest;
use crate::table::{Client, Reply, Table};

/// The open request, as one viewer is told of it.
#[derive(Clone, PartialEq, Serialize)]
pub struct OpenRematch {
    /// `None` for a host who has no seat.
    by: Option<String>,
    agreed: Vec<String>,
    awaited: Vec<String>,
    pub text: String,
    #[serde(skip)]
    pub awaits_viewer: bool,
}

pub fn open_request(table: &Table, viewer: Viewer) -> Option<OpenRematch> {
    let request = table.again_request.as_ref()?;
    let schema = table.engine().ok()?.schema();
    let name = |seat| schema.seat(seat).name.clone();
    let awaited = awaited(table);
    Some(OpenRematch {
        by: request.asker.map(name),
        agreed: request.agreed.iter().map(name).collect(),
        awaited: awaited.iter().map(name).collect(),
        text: format!("{} asks for another game", title(schema, request.asker)),
        awaits_viewer: awaited.iter().any(|seat| Some(seat) == viewer),
    })
}

fn title(schema: &Schema, seat: Option<Seat>) -> &str {
    seat.map_or("the host", |seat| &schema.seat(seat).title)
}

/// Bots are not asked, and nor is somebody who has left the table.
pub(super) fn awaited(table: &Table) -> SeatSet {
    let Some((request, engine)) = table.again_request.as_ref().zip(table.engine().ok()) else { return SeatSet::NONE };
    let undecided = engine.schema().all_seats().minus(request.agreed).minus(table.departed);
    undecided.iter().filter(|&seat| table.is_person(seat)).collect()
}

/// If somebody has asked already, this agrees.
pub fn ask(table: &mut Table, client: &Client) -> Result<Reply> {
    let game = table.game()?;
    if !game.engine().is_over() {
        return Err(Error::refused("this game is not over yet"));
    }
    let fresh = AgainRequest { asker: client.own_seat, agreed: SeatSet::NONE, stamp: game.stamp() };
    table.again_request.get_or_insert(fresh);
    agree(table, client.own_seat)
}

pub(super) fn agree(table: &mut Table, seat: Option<Seat>) -> Result<Reply> {
    if let Some(request) = &mut table.again_request {
        request.agreed = request.agreed.union(SeatSet::of(seat));
    }
    let schema = table.engine()?.schema();
    Ok(match text::join(awaited(table).iter().map(|seat| &schema.seat(seat).title), " and ") {
        nobody if nobody.is_empty() => Reply::Done,
        titles => Reply::Said(format!("another game begins when {titles} `:agree`")),
    })
}

pub(super) fn decline(table: &mut Table, client: &Client, seat: Option<Seat>) -> Result<Reply> {
    table.again_request = None;
    let note = format!("another game is declined by {}", title(table.engine()?.schema(), seat));
    table.note(client, &note);
    Ok(Reply::Done)
}

/// The asker ends the request. Any other seat takes back only its own consent.
pub(super) fn withdraw(table: &mut Table, seat: Option<Seat>) -> Reply {
    match &mut table.again_request {
        Some(request) if request.asker != seat => request.agreed = request.agreed.minus(SeatSet::of(seat)),
        request => *request = None,
    }
    Reply::Done
}

/// The name of the seat in which whoever began in this one begins the next game. A name that no seat has stays.
pub fn next_seat(schema: &Schema, name: &str) -> String {
    let index = schema.seats.iter().position(|seat| seat.name == name);
    index.map_or(name, |index| &schema.seats[(index + 1) % schema.seats.len()].name).into()
}

/// Begins the next game if everybody has agreed, and says whether it has. The caller then moves the people round.
pub fn begin_if_agreed(table: &mut Table, owner: &mut Client) -> Result<bool> {
    if !awaited(table).is_empty() || table.again_request.take().is_none() {
        return Ok(false);
    }
    let game = match same_rules(table).and_then(|engine| next_game(table, engine, Seats::MovedRound)) {
        Ok(game) => game,
        Err(error) => {
            table.note(owner, "another game could not be started; the host has been told why");
            return Err(error);
        }
    };
    table.take_up(game, owner)?;
    if let Some(store) = &mut table.keeping.store {
        store.turn_to_new_game();
    }
    table.note(owner, "another game has begun, with the seats moved round");
    waking::notice(table, owner, &Reply::BotsMayGo);
    Ok(true)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Seats {
    AsBefore,
    MovedRound,
}

/// For somebody who has the table to themselves, and so asks nobody.
pub fn begin_at_once(table: &mut Table, owner: &mut Client, engine: Engine, seats: Seats) -> Result<()> {
    let game = next_game(table, engine, seats)?;
    table.take_up(game, owner)?;
    waking::notice(table, owner, &Reply::BotsMayGo);
    Ok(())
}

pub fn same_rules(table: &Table) -> Result<Engine> {
    Engine::of_edition(&table.engine()?.edition, &table.cancel)
}

fn next_game(table: &Table, engine: Engine, seats: Seats) -> Result<Game> {
    let last = table.game()?;
    let mut game = Game::of_engine(engine, u64::from_le_bytes(chance::unguessable()?))?;
    game.is_seed_random = true;
    let schema = last.engine().schema();
    let new_seat = |seat: &String| if seats == Seats::MovedRound { next_seat(schema, seat) } else { seat.clone() };
    game.bots = last.bots.iter().map(|(seat, bot)| (new_seat(seat), bot.clone())).collect();
    Ok(game)
}
