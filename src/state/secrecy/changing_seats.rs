//! Two players' changing seats. Neither forgets anything, so each seat then knows what either knew.

use crate::state::{PieceId, Seat, SeatSet, State};

pub fn change_seats(state: &mut State, one: Seat, other: Seat) {
    if one == other {
        return;
    }
    state.order.agenda_mut().seating.exchange(one, other);
    let both = SeatSet::of(Some(one)).with(other);
    let turn = &mut state.order.turn;
    turn.acted &= !both.contains(turn.seat);
    if turn.offering_draw.contains(one) != turn.offering_draw.contains(other) {
        turn.offering_draw = turn.offering_draw.minus(both).union(both.minus(turn.offering_draw));
    }
    // Nobody learns anything from a move that is only being tried.
    if state.blindfolded.is_empty() {
        pool_knowledge(state, both);
        state.piles.share_knowledge(one, other);
        state.piles.share_knowledge(other, one);
    }
}

fn pool_knowledge(state: &mut State, both: SeatSet) {
    let is_known_to_one = |audience: SeatSet| both.minus(audience).len() == 1;
    for id in (0..state.pieces.count() as u32).map(PieceId) {
        if is_known_to_one(state.pieces[id].known) {
            state.pieces.change(id, |piece| piece.known = piece.known.union(both));
        }
    }
    let marks: Vec<_> = state.marks.0.iter().filter(|(_, seen)| is_known_to_one(**seen)).map(|(key, _)| *key).collect();
    for key in marks {
        state.marks.show(key, both);
    }
    let edges: Vec<_> = state.edges.all().filter(|(_, edge)| is_known_to_one(edge.seen)).collect();
    for ((a, b), edge) in edges {
        state.edges.build(a, b, edge.sort, both);
    }
}
