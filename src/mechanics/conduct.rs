//! How a hidden piece behaves towards known ones, which everybody sees, and from which bots guess at its kind.

use crate::board::Cell;
use crate::state::{Conduct, KindId, State};

/// Notes a move onto an empty cell, before it is made.
pub fn note_move(state: &mut State, (from, to): (Cell, Cell)) {
    let is_hidden = |&id: &_| state.pieces[id].kind_for(state.schema.all_seats()).is_none();
    let Some(id) = state.pieces.at(from).filter(is_hidden).filter(|_| state.pieces.at(to).is_none()) else { return };
    let before = state.pieces[id].conduct;
    let rank = |kind: &KindId| state.schema.kind(*kind).rank.unwrap_or(f64::MIN);
    let by_rank = |a: &KindId, b: &KindId| rank(a).total_cmp(&rank(b));

    // The strongest that it has gone up to says most, and so does the weakest that it has left.
    let approached = known_rivals_beside(state, from, to, from).max_by(by_rank);
    let left = known_rivals_beside(state, from, from, to).min_by(by_rank);
    let after = Conduct {
        approached: before.approached.filter(|&kind| Some(kind) != left).into_iter().chain(approached).max_by(by_rank),
        left: left.into_iter().chain(before.left.filter(|&kind| Some(kind) != approached)).min_by(by_rank),
    };
    if after != before {
        state.pieces.note_conduct(id, after);
    }
}

/// The kinds of the known rivals of the piece on `origin` that are round one cell, and not round another.
fn known_rivals_beside(state: &State, origin: Cell, near: Cell, far: Cell) -> impl Iterator<Item = KindId> {
    let grid = state.grid();
    let owner = state.pieces.at(origin).and_then(|id| state.pieces[id].owner);
    let round = grid.tiling().neighbours().iter().filter_map(move |&step| grid.step(near, step));
    round.filter_map(move |cell| {
        let piece = &state.pieces[state.pieces.at(cell)?];
        let kind = piece.kind_for(state.schema.all_seats())?;
        (state.teams().are_rivals(owner?, piece.owner) && grid.distance(far, cell) > 1).then_some(kind)
    })
}
