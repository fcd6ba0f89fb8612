//! The one way in which a table's game changes: the work is done, what follows from it is settled, and all is kept.

use super::again::AgainRequest;
use super::retreat::UndoRequest;
use crate::base::Result;
use crate::record::{Game, Savepoint};
use crate::state::SeatSet;
use crate::table::bots::waking;
use crate::table::play::consent;
use crate::table::{Client, Table};

/// A table as it once stood, to tell whether anybody may have something new to see.
#[derive(PartialEq)]
pub struct Baseline {
    savepoint: Option<Savepoint>,
    undo_request: Option<UndoRequest>,
    again_request: Option<AgainRequest>,
    offering_draw: SeatSet,
    are_bots_at_rest: bool,
}

impl Baseline {
    pub fn of(table: &Table) -> Self {
        Self {
            savepoint: table.game().ok().map(Savepoint::of),
            undo_request: table.undo_request.clone(),
            again_request: table.again_request.clone(),
            offering_draw: table.engine().map_or(SeatSet::NONE, |engine| engine.state().turn().offering_draw),
            are_bots_at_rest: table.bot_state.is_at_rest(),
        }
    }

    /// Whether the game has since gained steps, and lost none.
    pub(in crate::table) fn is_behind(&self, table: &Table) -> bool {
        self.savepoint.as_ref().zip(table.game().ok()).is_some_and(|(savepoint, game)| savepoint.is_behind(game))
    }

    /// Whether the game has gained a note since.
    pub(in crate::table) fn lacks_a_note(&self, table: &Table) -> bool {
        self.savepoint
            .as_ref()
            .zip(table.game().ok())
            .is_some_and(|(savepoint, game)| game.notes.len() > savepoint.notes())
    }
}

/// Settles and keeps what has become of a table since it stood so, at this client's wish.
///
/// In company, a change is on the disk before anybody hears of it. One that cannot be written is taken back, and that
/// is the error.
pub(in crate::table) fn conclude(table: &mut Table, client: &Client, before: Baseline) -> Result<()> {
    if before.is_behind(table) && client.answers_to_others() {
        consent::settle_draw(table, client, before.offering_draw)?;
    }
    if let Some(granted) = consent::settle_undo(table, client) {
        waking::notice(table, client, &granted);
    }
    let stamp = table.game().ok().map(Game::stamp);
    table.again_request.take_if(|request| Some(request.stamp) != stamp);
    let Ok(game) = table.game() else { return Ok(()) };
    let must_be_kept = |savepoint: &Savepoint| {
        client.needs_changes_kept() && savepoint.is_of(game) && !savepoint.has_same_play_as(game)
    };
    let Some(savepoint) = before.savepoint.filter(must_be_kept) else {
        let are_bots_playing_on = table.bot_state.has_just_moved() && table.bot_to_move().is_some();
        if client.needs_changes_kept() || !are_bots_playing_on || table.keeping.is_due() {
            table.keep();
        }
        return Ok(());
    };
    let Err(error) = table.insist_on_keeping() else { return Ok(()) };
    savepoint.restore(table.game_mut()?);
    table.seat_bots_again()?;
    table.undo_request = before.undo_request;
    // If the file could not even be put back as it was, this is a second try at that.
    _ = table.insist_on_keeping();
    Err(error)
}

/// Says which seats' people have said `quit`, and have not come back.
pub fn set_departed(table: &mut Table, owner: &Client, seats: SeatSet) -> Result<()> {
    if std::mem::replace(&mut table.departed, seats) == seats {
        return Ok(());
    }
    conclude(table, owner, Baseline::of(table))
}

/// A client who is alone makes no moves ahead of their turn, but may have opened a game that has some.
pub(in crate::table) fn record_preparations(table: &mut Table, client: &Client) {
    if let Ok(game) = table.game_mut() {
        game.record_preparations(client.prepares_moves());
    }
}
