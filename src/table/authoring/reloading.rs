//! `reload`: reading the rules' files again, for the moves to come or for the whole game.

use super::differences;
use super::sandbox::note_attempt;
use crate::base::{Result, text};
use crate::engine::Engine;
use crate::record::Game;
use crate::state::Seat;
use crate::table::reply::Reloaded;
use crate::table::{Client, CommandName, Presence, Reply, Table};

const READ_AGAIN: &str = "the rules were read again";

/// In company a plain one leaves the past alone, since that is other people's too.
pub fn reload(table: &mut Table, client: &mut Client, how: &str) -> Result<Reply> {
    let is_replay = match &*text::fold(how) {
        "" => !client.answers_to_others(),
        "all" => true,
        "here" => false,
        _ => return Err(CommandName::Reload.misused()),
    };
    let reloaded = if is_replay { replay(table, client) } else { go_on(table, client) };
    if reloaded.is_err() {
        note_attempt(table, client, READ_AGAIN, &reloaded);
    }
    reloaded.map(Reply::Reloaded)
}

fn go_on(table: &mut Table, client: &Client) -> Result<Reloaded> {
    let base = table.base.clone();
    if !table.game_mut()?.reload_here(&base)? {
        return Ok(Reloaded::Unchanged);
    }
    table.note(client, READ_AGAIN);
    Ok(Reloaded::FromHere)
}

fn replay(table: &mut Table, client: &mut Client) -> Result<Reloaded> {
    let base = table.base.clone();
    let audience = table.audience(client);
    let replayed = table.game_mut()?.reloaded(&base, audience).map_err(|error| match error.is_refusal() {
        true => error.with_note("the game is as it was; `reload here` would keep the position"),
        false => error,
    });
    let Some(game) = replayed? else { return Ok(Reloaded::Unchanged) };
    let old = std::mem::replace(table.game_mut()?, game);
    let has_new_seats = seat_names(table.engine()?) != seat_names(old.engine());
    if has_new_seats {
        table.game_mut()?.bots.clear();
        table.seat_bots_again()?;
        client.join_new_game();
    }
    let changes = tell_changes(table, client, &old, has_new_seats)?;
    Ok(Reloaded::Replayed { changes, has_new_seats })
}

fn seat_names(engine: &Engine) -> Vec<String> {
    engine.schema().seats.iter().map(|seat| seat.name.clone()).collect()
}

/// Notes what a replay has changed, for everybody and for each seat that sees more. It gives what the client may read.
fn tell_changes(table: &mut Table, client: &Client, old: &Game, has_new_seats: bool) -> Result<String> {
    let new = table.game()?;
    let has_secrets = old.engine().rules().has_secrets || table.has_secrets();
    let seen_by = |viewer| differences::between(old.engine(), new.engine(), viewer);
    let mut public = seen_by(has_secrets.then_some(Seat::WATCHER));
    if public.is_empty() && !has_secrets && !new.has_position_of(old) {
        public.push("something that the board does not show".into());
    }
    let seats = new.engine().schema().all_seats().iter().filter(|_| has_secrets && !has_new_seats);
    let beyond_public =
        |seat| (seat, Vec::from_iter(seen_by(Some(seat)).into_iter().filter(|one| !public.contains(one))));
    let private: Vec<(Seat, Vec<String>)> = seats.map(beyond_public).collect();
    let is_for_one_reader = !has_new_seats && (client.presence != Presence::Keyboard || table.people() <= 1);
    let own = if has_secrets && is_for_one_reader { seen_by(table.viewer(client)) } else { public.clone() };

    let changed = if public.is_empty() {
        String::new()
    } else {
        format!(", and the replay has changed {}", differences::in_short(&public))
    };
    table.note(client, &format!("{READ_AGAIN}{changed}"));
    for (seat, seen) in private.iter().filter(|(_, seen)| !seen.is_empty()) {
        let note = format!("in your own view, the replay has changed {}", differences::in_short(seen));
        table.note_for(client, &note, Some(*seat));
    }
    Ok(differences::in_short(&own))
}
