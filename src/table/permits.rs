//! Who may do what, and when.

use super::commands::Command;
use super::{COMMANDS, Client, CommandName, Request, Role, Table};
use crate::base::{Error, Result};
use crate::state::Seat;

/// The commands that somebody is told of.
pub fn commands_for(client: &Client) -> Vec<&'static Command> {
    let is_of_use = |command: &&Command| match command.name {
        name if name.is_for_hosting() => client.has_guests(),
        name => client.has_company() || !name.needs_company(),
    };
    COMMANDS.iter().filter(|command| command.role <= client.role).filter(is_of_use).collect()
}

/// Refuses what somebody may not do, however the game stands.
pub fn check_role(table: &Table, client: &Client, request: &Request) -> Result<()> {
    let name = match request {
        Request::Move(..) | Request::Transcript(_) => None,
        Request::Command(name, _) => Some(*name),
        Request::Start { .. } => Some(CommandName::Play),
        Request::Open { .. } => Some(CommandName::Load),
    };
    let needed = name.map_or(Role::Player, |name| name.command().role);
    let objection = match (client.role, needed) {
        (Role::Owner, _) | (_, Role::Watcher) => return Ok(()),
        (_, Role::Owner) => "only the host may do that",
        (Role::Watcher, _) => "only a player may do that",
        _ if name == Some(CommandName::Hint) && !table.allows_hints => "the host has not allowed hints",
        _ => return Ok(()),
    };
    Err(Error::forbidden(objection))
}

/// Whether somebody may make the next move. Whoever has a table to themselves may move for any seat.
pub fn check_turn(table: &Table, client: &Client) -> Result<()> {
    let is_free = client.role == Role::Owner && (!client.keeps_to_a_seat() || table.viewer(client).is_none());
    match table.game().ok().and_then(|game| game.engine().to_move()) {
        Some(mover) if !is_free && Some(mover) != table.viewer(client) => Err(not_their_move(table, client, mover)),
        _ => Ok(()),
    }
}

fn not_their_move(table: &Table, client: &Client, mover: Seat) -> Error {
    let error = Error::refused("it is another seat's move");
    match table.engine() {
        Ok(engine) if client.role == Role::Owner => {
            let name = &engine.schema().seat(mover).name;
            error.with_clause(format!("`as {name}` lets you make it, and everybody is told so"))
        }
        _ => error,
    }
}
