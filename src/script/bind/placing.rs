//! Where pieces are, and moving them.

use crate::base::{Error, Result};
use crate::board::Cell;
use crate::script::calls::convert;
use crate::script::raw::{Call, Given, Member};
use crate::state::{PieceId, State, placing};

pub const METHODS: &[Member] = &[
    ("move", |call| relocate(call, |state, id, _, to| placing::move_piece(state, id, to))),
    ("carry", |call| restack(call, placing::carry)),
    ("move_under", |call| restack(call, |state, id, _, to| placing::move_under(state, id, to))),
    ("fits", fits),
    ("swap", swap),
    ("remove", remove),
];

/// The piece that a method is called on.
#[inline]
pub fn id(call: &Call) -> Result<PieceId> {
    Some(PieceId(call.this)).filter(|&id| call.state().pieces.has(id)).ok_or_else(convert::stale)
}

#[inline]
pub fn cell_of(call: &Call, id: PieceId) -> Result<Cell> {
    let cell = call.state().pieces[id].cell;
    cell.ok_or_else(|| {
        Error::script(format!("`{}` needs a piece on the board, and this one has been removed", call.name))
    })
}

/// What a person who typed it would be refused is a script's mistake.
#[cold]
pub fn mistake(refusal: Error) -> Error {
    Error::script(refusal.message())
}

#[inline(always)]
fn relocate(call: &Call, change: impl FnOnce(&mut State, PieceId, Cell, Cell) -> Result<()>) -> Result<Given> {
    let id = id(call)?;
    let to = call.cell(0)?;
    let from = cell_of(call, id)?;
    change(&mut *call.acting()?, id, from, to).map_err(mistake)?;
    Given::NOTHING
}

fn restack(call: &Call, change: impl FnOnce(&mut State, PieceId, Cell, Cell) -> Result<()>) -> Result<Given> {
    if !call.runtime.schema().has_stacks {
        return Err(Error::script(format!("`{}` needs a board with `stacks = true`", call.name)));
    }
    relocate(call, change)
}

fn fits(call: &Call) -> Result<Given> {
    let id = id(call)?;
    let state = call.state();
    let seen = call.seen(&state);
    let piece = &state.pieces[id];
    call.give(seen.sees_piece(piece) && seen.has_room(call.cell(0)?, piece.size, Some(id)))
}

fn remove(call: &Call) -> Result<Given> {
    let id = id(call)?;
    let piece = call.state().pieces[id];
    let is_there = piece.cell.is_some() && call.seen(&call.state()).sees_piece(&piece);
    call.change(|state| {
        if is_there {
            state.pieces.remove(id);
        }
    })
}

fn swap(call: &Call) -> Result<Given> {
    let other = call.piece(0)?;
    let id = id(call)?;
    cell_of(call, id)?;
    cell_of(call, other)?;
    if id != other {
        placing::swap(&mut *call.acting()?, id, other).map_err(mistake)?;
    }
    Given::NOTHING
}
