//! Requests that wait for the other people: what becomes of an undo, and of the offer of a draw.

use serde::Serialize;

use crate::base::{Error, Result, text};
use crate::record::{Game, Stamp, decisions};
use crate::state::{Seat, SeatSet, Viewer};
use crate::table::authoring::troubles;
use crate::table::history::retreat::{Retreat, UndoRequest};
use crate::table::{Client, Reply, Table};

/// Everybody reads the notes, so a move is named in them as a watcher knows it.
const ANYBODY: Viewer = Some(Seat::WATCHER);

/// The open request for an undo, as one viewer is told of it.
#[derive(Clone, PartialEq, Serialize)]
pub struct OpenRequest {
    /// `None` for a host who has no seat.
    by: Option<String>,
    /// The move that would be taken back; `None` if it is another seat's secret.
    r#move: Option<String>,
    /// The seats that are yet to answer.
    awaited: Vec<String>,
    pub text: String,
    #[serde(skip)]
    pub agreed: SeatSet,
    #[serde(skip)]
    pub awaits_viewer: bool,
}

pub fn open_request(table: &Table, viewer: Viewer) -> Option<OpenRequest> {
    let request = table.undo_request.as_ref()?;
    let schema = table.engine().ok()?.schema();
    let name = |seat| schema.seat(seat).name.clone();
    let awaited = awaited(table, request);
    Some(OpenRequest {
        by: request.asker.map(name),
        r#move: request.spelt(viewer).map(String::from),
        awaited: awaited.iter().map(name).collect(),
        text: format!("{} asks to undo {}", request.asker_title(schema), named_with_sequel(table, request, viewer)),
        agreed: request.agreed,
        awaits_viewer: awaited.iter().any(|seat| Some(seat) == viewer),
    })
}

/// How many moves of people the open request would take back.
pub fn moves_asked(table: &Table) -> usize {
    let Some((request, game)) = table.undo_request.as_ref().zip(table.game().ok()) else { return 0 };
    let steps = decisions::open_steps_after(game, request.retreat.steps_left(game));
    steps.filter(|entry| entry.player.is_some_and(|player| table.began_as_person(player))).count().max(1)
}

fn named_with_sequel(table: &Table, request: &UndoRequest, viewer: Viewer) -> String {
    let Ok(game) = table.game() else { return String::new() };
    let named = request.named(game.engine().schema(), viewer);
    match request.retreat {
        Retreat::InPreparation { .. } => format!("{named}, which has shown a die, a card or a secret"),
        _ if moves_asked(table) > 1 && game.independent_movers().is_empty() => format!("{named} and all that followed"),
        _ => named,
    }
}

/// Bots are not asked, and nor is a seat that has left the game or the table.
pub(in crate::table) fn awaited(table: &Table, request: &UndoRequest) -> SeatSet {
    let in_game = table.game().map_or(SeatSet::NONE, decisions::seats_in_game);
    in_game.minus(request.agreed).minus(table.departed).iter().filter(|&seat| table.is_person(seat)).collect()
}

/// Bots' replies and secret moves leave a request standing.
fn latest_stamp(table: &Table, game: &Game) -> Stamp {
    decisions::latest_stamp(game, |player| !table.began_as_person(player))
}

/// Asks the other people for a way back. With nobody to ask it is taken at once.
pub(in crate::table) fn ask(table: &mut Table, client: &Client, count: usize, retreat: Retreat) -> Result<Reply> {
    if let Some(open) = table.undo_request.clone() {
        if open.asker != client.own_seat {
            let asker = open.asker_title(table.engine()?.schema());
            return Err(Error::refused(format!("{asker} has asked for another undo; `agree` or `decline` that first")));
        }
        if open.retreat == retreat {
            return waiting(table, client, &open);
        }
    }
    let subject = retreat.subject(table.game_mut()?).and_then(|entry| Some((entry.seat?, entry.text)));
    let stamp = latest_stamp(table, table.game()?);
    let agreed = SeatSet::of(client.own_seat);
    table.undo_request = Some(UndoRequest { asker: client.own_seat, count, retreat, subject, agreed, stamp });
    grant_or_wait(table, client, false)
}

pub(in crate::table) fn agree(table: &mut Table, client: &Client, seat: Seat) -> Result<Reply> {
    if let Some(request) = &mut table.undo_request {
        request.agreed = request.agreed.with(seat);
    }
    grant_or_wait(table, client, true)
}

pub(super) fn decline(table: &mut Table, client: &Client, seat: Seat) -> Result<Reply> {
    let title = table.engine()?.schema().seat(seat).title.clone();
    close(table, client, &format!("is declined by {title}"));
    Ok(Reply::Done)
}

/// The asker ends the request. Any other seat takes back only its own consent.
pub(super) fn withdraw(table: &mut Table, client: &Client, seat: Option<Seat>) -> Reply {
    match &mut table.undo_request {
        Some(request) if request.asker != seat => request.agreed = request.agreed.minus(SeatSet::of(seat)),
        _ => close(table, client, "is withdrawn"),
    }
    Reply::Done
}

pub(in crate::table) fn let_lapse(table: &mut Table, client: &Client) {
    close(table, client, "has lapsed, since the game has changed");
}

/// Ends the request, and tells everybody how.
fn close(table: &mut Table, client: &Client, ending: &str) {
    let Some((request, engine)) = table.undo_request.take().zip(table.engine().ok()) else { return };
    let asker = request.asker_title(engine.schema());
    table.note(client, &format!("{asker}'s request to undo {} {ending}", request.named(engine.schema(), ANYBODY)));
}

/// `was_open` is whether the others have heard of the request.
fn grant_or_wait(table: &mut Table, client: &Client, was_open: bool) -> Result<Reply> {
    let request = table.undo_request.clone().ok_or_else(|| Error::refused("nobody has asked for an undo"))?;
    if !awaited(table, &request).is_empty() {
        return waiting(table, client, &request);
    }
    let is_telling = request.retreat.is_telling(table.game_mut()?);
    let rule_changes = table.game()?.rule_changes();
    let schema = table.engine()?.schema().clone();
    if let Err(error) = request.retreat.make(table.game_mut()?, SeatSet::ALL) {
        close(table, client, "has failed, since a move does not replay");
        return Err(error);
    }
    table.undo_request = None;
    if was_open || is_telling {
        let has_others_agreed = request.agreed != SeatSet::of(request.asker);
        let leave = if has_others_agreed { "as agreed" } else { "with nobody to ask" };
        let shown = if is_telling { ", after a die, a card or a secret had been shown" } else { "" };
        let named = request.named(&schema, ANYBODY);
        table.note(client, &format!("{leave}, {}'s undo has taken back {named}{shown}", request.asker_title(&schema)));
    }
    Ok(Reply::travelled(&rule_changes, &table.game()?.rule_changes()))
}

fn waiting(table: &Table, client: &Client, request: &UndoRequest) -> Result<Reply> {
    let game = table.game()?;
    let titles = awaited(table, request).iter().map(|seat| &game.engine().schema().seat(seat).title);
    let verb = if request.asker == client.own_seat { "asked" } else { "agreed" };
    let answer = if game.independent_movers().is_empty() { "`undo` or `agree`" } else { "`agree`" };
    let named = named_with_sequel(table, request, table.viewer(client));
    Ok(Reply::Said(format!("you have {verb} to undo {named}; {} must type {answer}", text::join(titles, " and "))))
}

/// After any change: a request lapses if the game has gone on, and is granted if nobody is left to ask. It gives
/// the reply to a request that it has granted.
pub(in crate::table) fn settle_undo(table: &mut Table, client: &Client) -> Option<Reply> {
    let request = table.undo_request.as_ref()?;
    let game = table.game().ok()?;
    let is_standing = match &request.retreat {
        Retreat::InPreparation { seat, preparation, .. } => game.preparation_of(*seat) == Some(preparation),
        _ => latest_stamp(table, game) == request.stamp,
    };
    if !is_standing {
        let_lapse(table, client);
        return None;
    }
    awaited(table, request).is_empty().then(|| grant_or_wait(table, client, true).ok())?
}

/// After further steps: an offer that a move has passed over has lapsed, and one that only a seat that has just left
/// had not accepted ends the game.
pub(in crate::table) fn settle_draw(table: &mut Table, client: &Client, offering_before: SeatSet) -> Result<()> {
    let game = table.game()?;
    if offering_before.is_empty() || game.engine().is_over() {
        return Ok(());
    }
    let offering = game.engine().state().turn().offering_draw;
    let was_a_move = game.transcript().next_back().is_some_and(|step| !step.starts_with(':'));
    if offering.is_empty() && was_a_move {
        table.note(client, "the offer of a draw has lapsed");
    } else if offering.covers(game.engine().state().order.in_play())
        && let Err(error) = table.game_mut()?.command("offer-draw", "")
    {
        troubles::report(table, client, error);
    }
    Ok(())
}
