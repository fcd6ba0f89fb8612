//! A guest's `undo`, which is a request until all the other people have typed it too.

use super::Table;
use super::seating::UndoRequest;
use crate::base::{Error, Result, text};
use crate::record::recent;
use crate::state::{Seat, SeatSet};

pub enum Consent {
    /// With a sentence on who is yet to agree.
    Awaited(String),
    Given {
        steps_left: usize,
    },
}

/// How many steps come before the last so many moves of people. Secret moves are not counted, so that neither a request
/// nor its outcome tells of one.
fn steps_before(table: &Table, count: usize) -> Result<usize> {
    let mut moves = 0;
    for (before, seat) in recent::open_steps(table.game()?) {
        let seat = seat.ok_or_else(|| Error::refused("only the host can undo what the host has changed"))?;
        moves += usize::from(table.is_person(seat));
        if moves == count {
            return Ok(before);
        }
    }
    Err(nothing_to_undo(count))
}

pub fn nothing_to_undo(count: usize) -> Error {
    Error::refused(if count == 1 {
        "there is nothing to undo".into()
    } else {
        format!("there are not {count} moves to undo")
    })
}

/// A request lapses when a person makes another move.
fn standing_request(table: &Table) -> Option<UndoRequest> {
    table.undo_request.filter(|request| steps_before(table, request.count).ok() == Some(request.steps_left))
}

/// The seats that want an undo, and are waiting for the others.
pub fn askers(table: &Table) -> SeatSet {
    standing_request(table).map_or(SeatSet::NONE, |request| request.agreed)
}

/// With no count, a seat agrees to whatever has been asked. With another count than that, it makes a new request.
pub fn ask(table: &mut Table, seat: Seat, count: Option<usize>) -> Result<Consent> {
    let earlier = standing_request(table).filter(|request| count.is_none_or(|count| count == request.count));
    let count = earlier.map_or(count.unwrap_or(1), |request| request.count);
    let agreed = earlier.map_or(SeatSet::NONE, |request| request.agreed).with(seat);
    let (steps_left, schema) = (steps_before(table, count)?, table.engine()?.schema().clone());
    let awaited: Vec<_> = schema.all_seats().minus(agreed).iter().filter(|&other| table.is_person(other)).collect();
    if awaited.is_empty() {
        return Ok(Consent::Given { steps_left });
    }
    table.undo_request = Some(UndoRequest { count, steps_left, agreed });
    let names = text::join(awaited.into_iter().map(|other| &schema.seat(other).title), " and ");
    Ok(Consent::Awaited(format!("you have asked to undo {}; {names} must type `undo` too", text::count(count, "move"))))
}

/// How many moves the standing request is for.
pub fn moves_asked(table: &Table) -> usize {
    standing_request(table).map_or(0, |request| request.count)
}
