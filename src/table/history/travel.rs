//! Moving through a game's history.

use super::retreat::Retreat;
use crate::base::Result;
use crate::record::{Branch, Preparation, decisions};
use crate::state::{Seat, SeatSet};
use crate::table::play::consent;
use crate::table::{Client, CommandName, Presence, Reply, Role, Table};

const UNDONE: &str = "moves were undone";

fn how_many(arguments: &str, command: CommandName) -> Result<usize> {
    if arguments.is_empty() {
        Ok(1)
    } else {
        arguments.parse().ok().filter(|&count| count > 0).ok_or_else(|| command.misused())
    }
}

/// A person who gives no number means what they typed, such as a whole layout. Programs count moves.
fn goes_by_lines(client: &Client, arguments: &str) -> bool {
    client.presence == Presence::Keyboard && arguments.is_empty()
}

/// Whether this player's step is a bot's, in a game that people play too. Those go with the person's move before them.
fn is_bots_reply(table: &Table, player: Option<Seat>) -> bool {
    player.is_some_and(|player| !table.began_as_person(player)) && table.people() > 0
}

/// Moves through the record, and says which changes of rules that has taken back or made again.
fn travel(table: &mut Table, client: &Client, go: impl FnOnce(&mut Table) -> Result<()>) -> Result<Reply> {
    let before = table.game()?.rule_changes();
    go(table)?;
    consent::let_lapse(table, client);
    Ok(Reply::travelled(&before, &table.game()?.rule_changes()))
}

/// For somebody in company it is about their preparation, or answers a request, or makes one. The owner's is otherwise
/// about the last moves, whoever has made them.
pub fn undo(table: &mut Table, client: &Client, arguments: &str) -> Result<Reply> {
    let count = how_many(arguments, CommandName::Undo)?;
    let Some(seat) = table.seat_of(client).filter(|_| client.keeps_to_a_seat()) else {
        return undo_last(table, client, count, arguments);
    };
    let is_side_by_side = !table.game()?.independent_movers().is_empty();
    if is_side_by_side && table.game()?.preparation_of(seat).map_or(0, Preparation::decisions) < count {
        table.game_mut()?.reclaim_preparation(seat);
    }
    if let Some(preparation) = table.game()?.preparation_of(seat).filter(|preparation| preparation.has_moves()).cloned()
    {
        return undo_in_preparation(table, client, seat, preparation, count);
    }
    let is_answer = table.undo_request.as_ref().is_some_and(|request| {
        let is_asked = client.own_seat == Some(seat) && consent::awaited(table, request).contains(seat);
        is_asked && !is_side_by_side && (arguments.is_empty() || count == request.count)
    });
    if is_answer {
        return consent::agree(table, client, seat);
    }
    let own = decisions::steps_before_own(table.game()?, table.seating().player_in(seat), count);
    match (client.role, own) {
        (Role::Owner, Ok(steps_left)) if is_side_by_side => {
            retreat_as_owner(table, client, count, Retreat::Own { seat, steps_left }, UNDONE)
        }
        (_, Err(error)) if is_side_by_side && table.undo_request.is_some() => {
            Err(error.with_clause("`agree` answers the request"))
        }
        (Role::Owner, _) => undo_last(table, client, count, arguments),
        (_, own) => consent::ask(table, client, count, Retreat::Own { seat, steps_left: own? }),
    }
}

/// The owner asks nobody, unless what would be taken back has shown something.
fn retreat_as_owner(table: &mut Table, client: &Client, count: usize, retreat: Retreat, note: &str) -> Result<Reply> {
    if client.answers_to_others() && retreat.is_telling(table.game_mut()?) {
        return consent::ask(table, client, count, retreat);
    }
    let audience = table.audience(client);
    let reply = travel(table, client, |table| retreat.make(table.game_mut()?, audience))?;
    table.note(client, note);
    Ok(reply)
}

/// Moves that are still in a preparation are a seat's own affair, unless one of them has shown it something.
fn undo_in_preparation(
    table: &mut Table,
    client: &Client,
    seat: Seat,
    preparation: Preparation,
    decisions: usize,
) -> Result<Reply> {
    let retreat = Retreat::InPreparation { seat, preparation, decisions };
    if retreat.is_telling(table.game_mut()?) {
        return consent::ask(table, client, decisions, retreat);
    }
    retreat.make(table.game_mut()?, SeatSet::ALL)?;
    if client.own_seat != Some(seat) {
        table.note(client, UNDONE);
    }
    Ok(Reply::travelled(&[], &[]))
}

fn undo_last(table: &mut Table, client: &Client, count: usize, arguments: &str) -> Result<Reply> {
    let earliest =
        table.game()?.players().enumerate().rev().filter(|(_, player)| !is_bots_reply(table, *player)).nth(count - 1);
    let Some((steps_left, _)) = earliest else {
        // Secret moves count too, so even this tells something.
        table.note_deed(client, "tried to undo moves");
        return Err(decisions::nothing_to_undo(count));
    };
    let steps_left =
        if goes_by_lines(client, arguments) { decisions::start_of_line(table.game()?, steps_left) } else { steps_left };
    retreat_as_owner(table, client, count, Retreat::Back { steps_left }, UNDONE)
}

pub fn redo(table: &mut Table, client: &Client, arguments: &str) -> Result<Reply> {
    let count = how_many(arguments, CommandName::Redo)?;
    let before = table.game()?.len();
    let audience = table.audience(client);
    let redone = travel(table, client, |table| {
        for _ in 0..count {
            redo_one(table, audience)?;
        }
        while goes_by_lines(client, arguments) && table.game()?.is_within_line() {
            redo_one(table, audience)?;
        }
        Ok(())
    });
    if redone.is_err() {
        table.game_mut()?.rewind_to(before);
    } else if client.answers_to_others() {
        table.note(client, "moves were made again");
    }
    redone
}

fn redo_one(table: &mut Table, audience: SeatSet) -> Result<()> {
    table.game_mut()?.redo(audience)?;
    while table.game()?.can_redo()
        && is_bots_reply(table, table.engine()?.to_move().map(|seat| table.seating().player_in(seat)))
    {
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
    let retreat = Retreat::ToBranch(id.parse().map_err(|_| CommandName::Goto.misused())?);
    retreat_as_owner(table, client, 1, retreat, "play went to another branch")
}
