//! Commands that show the game and change nothing in it.

use crate::base::{Error, Result, text};
use crate::board::Direction;
use crate::engine::{StatusLine, edits};
use crate::record::chronicle::LogItem;
use crate::rules::notation;
use crate::state::{Move, Seat};
use crate::table::authoring::troubles;
use crate::table::reply::{Aim, Preview};
use crate::table::{Client, CommandName, Eyes, Presence, Reply, Role, Table};

/// In the order of [`Direction::ALL`].
const SCREEN_DIRECTIONS: [&str; 8] = ["up", "", "right", "", "down", "", "left", ""];

fn board(table: &Table, client: &Client, aim: Aim) -> Result<Reply> {
    let seed = table.viewer(client).is_none().then_some(table.game()?.seed);
    let mut picture = Box::new(table.picture(client)?);
    if client.role == Role::Owner {
        let errors = troubles::standing(table, client);
        picture.status.extend(
            errors.map(|error| StatusLine::Plain(format!("error: {}", error.to_string().lines().next().unwrap_or("")))),
        );
    }
    Ok(Reply::Board { picture, aim, seed })
}

pub fn show(table: &Table, client: &Client, cell: &str) -> Result<Reply> {
    let aim = if cell.is_empty() { Aim::AsBefore } else { Aim::At(edits::cell(table.engine()?.schema(), cell)?) };
    board(table, client, aim)
}

pub fn pan(table: &Table, client: &Client, arguments: &str) -> Result<Reply> {
    let words = notation::typed(&arguments.to_lowercase());
    let misused = || CommandName::Pan.misused();
    let first = words.first().ok_or_else(misused)?;
    let spellings = [Direction::NAMES, Direction::LONG_NAMES, SCREEN_DIRECTIONS];
    match spellings.iter().find_map(|names| names.iter().position(|name| name == first)) {
        Some(way) => {
            let cells = words.get(1).map(|number| number.parse::<u16>().map_err(|_| misused())).transpose()?;
            board(table, client, Aim::Pan(Direction::ALL[way], cells.map(i32::from)))
        }
        None if table.engine()?.schema().grid.parse_spot(first).is_some() => show(table, client, arguments),
        None => Err(Error::syntax(text::unknown("direction", first, Direction::NAMES))),
    }
}

/// None unless the viewer is the seat to move or the referee.
pub fn visible_moves(table: &Table, client: &Client) -> Result<Vec<Move>> {
    if table.shows_moves_to(client) { table.engine()?.moves().legal() } else { Ok(Vec::new()) }
}

/// The legal moves that a line stands for, if the client may ask about them.
fn asked_moves(table: &Table, client: &Client, line: &str) -> Result<Vec<Move>> {
    table.objection_to_asking(client).map_or_else(|| table.judge(client, line), Err)
}

pub fn why(table: &Table, client: &Client, line: &str) -> Result<Reply> {
    let engine = table.engine()?;
    if line.is_empty() {
        return Err(CommandName::Why.misused());
    }
    let verdict = match asked_moves(table, client, line) {
        Ok(moves) => Ok(text::join(moves.iter().map(|action| engine.reader().spell(action)), ", ")),
        Err(error) if error.is_refusal() => Err(error.message().to_owned()),
        Err(error) => return Err(error),
    };
    Ok(Reply::Why(verdict))
}

pub fn preview(table: &Table, client: &Client, line: &str) -> Result<Reply> {
    let engine = table.engine()?;
    if line.is_empty() {
        return Err(CommandName::Preview.misused());
    }
    let moves = asked_moves(table, client, line)?;
    let spelt = match &moves[..] {
        [only] => engine.reader().spell(only),
        [earlier @ .., _] if earlier.iter().any(|action| !engine.rules().rule(action).free) => {
            return Err(Error::refused("a preview is of one turn's moves"));
        }
        _ => line.into(),
    };
    let before = table.still_picture(client)?;
    let (after, is_whole) = engine.foreseeing(&moves, |is_whole| Ok((table.still_picture(client)?, is_whole)))?;
    let mut picture = Box::new(after.into_preview(&before, &spelt, is_whole));
    for action in &moves {
        picture.mark_at_risk(engine.remarks().area(table.viewer(client), action)?.unwrap_or_default());
    }
    Ok(Reply::Preview(Preview { picture, spelt, is_whole }))
}

pub fn log(table: &Table, client: &Client, extent: &str) -> Result<Reply> {
    let game = table.game()?;
    let reader = table.listener(client);
    let listener = match &*text::fold(extent) {
        "" => reader,
        "all" if game.engine().is_over() || !table.has_secrets() => None.into(),
        "all" => return Err(Error::refused("the secret moves are shown only when the game is over")),
        _ => return Err(CommandName::Log.misused()),
    };
    let steps = |first, end| game.log_between(listener, first, end).into_iter().map(LogItem::Step);
    // A program that has a table to itself takes each entry for a move.
    let notes = game.notes.iter().filter(|_| client.presence != Presence::Program);
    let mut items = Vec::new();
    let mut shown = 0;
    for note in notes.filter(|note| note.is_for(reader, game.engine().schema())) {
        items.extend(steps(shown, note.after + 1));
        items.push(LogItem::Note(note.text.clone()));
        shown = shown.max(note.after + 1);
    }
    items.extend(steps(shown, game.len() + 1));
    Ok(Reply::Log { schema: game.engine().schema().clone(), items })
}

pub fn look_as(table: &mut Table, client: &mut Client, who: &str) -> Result<Reply> {
    let schema = table.engine()?.schema().clone();
    let before = table.viewer(client);
    client.eyes = match &*text::fold(who) {
        "" => return Err(CommandName::As.misused()),
        "referee" => Eyes::Fixed(None),
        "mover" => Eyes::Mover,
        "watcher" if schema.find_seat(who).is_err() => Eyes::Fixed(Some(Seat::WATCHER)),
        _ => {
            let names = schema.seats.iter().map(|seat| &*seat.name).chain(["referee", "mover"]);
            Eyes::Fixed(Some(schema.find_seat(who).map_err(|_| Error::syntax(text::unknown("seat", who, names)))?))
        }
    };
    let viewer = table.viewer(client);
    let name = schema.viewer_name(viewer);
    let is_harmless = viewer == before || viewer.is_some_and(|seat| seat == Seat::WATCHER || viewer == client.own_seat);
    match client.eyes {
        Eyes::Mover if client.answers_to_others() => table.note_deed(client, "looks as whoever is to move"),
        Eyes::Fixed(_) if !is_harmless => table.note_deed(client, &format!("looked as {name}")),
        _ => {}
    }
    Ok(Reply::Viewer(name.into()))
}
