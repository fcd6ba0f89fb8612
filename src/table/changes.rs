//! The one way in which a table's game changes: the work is done, what follows from it is settled, and all is kept.

use std::time::{Duration, Instant};

use super::retreat::UndoRequest;
use super::{Client, Table, consent};
use crate::base::{Error, Result};
use crate::record::{Mark, Store};
use crate::state::SeatSet;

/// While bots play on for somebody who is alone, the game is kept only so often.
const BETWEEN_BOTS_SAVES: Duration = Duration::from_millis(250);

/// Where a table keeps its games, and how that has gone.
#[derive(Default)]
pub struct Keeping {
    /// Pipes and scenarios have none.
    pub store: Option<Store>,
    /// Why the game on the disk is behind, for as long as it is.
    pub failure: Option<Error>,
    last_try: Option<Instant>,
}

/// A table as it once stood, to tell whether anybody may have something new to see.
#[derive(PartialEq)]
pub struct Snapshot {
    mark: Option<Mark>,
    undo_request: Option<UndoRequest>,
    offering_draw: SeatSet,
    are_bots_at_rest: bool,
}

impl Snapshot {
    pub fn of(table: &Table) -> Self {
        Self {
            mark: table.game().ok().map(Mark::of),
            undo_request: table.undo_request.clone(),
            offering_draw: table.engine().map_or(SeatSet::NONE, |engine| engine.state().turn().offering_draw),
            are_bots_at_rest: table.driver.is_at_rest(),
        }
    }

    /// Whether the game has since gained steps, and lost none.
    pub(super) fn is_behind(&self, table: &Table) -> bool {
        self.mark.as_ref().zip(table.game().ok()).is_some_and(|(mark, game)| mark.is_behind(game))
    }

    /// Whether the game has gained a note since.
    pub(super) fn lacks_a_note(&self, table: &Table) -> bool {
        self.mark.as_ref().zip(table.game().ok()).is_some_and(|(mark, game)| game.notes.len() > mark.notes())
    }
}

/// Settles and keeps what has become of a table since it stood so, at this client's wish.
///
/// In company, a change is on the disk before anybody hears of it. One that cannot be written is taken back, and that is
/// the error.
pub(super) fn conclude(table: &mut Table, client: &Client, before: Snapshot) -> Result<()> {
    if before.is_behind(table) && client.has_company() {
        consent::settle_draw(table, client, before.offering_draw)?;
    }
    consent::settle_undo(table, client);
    let is_too_soon = table.keeping.last_try.is_some_and(|then| then.elapsed() < BETWEEN_BOTS_SAVES);
    if is_too_soon && !client.has_company() && table.driver.has_just_moved() && table.bot_to_move().is_some() {
        return Ok(());
    }
    let Err(error) = try_to_keep(table) else { return Ok(()) };
    let game = table.game_mut()?;
    let Some(mark) =
        before.mark.filter(|mark| client.has_company() && mark.is_of(game) && !mark.has_same_play_as(game))
    else {
        note_failure(table, error);
        return Ok(());
    };
    mark.restore(game);
    table.seat_bots_again()?;
    table.undo_request = before.undo_request;
    // If the file could not even be put back as it was, this is a second try at that.
    _ = try_to_keep(table);
    Err(error.context("the game cannot be kept for `resume`"))
}

/// A client who is alone makes no moves ahead of their turn, but may have opened a game that has some.
pub(super) fn record_drafts(table: &mut Table, client: &Client) {
    if let Ok(game) = table.game_mut() {
        game.record_drafts(client.has_company());
    }
}

/// Keeps the game as it is. It goes on even if that fails.
pub fn keep(table: &mut Table) {
    if let Err(error) = try_to_keep(table) {
        note_failure(table, error);
    }
}

pub fn try_to_keep(table: &mut Table) -> Result<()> {
    let Some(mut store) = table.keeping.store.take() else { return Ok(()) };
    let kept = table.game().map_or(Ok(()), |game| store.keep(game));
    table.keeping.store = Some(store);
    table.keeping.last_try = Some(Instant::now());
    kept.inspect(|()| table.keeping.failure = None)
}

/// Of several failures in a row, only the first is told.
fn note_failure(table: &mut Table, error: Error) {
    let error = error.context("the game is not being kept for `resume`");
    if table.keeping.failure.replace(error.clone()).is_none() {
        table.troubles.tell_once(error);
    }
}
