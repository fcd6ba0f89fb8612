//! How pieces behave, which everybody sees. From that, bots guess at hidden kinds, and notice a chase that has no end.

use smallvec::SmallVec;

use crate::board::Cell;
use crate::state::{Conduct, KindId, PieceId, State};

/// Notes a move onto an empty cell, before it is made.
pub fn note_move(state: &mut State, (from, to): (Cell, Cell)) {
    let Some(id) = state.pieces.at(from).filter(|_| state.pieces.at(to).is_none()) else { return };
    note_streak(state, id);
    if state.pieces[id].kind_for(state.schema.all_seats()).is_none() {
        note_encounters(state, id, from, to);
    }
}

fn note_streak(state: &mut State, moved: PieceId) {
    let is_affected = |&id: &PieceId| id == moved || state.pieces[id].conduct.streak > 0;
    let affected: SmallVec<[PieceId; 8]> =
        state.pieces.standing(state.pieces[moved].owner).filter(is_affected).collect();
    for id in affected {
        let before = state.pieces[id].conduct;
        let streak = if id == moved { before.streak.saturating_add(1) } else { before.streak / 2 };
        state.pieces.note_conduct(id, Conduct { streak, ..before });
    }
}

fn note_encounters(state: &mut State, id: PieceId, from: Cell, to: Cell) {
    let before = state.pieces[id].conduct;
    let rank = |kind: &KindId| state.schema.kind(*kind).rank.unwrap_or(f64::MIN);
    let by_rank = |a: &KindId, b: &KindId| rank(a).total_cmp(&rank(b));

    // The strongest that it has gone up to says most, and so does the weakest that it has left.
    let approached = known_rivals_beside(state, from, to, from).max_by(by_rank);
    let left = known_rivals_beside(state, from, from, to).min_by(by_rank);
    let after = Conduct {
        approached: before.approached.filter(|&kind| Some(kind) != left).into_iter().chain(approached).max_by(by_rank),
        left: left.into_iter().chain(before.left.filter(|&kind| Some(kind) != approached)).min_by(by_rank),
        ..before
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
