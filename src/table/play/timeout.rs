//! What becomes of a seat whose time has run out.

use crate::base::Result;
use crate::state::Seat;
use crate::table::bots::waking;
use crate::table::history::changes::{self, Baseline};
use crate::table::{Client, Reply, Table};

/// It resigns, as a step of the game, and everybody's log says why.
pub fn resign(table: &mut Table, owner: &Client, seat: Seat) -> Result<()> {
    let before = Baseline::of(table);
    let schema = table.engine()?.schema().clone();
    table.game_mut()?.command("resign", &schema.seat(seat).name)?;
    table.note(owner, &format!("{} has run out of time", schema.seat(seat).title));
    changes::record_preparations(table, owner);
    changes::conclude(table, owner, before)?;
    waking::notice(table, owner, &Reply::BotsMayGo);
    Ok(())
}
