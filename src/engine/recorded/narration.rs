//! What a step shows to each seat.

use super::showing;
use crate::base::{ErrorKind, Result};
use crate::engine::Entry;
use crate::engine::legal::witnesses::Witnesses;
use crate::engine::play::making::Made;
use crate::engine::play::{making, turns};
use crate::script::{Records, Runtime};
use crate::state::{Checkpoint, Event, Move, Seat, SeatSet, disclosure};

/// Runs a step, and collects what it says.
pub fn narrate(runtime: &Runtime, seat: Option<Seat>, text: Event, step: impl FnOnce() -> Result<()>) -> Result<Entry> {
    let before = runtime.state().checkpoint();
    let seating = *runtime.state().order.seating();
    let (result, mut events) = runtime.output.listening(|| without_slips(runtime, step));
    runtime.current.take();
    result?;
    for fight in events.iter_mut().filter_map(|event| event.fight.as_mut()) {
        fight.conclude(&runtime.state());
    }
    let player = seat.map(|seat| seating.player_in(seat));
    Ok(Entry {
        seat,
        player,
        text,
        redacted: None,
        notation: None,
        events,
        is_secret: false,
        is_answer: false,
        learners: learners(runtime, before),
    })
}

/// Of any step that began at that moment.
fn learners(runtime: &Runtime, before: Checkpoint) -> SeatSet {
    let state = runtime.state();
    let has_secrets = runtime.rules().has_secrets;
    let has_ended = state.turn().over && !before.turn().over;
    if state.dice.has_rolled() || (has_secrets && has_ended) {
        SeatSet::ALL
    } else if has_secrets {
        disclosure::shown_since(&state, before)
    } else {
        SeatSet::NONE
    }
}

/// Makes a legal move, and tells of it. A game in which the next seat cannot move at all is over.
pub fn play_aloud(runtime: &Runtime, witnesses: &Witnesses, action: &Move) -> Result<Entry> {
    let before = runtime.state().checkpoint();
    let mover = before.turn().mover;
    let is_answer = before.turn().is_asking();
    let shown = showing::of(runtime, action, mover);
    let is_open = !runtime.rules().may_hide_any_move() && !runtime.rules().rule(action).has_secret();
    let spelt = if is_open { Records(runtime).spell(action)? } else { None };
    let mut made = Made::AtOnce;
    let make = || {
        made = making::play(runtime, action)?;
        if can_go_on(runtime, witnesses)? { Ok(()) } else { turns::end_stalemate(runtime) }
    };
    let (entry, has_peeked) = runtime.peeks.watching(mover, || narrate(runtime, Some(mover), shown.clone(), make));
    let entry = entry?;
    let notation = spelt.map(|spelt| Records(runtime).spell_after(spelt)).transpose()?;
    let is_hidden = made == Made::Deferred || (made == Made::Stopped && !runtime.rules().rule(action).secret);
    let text = if is_hidden { showing::kept_by(runtime.schema(), mover, &shown) } else { shown };
    let is_secret = made != Made::Deferred && runtime.rules().rule(action).secret;
    let mut entry = Entry { text, notation, is_secret, is_answer, ..entry };

    let state = runtime.state();
    // What a script has read, it may have said, or put where the mover sees it. That is how a card is drawn.
    if has_peeked && (!entry.events.is_empty() || disclosure::has_stored_since(&state, before)) {
        entry.learners = entry.learners.with(mover);
    }
    // A card or a special move that is played in the open shows that it was held.
    if !is_secret {
        entry.learners = entry.learners.union(disclosure::blind_to_takings(&state, before));
    }
    Ok(entry)
}

/// Whether the game is over, or its mover may have a move. If one of that seat's checks fails, the error is that
/// seat's to meet, and not the seat's that has just moved.
fn can_go_on(runtime: &Runtime, witnesses: &Witnesses) -> Result<bool> {
    if runtime.state().turn().over {
        return Ok(true);
    }
    match witnesses.has_move(runtime, &|_| true) {
        Err(error) if error.kind() == ErrorKind::Script => Ok(true),
        verdict => verdict,
    }
}

fn without_slips(runtime: &Runtime, step: impl FnOnce() -> Result<()>) -> Result<()> {
    if !runtime.rules().has_hidden_pieces || runtime.schema().quirks.overlooks_mistakes {
        return step();
    }
    runtime.slips.watch();
    let result = step();
    let slip = runtime.slips.stop_watching(&runtime.state());
    result.and(slip)
}
