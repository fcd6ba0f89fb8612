//! Moving through a game's history.

use super::{Client, CommandName, Reply, Table};
use crate::base::{Error, Result};
use crate::state::Seat;

fn how_many(arguments: &str, command: CommandName) -> Result<usize> {
    if arguments.is_empty() {
        Ok(1)
    } else {
        arguments.parse().ok().filter(|&count| count > 0).ok_or_else(|| command.misused())
    }
}

/// Whether a step by this seat is a bot's, in a game that people play too. Those go with the person's move before them.
fn is_bots_reply(table: &Table, seat: Option<Seat>) -> bool {
    seat.is_some_and(|seat| !table.is_person(seat)) && table.has_people()
}

pub fn undo(table: &mut Table, arguments: &str) -> Result<Reply> {
    let count = how_many(arguments, CommandName::Undo)?;
    let earliest =
        table.game()?.movers().enumerate().rev().filter(|(_, seat)| !is_bots_reply(table, *seat)).nth(count - 1);
    match earliest {
        Some((steps_before, _)) => table.game_mut()?.rewind_to(steps_before),
        None if count == 1 => return Err(Error::refused("there is nothing to undo")),
        None => return Err(Error::refused(format!("there are not {count} moves to undo"))),
    }
    table.note("moves were undone");
    Ok(Reply::Travelled)
}

pub fn redo(table: &mut Table, arguments: &str) -> Result<Reply> {
    let (count, before) = (how_many(arguments, CommandName::Redo)?, table.game()?.len());
    if let Err(error) = (0..count).try_for_each(|_| redo_one(table)) {
        table.game_mut()?.rewind_to(before);
        return Err(error);
    }
    Ok(Reply::Travelled)
}

fn redo_one(table: &mut Table) -> Result<()> {
    table.game_mut()?.redo()?;
    while table.game()?.can_redo() && is_bots_reply(table, table.engine()?.to_move()) {
        table.game_mut()?.redo()?;
    }
    Ok(())
}

pub fn branches(table: &Table, client: &Client) -> Result<Reply> {
    let mut branches = table.game()?.branches();
    let shows_moves = table.viewer(client).is_none() || !table.has_secrets();
    if !shows_moves {
        for branch in &mut branches {
            (branch.steps, branch.shared) = (Vec::new(), 0);
        }
    }
    Ok(Reply::Branches { branches, shows_moves })
}

pub fn goto(table: &mut Table, id: &str) -> Result<Reply> {
    table.game_mut()?.goto(id.parse().map_err(|_| CommandName::Goto.misused())?)?;
    table.note("play went to another branch");
    Ok(Reply::Travelled)
}
