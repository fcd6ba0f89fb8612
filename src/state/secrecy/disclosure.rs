//! Who has come to know something that was kept from them. Taking a step back cannot make them forget it.

use crate::state::{Checkpoint, Seat, SeatSet, State};

/// The seats that have been shown a piece, a pile, a mark, a wall, a cell or another's seat since some moment.
pub fn shown_since(state: &State, moment: Checkpoint) -> SeatSet {
    let changes = moment.changes();
    let mut learners = state.pieces.shown_since(changes.pieces).union(state.piles.shown_since(changes.piles));
    for (key, before) in state.marks.0.replaced_since(changes.marks) {
        learners = learners.union(state.marks.audience(*key).minus(*before));
    }
    for (&(a, b), before) in state.edges.0.replaced_since(changes.edges) {
        let now = state.edges.between(a, b).map_or(SeatSet::NONE, |edge| edge.seen);
        learners = learners.union(now.minus(before.seen));
    }
    if state.order.seating_after(changes.order) != state.order.seating() {
        return SeatSet::ALL;
    }
    learners.union(seeing_further(state, changes.sight))
}

/// The seats that did not see a pile from which something has been taken since some moment.
pub fn blind_to_takings(state: &State, moment: Checkpoint) -> SeatSet {
    let audiences = state.piles.taken_from_since(moment.changes().piles).map(|pile| state.piles.audience(pile));
    audiences.fold(SeatSet::NONE, |blind, audience| blind.union(SeatSet::ALL.minus(audience)))
}

/// Whether a pile or a variable has changed since some moment.
pub fn has_stored_since(state: &State, moment: Checkpoint) -> bool {
    let now = state.checkpoint().changes();
    let then = moment.changes();
    now.piles > then.piles || now.vars > then.vars
}

/// Before play, fog lifts from the ground round each piece that is set up. That matters only if a rival is there.
fn seeing_further(state: &State, changes: usize) -> SeatSet {
    let Some(Some(before)) = state.sight.value_after(changes) else { return SeatSet::NONE };
    let Some(now) = state.sight.get() else { return SeatSet::NONE };
    let sees_further = |&seat: &Seat| {
        let now = &now[seat.index()];
        let has_rival = |cell| state.teams().are_rivals(seat, state.seen_by(None).owner_at(cell));
        let changed = now.differing_from(&before[seat.index()]);
        changed.iter().any(|cell| now.contains(cell) && (state.order.is_play() || has_rival(cell)))
    };
    state.schema.all_seats().iter().filter(sees_further).collect()
}
