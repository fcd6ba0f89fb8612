//! Gravity: pieces fall down their columns. They stop at the bottom row, even on a board that wraps.

use crate::board::Cell;
use crate::state::{Perspective, PieceId, State, placing};

/// Where a piece that is dropped into a column would land.
#[inline]
pub fn landing(seen: Perspective, column: i32) -> Option<Cell> {
    if seen.is_foggy() {
        seen.grid().column(column).find(|&cell| seen.seems_empty(cell))
    } else {
        seen.grid().lowest_in(column, seen.state.pieces.free())
    }
}

/// If the board has gravity, lets the pieces fall in each column that the move has unsettled.
#[inline]
pub fn let_fall(state: &mut State) {
    if !state.schema.has_gravity {
        return;
    }
    if state.schema.has_large_pieces {
        return let_all_fall(state);
    }
    // The cells that falling itself changes are settled already, and need no look.
    for index in 0..state.pieces.traces.changed.len() {
        let cell = state.pieces.traces.changed[index];
        let hangs = state.grid().is_above(cell, state.pieces.free());
        if hangs || !state.pieces.occupied().contains(cell) {
            collapse_from(state, cell);
        }
    }
}

#[inline(never)]
fn collapse_from(state: &mut State, cell: Cell) {
    let upwards: Vec<Cell> = [cell].into_iter().chain(state.grid().plumb_line(cell, true)).collect();
    for from in upwards {
        let below = state.grid().plumb_line(from, false);
        let landing = below.take_while(|&cell| state.pieces.free().contains(cell)).last();
        if let (Some(piece), Some(landing)) = (state.pieces.at(from), landing) {
            placing::land(state, piece, landing, 0);
        }
    }
}

/// A large piece rests on whatever is under any of its columns, so one fall can unsettle them all.
#[inline(never)]
fn let_all_fall(state: &mut State) {
    let lowest_first: Vec<PieceId> = state.pieces.standing(None).collect();
    for id in lowest_first {
        let piece = state.pieces[id];
        let below = piece.cell.into_iter().flat_map(|cell| state.grid().plumb_line(cell, false));
        let landing = below.take_while(|&cell| state.seen_by(None).has_room(cell, piece.size, Some(id))).last();
        if let Some(landing) = landing {
            placing::land(state, id, landing, 0);
        }
    }
}
