//! Moving through a game's history.

use super::consent::{self, Consent};
use super::{Client, CommandName, Reply, Role, Table};
use crate::base::Result;
use crate::record::Branch;
use crate::state::{Seat, SeatSet};

fn how_many(arguments: &str, command: CommandName) -> Result<usize> {
    if arguments.is_empty() {
        Ok(1)
    } else {
        arguments.parse().ok().filter(|&count| count > 0).ok_or_else(|| command.misused())
    }
}

/// A person who gives no number means what they typed, such as a whole layout. Programs count moves.
fn goes_by_lines(table: &Table, arguments: &str) -> bool {
    table.settings.is_terminal && arguments.is_empty()
}

/// Whether a step by this seat is a bot's, in a game that people play too. Those go with the person's move before them.
fn is_bots_reply(table: &Table, seat: Option<Seat>) -> bool {
    seat.is_some_and(|seat| !table.is_person(seat)) && table.people() > 0
}

/// Moves through the history, and says which changes of rules that has taken back or made again.
fn travel(table: &mut Table, go: impl FnOnce(&mut Table) -> Result<()>) -> Result<Reply> {
    let before = table.game()?.rule_changes();
    go(table)?;
    table.undo_request = None;
    let after = table.game()?.rule_changes();
    let shared = before.iter().zip(&after).take_while(|(before, after)| before == after).count();
    let titles = |changes: &[(usize, String)]| changes[shared..].iter().map(|(_, title)| title.clone()).collect();
    Ok(Reply::Travelled { rule_changes_undone: titles(&before), rule_changes_redone: titles(&after) })
}

/// At a hosted table, moves that are still in a draft are a seat's own affair. For any other, a guest must ask.
pub fn undo(table: &mut Table, client: &Client, arguments: &str) -> Result<Reply> {
    let count = how_many(arguments, CommandName::Undo)?;
    let Some(seat) = table.seat_of(client).filter(|_| table.settings.is_hosted || client.role != Role::Owner) else {
        return undo_at_once(table, count, arguments);
    };
    if table.game_mut()?.undo_in_draft(seat, count) {
        if client.role == Role::Owner && client.own_seat != Some(seat) {
            table.note("moves were undone");
        }
        return travel(table, |_| Ok(()));
    }
    let askers = consent::askers(table);
    let is_granting = !askers.is_empty() && !askers.contains(seat) && client.own_seat == Some(seat);
    if client.role == Role::Owner && !is_granting {
        return undo_at_once(table, count, arguments);
    }
    match consent::ask(table, seat, Some(count).filter(|_| !arguments.is_empty()))? {
        Consent::Awaited(summary) => Ok(Reply::Said(summary)),
        Consent::Given { steps_left } => travel(table, |table| table.game_mut().map(|game| game.rewind_to(steps_left))),
    }
}

fn undo_at_once(table: &mut Table, count: usize, arguments: &str) -> Result<Reply> {
    let earliest =
        table.game()?.movers().enumerate().rev().filter(|(_, seat)| !is_bots_reply(table, *seat)).nth(count - 1);
    let Some((steps_before, _)) = earliest else {
        // Secret moves count too, so even this tells something.
        table.note_deed("tried to undo moves");
        return Err(consent::nothing_to_undo(count));
    };
    let goes_by_lines = goes_by_lines(table, arguments);
    let reply = travel(table, |table| {
        let game = table.game_mut()?;
        game.rewind_to(steps_before);
        while goes_by_lines && game.is_within_line() {
            game.rewind_to(game.len() - 1);
        }
        Ok(())
    })?;
    table.note("moves were undone");
    Ok(reply)
}

pub fn redo(table: &mut Table, client: &Client, arguments: &str) -> Result<Reply> {
    let (count, before, audience) =
        (how_many(arguments, CommandName::Redo)?, table.game()?.len(), table.audience(client));
    let goes_by_lines = goes_by_lines(table, arguments);
    let redone = travel(table, |table| {
        (0..count).try_for_each(|_| redo_one(table, audience))?;
        while goes_by_lines && table.game()?.is_within_line() {
            redo_one(table, audience)?;
        }
        Ok(())
    });
    if redone.is_err() {
        table.game_mut()?.rewind_to(before);
    } else if table.settings.is_hosted {
        table.note("moves were made again");
    }
    redone
}

fn redo_one(table: &mut Table, audience: SeatSet) -> Result<()> {
    table.game_mut()?.redo(audience)?;
    while table.game()?.can_redo() && is_bots_reply(table, table.engine()?.to_move()) {
        table.game_mut()?.redo(audience)?;
    }
    Ok(())
}

pub fn branches(table: &Table, client: &Client) -> Result<Reply> {
    let mut branches = table.game()?.branches();
    let shows_moves = table.viewer(client).is_none() || !table.has_secrets();
    if !shows_moves {
        branches = branches.into_iter().map(Branch::without_steps).collect();
    }
    Ok(Reply::Branches { branches, shows_moves })
}

pub fn goto(table: &mut Table, client: &Client, id: &str) -> Result<Reply> {
    let (branch, audience) = (id.parse().map_err(|_| CommandName::Goto.misused())?, table.audience(client));
    let reply = travel(table, |table| table.game_mut()?.goto(branch, audience))?;
    table.note("play went to another branch");
    Ok(reply)
}
