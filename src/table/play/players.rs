//! `bot` and `hints`: who plays each seat, and with what help.

use crate::base::{Result, text};
use crate::bots::Bot;
use crate::state::{Seat, SeatSet};
use crate::table::{Client, CommandName, Reply, Table};

/// With no arguments it only says who plays.
pub fn seat_bot(table: &mut Table, client: &mut Client, arguments: &str) -> Result<Reply> {
    let schema = table.engine()?.schema().clone();
    let who_plays = |table: &Table, seat: Seat| match table.bot_of(seat) {
        Some(bot) => format!("{} is played by the bot `{bot}`", schema.seat(seat).title),
        None => format!("{} is played by a person", schema.seat(seat).title),
    };
    let summary = |table: &Table, seats: SeatSet| text::join(seats.iter().map(|seat| who_plays(table, seat)), "\n");
    if arguments.is_empty() {
        return Ok(Reply::Seated { summary: summary(table, schema.all_seats()), has_changed: false });
    }
    let is_gap = |letter: char| letter.is_whitespace() || letter == '=';
    let (name, kind) = arguments.rsplit_once(is_gap).ok_or_else(|| CommandName::Bot.misused())?;
    let seats = match name.trim_matches(is_gap) {
        name if text::fold(name) == "all" => schema.all_seats(),
        name => SeatSet::of(Some(schema.find_seat(name)?)),
    };
    let bot = if text::fold(kind) == "none" { None } else { Some(kind.parse::<Bot>()?) };
    for seat in seats.iter() {
        table.seat(seat, bot)?;
        // Whoever takes a seat over is shown its secrets.
        table.note(client, &who_plays(table, seat));
    }
    client.last_player = client.last_player.filter(|&player| table.began_as_person(player) || table.people() == 0);
    Ok(Reply::Seated { summary: summary(table, seats), has_changed: true })
}

/// For a game that has just been started: gives every seat but the first to a bot.
pub fn seat_rivals(table: &mut Table, bot: Bot) -> Result<()> {
    table.engine()?.schema().all_seats().iter().skip(1).try_for_each(|seat| table.seat(seat, Some(bot)))
}

pub fn allow_hints(table: &mut Table, client: &Client, setting: &str) -> Result<Reply> {
    let (allows_hints, summary) = match &*text::fold(setting) {
        "on" => (true, "hints are allowed"),
        "off" => (false, "hints are not allowed"),
        _ => return Err(CommandName::Hints.misused()),
    };
    table.allows_hints = allows_hints;
    table.note(client, summary);
    Ok(Reply::Said(summary.into()))
}
