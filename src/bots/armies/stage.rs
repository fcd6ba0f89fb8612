//! Setting pieces up for an experiment, outside the rules.

use crate::base::{Error, Result};
use crate::board::Cell;
use crate::bots::candidates::is_special;
use crate::engine::Simulator;
use crate::state::{KindId, Move, PieceId, Seat, State, placing};

/// A sort of move with more legal ones than this is not looked through.
const MOST_MOVES: usize = 2000;

/// Puts a piece on the first of some cells, and sends whatever stands on any of them elsewhere.
pub fn stand(game: &Simulator, piece: PieceId, cells: &[Cell]) -> Result<()> {
    game.edit(|state| {
        for &cell in cells {
            if let Some(other) = state.pieces.at(cell) {
                let refuge = state.pieces.free().iter().find(|free| !cells.contains(free));
                placing::move_piece(state, other, refuge.ok_or_else(|| Error::refused("the board is full"))?)?;
            }
        }
        placing::move_piece(state, piece, cells[0])
    })
}

pub fn recast(game: &Simulator, piece: PieceId, kind: KindId) {
    game.edit(|state| state.pieces.set_kind(piece, kind));
}

pub fn mobile_pieces(game: &Simulator, seat: Seat) -> Vec<PieceId> {
    let state = game.state();
    let is_mobile = |&piece: &PieceId| !game.rules().reaches.moves.of_kind(state.pieces[piece].kind).is_empty();
    state.pieces.standing(Some(seat)).filter(is_mobile).collect()
}

/// The first of the mover's ordinary moves that `is_wanted`.
pub fn find_move(game: &Simulator, is_wanted: impl Fn(&Move) -> bool) -> Result<Option<Move>> {
    for rule in game.playable_rules()?.into_iter().filter(|&rule| !is_special(game, rule)) {
        if let Some(action) = game.few_legal(rule, MOST_MOVES)?.into_iter().flatten().find(&is_wanted) {
            return Ok(Some(action));
        }
    }
    Ok(None)
}

pub fn has_won(state: &State, seat: Seat) -> bool {
    state.order.verdict().is_some_and(|verdict| verdict.winners.contains(seat))
}

/// Runs an experiment, and takes it back. Its position is none that the rules have made, so an error proves nothing.
pub fn experiment<T: Default>(game: &Simulator, work: impl FnOnce() -> Result<T>) -> Result<T> {
    game.check_cancelled()?;
    match game.trying(work) {
        Err(error) if !error.is_interruption() && !error.is_runaway() => Ok(T::default()),
        outcome => outcome,
    }
}
