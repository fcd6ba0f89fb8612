//! Putting pieces on the board and moving them. On a board with stacks a piece lands on what is there, and on any other
//! it takes that off.

use super::{KindId, Piece, PieceId, Seat, SeatSet, State};
use crate::base::{Error, Result};
use crate::board::{Cell, Extent, Footprint};

/// The cells that a piece of this size would cover from its bottom left one.
fn room(state: &State, cell: Cell, size: Extent) -> Result<Footprint> {
    let no_room = || Error::refused(format!("a piece of size {size} does not fit at {}", state.grid().name(cell)));
    state.grid().footprint(cell, size).ok_or_else(no_room)
}

/// Readies some cells for a piece, and gives the layer that it will lie in. `comer` is that piece, if it exists yet.
#[inline(always)]
fn make_way(state: &mut State, cell: Cell, size: Extent, comer: Option<PieceId>) -> Result<i32> {
    if state.pieces.is_plain() {
        state.pieces.clear(cell);
        return Ok(0);
    }
    make_way_among_stacks(state, cell, size, comer)
}

#[inline(never)]
fn make_way_among_stacks(state: &mut State, cell: Cell, size: Extent, comer: Option<PieceId>) -> Result<i32> {
    let cells = room(state, cell, size)?;
    if state.schema.has_stacks {
        return Ok(layers_on(state, &cells, comer).max().map_or(0, |top| top + 1));
    }
    for cell in cells {
        if state.pieces.at(cell) != comer {
            state.pieces.clear(cell);
        }
    }
    Ok(0)
}

fn layers_on(state: &State, cells: &[Cell], but: Option<PieceId>) -> impl Iterator<Item = i32> {
    let pieces = cells.iter().flat_map(|&cell| state.pieces.stack(cell));
    pieces.filter(move |&&id| Some(id) != but).map(|&id| state.pieces[id].layer)
}

/// Makes a piece that is nowhere yet.
#[inline(always)]
fn new_piece(state: &mut State, owner: Option<Seat>, kind: KindId) -> Piece {
    let schema = &*state.schema;
    let spec = schema.kind(kind);
    if !spec.values.is_empty() {
        state.vars.add_piece(&spec.values);
    }
    let known = if spec.hidden { SeatSet::of(owner) } else { SeatSet::ALL };
    let piece = Piece { kind, owner, known, size: spec.size, ..Piece::UNSEEN };
    if spec.hidden && schema.has_large_pieces {
        // Its size is plain to see.
        return Piece { could_be: schema.kinds_where(|other| schema.kind(other).size == spec.size), ..piece };
    }
    piece
}

#[inline]
pub fn put(state: &mut State, cell: Cell, owner: Option<Seat>, kind: KindId) -> Result<PieceId> {
    let layer = make_way(state, cell, state.schema.kind(kind).size, None)?;
    let piece = new_piece(state, owner, kind);
    Ok(state.pieces.add(Piece { cell: Some(cell), layer, ..piece }))
}

/// Makes a piece that has left the board.
pub fn add_fallen(state: &mut State, owner: Option<Seat>, kind: KindId) -> PieceId {
    let piece = new_piece(state, owner, kind);
    state.pieces.add(piece)
}

/// Moves a piece to where there is room for it. One that stays on its cell changes only its layer.
#[inline(always)]
pub fn land(state: &mut State, id: PieceId, to: Cell, layer: i32) {
    if state.pieces[id].cell == Some(to) {
        state.pieces.change(id, |piece| piece.layer = layer);
        return;
    }
    // Rearranging before play is no move that anybody has seen.
    let is_play = state.order.is_play();
    state.pieces.change(id, |piece| {
        piece.cell = Some(to);
        piece.layer = layer;
        piece.moved |= is_play;
        piece.spotted = SeatSet::NONE;
    });
    state.pieces.traces.arrivals.push((id, to));
}

pub fn move_piece(state: &mut State, id: PieceId, to: Cell) -> Result<()> {
    if state.pieces[id].cell == Some(to) && !state.schema.has_stacks {
        return Ok(());
    }
    let layer = make_way(state, to, state.pieces[id].size, Some(id))?;
    land(state, id, to, layer);
    Ok(())
}

/// Moves a piece to the bottom of a cell's stack.
pub fn move_under(state: &mut State, id: PieceId, to: Cell) -> Result<()> {
    let cells = room(state, to, state.pieces[id].size)?;
    let layer = layers_on(state, &cells, Some(id)).min().map_or(0, |bottom| bottom - 1);
    land(state, id, to, layer);
    Ok(())
}

/// Moves a piece from its cell with all those above it there, which keep their order.
pub fn carry(state: &mut State, id: PieceId, from: Cell, to: Cell) -> Result<()> {
    let load = state.pieces.stack(from).iter().copied().skip_while(|&other| other != id);
    let mut journeys = Vec::new();
    for other in load {
        let corner = state.pieces[other].cell.unwrap_or(from);
        let shifted = || state.grid().step(to, state.grid().offset(from, corner));
        let end = if corner == from { Some(to) } else { shifted() };
        let end = end.ok_or_else(|| Error::refused("a large piece in the stack would leave the board"))?;
        room(state, end, state.pieces[other].size)?;
        journeys.push((other, end));
    }
    journeys.into_iter().try_for_each(|(piece, end)| move_piece(state, piece, end))
}

/// Makes two pieces on the board change places, and layers too.
pub fn swap(state: &mut State, first: PieceId, second: PieceId) -> Result<()> {
    let one = state.pieces[first];
    let other = state.pieces[second];
    if one.size != other.size {
        return Err(Error::refused(format!("pieces of sizes {} and {} cannot change places", one.size, other.size)));
    }
    let Some((here, there)) = one.cell.zip(other.cell) else { return Ok(()) };
    if here != there {
        state.pieces.change(second, |piece| piece.cell = None);
    }
    land(state, first, there, other.layer);
    land(state, second, here, one.layer);
    Ok(())
}
