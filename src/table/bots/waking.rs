//! Which requests wake the bots, and which leave them waiting for `go`.

use crate::table::{Client, Presence, Reply, Table};

pub(in crate::table) fn notice(table: &mut Table, client: &Client, reply: &Reply) {
    let has_people = table.people() > 0 && !client.is_strict();
    let is_to_wake = match reply {
        _ if reply.wakes_bots() => true,
        // Whoever goes back among bots alone wants to look. People want to play on.
        Reply::Travelled { .. } => has_people,
        Reply::Loaded { .. } => has_people && table.game().is_ok_and(|game| !game.can_redo_a_move()),
        Reply::Reloaded(_) | Reply::RulesChanged { .. } if table.bot_state.has_script_failed => !client.is_strict(),
        _ => return,
    };
    if is_to_wake {
        table.bot_state.wake(client.presence == Presence::Keyboard && !matches!(reply, Reply::BotsMayGo));
    } else {
        table.bot_state.rest();
    }
}
