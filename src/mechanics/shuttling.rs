//! Shuttling: a piece's crossing the same boundary turn after turn, which a game may limit.

use smallvec::SmallVec;

use crate::base::text;
use crate::board::{Cell, Offset};
use crate::state::{Crossing, EdgeSort, Perspective, Seat, State, Trail};

/// Whether this move crosses a boundary that the same piece crossed in each of the seat's last `turns` turns.
#[inline]
pub fn would_shuttle(state: &State, seat: Seat, (from, to): (Cell, Cell), turns: usize) -> bool {
    let trail = trail_from(state, seat, from, state.turn().finished[seat.index()]);
    let Some(trail) = trail.filter(|trail| trail.crossings.len() >= turns) else { return false };
    let now = crossing(state.seen_by(Some(seat)), from, to);
    let past = &trail.crossings[trail.crossings.len() - turns..];
    if now.is_leap || past.iter().any(|crossing| crossing.is_leap) {
        return past.iter().all(|crossing| *crossing == now);
    }
    let narrowed = |common, crossing: &Crossing| state.grid().overlap(common, (crossing.low, crossing.high));
    past.iter().try_fold((now.low, now.high), narrowed).is_some()
}

/// Why a piece may not go back and forth once more, if it may not. With 0 turns there is no limit.
pub fn refusal(seen: Perspective, seat: Seat, (from, to): (Cell, Cell), turns: usize) -> Option<String> {
    let piece = seen.piece_at(from).filter(|_| turns > 0 && would_shuttle(seen.state, seat, (from, to), turns))?;
    Some(format!("{} has gone back and forth there in its last {}", seen.describe(piece), text::count(turns, "turn")))
}

/// Notes a move of the seat's turn of that number, from 1, before it is made. It keeps no more than `turns` of the
/// trail.
pub fn note_move(state: &mut State, seat: Seat, turn: u32, (from, to): (Cell, Cell), turns: usize) {
    let Some(piece) = state.pieces.at(from) else { return };
    let earlier = trail_from(state, seat, from, turn - 1).map_or(&[][..], |trail| &trail.crossings);
    let mut crossings = SmallVec::from_slice(&earlier[earlier.len().saturating_sub(turns - 1)..]);
    crossings.push(crossing(state.seen_by(Some(seat)), from, to));
    let trail = Trail { piece, turns: turn, crossings };
    state.trails.set(seat.index(), Some(trail));
}

/// The seat's trail, if the piece on this cell made it and it runs up to that turn of the seat's.
#[inline]
fn trail_from(state: &State, seat: Seat, from: Cell, turn: u32) -> Option<&Trail> {
    let trail = state.trails[seat.index()].as_ref()?;
    (Some(trail.piece) == state.pieces.at(from) && trail.turns == turn).then_some(trail)
}

fn crossing(seen: Perspective, from: Cell, to: Cell) -> Crossing {
    let is_clear =
        |step: Offset| seen.grid().ray(from, step).find(|&cell| cell == to || !seen.seems_empty(cell)) == Some(to);
    let is_leap = !seen.grid().lane(from, to).is_some_and(is_clear) || seen.sees_edge(EdgeSort::Link, from, to);
    Crossing { low: from.min(to), high: from.max(to), is_leap }
}
