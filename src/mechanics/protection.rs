//! Protection: a cell that a piece `protects` is closed to its rivals.

use std::cell::Ref;

use super::{Reaches, Traveller};
use crate::board::Cell;
use crate::state::{OpenCells, Perspective, Piece, PieceId, Seat, SeatSet, State};

fn protector(seen: Perspective, reaches: &Reaches, against: Seat, cell: Cell) -> Option<PieceId> {
    let is_rival = |piece: PieceId| seen.state.teams().are_rivals(against, seen.state.pieces[piece].owner);
    reaches.protects.first_covering(seen, cell, is_rival)
}

#[inline]
pub fn is_closed(seen: Perspective, reaches: &Reaches, to: Seat, cell: Cell) -> bool {
    protector(seen, reaches, to, cell).is_some()
}

/// All the open cells at once, which makes a crowded board quick. `None` unless every seat sees the same ones.
#[inline]
pub fn open_cells<'a>(state: &'a State, reaches: &Reaches) -> Option<Ref<'a, OpenCells>> {
    let is_public = reaches.is_protection_public && state.sight.get().is_none() && state.edges.is_empty();
    if is_public { state.open_cells(|open| update(state, reaches, open)) } else { None }
}

fn update(state: &State, reaches: &Reaches, open: &mut OpenCells) {
    let seen = state.seen_by(None);
    let protects = &reaches.protects;
    for cell in std::mem::take(&mut open.changed) {
        reconsider(seen, reaches, open, cell);
        match seen.piece_at(cell) {
            // It has taken no piece's place and is in no piece's way, so it only closes what it protects.
            Some(piece) if !open.occupied.contains(cell) && protects.has_only_steps() => {
                let Piece { kind, owner, .. } = state.pieces[piece];
                let close = |protected| close_to_rivals(seen, open, owner, protected);
                protects.of_kind(kind).each(seen, Traveller::Piece(piece), cell, close);
            }
            _ => {
                for near in protects.influenced_by(state.grid(), cell) {
                    reconsider(seen, reaches, open, near);
                }
            }
        }
        open.occupied.set(cell, seen.piece_at(cell).is_some());
    }
}

fn reconsider(seen: Perspective, reaches: &Reaches, open: &mut OpenCells, cell: Cell) {
    let teams = seen.state.teams();
    let protecting = seats_protecting(seen, reaches, cell);
    for seat in seen.schema().all_seats().iter() {
        let is_open = teams.of(seat).covers(protecting);
        open.empty[seat.index()].set(cell, is_open && seen.seems_empty(cell));
        open.enemy[seat.index()].set(cell, is_open && teams.are_rivals(seat, seen.owner_at(cell)));
    }
}

fn close_to_rivals(seen: Perspective, open: &mut OpenCells, protector: Option<Seat>, cell: Cell) {
    let teams = seen.state.teams();
    for rival in seen.schema().all_seats().iter().filter(|&seat| teams.are_rivals(seat, protector)) {
        open.empty[rival.index()].set(cell, false);
        open.enemy[rival.index()].set(cell, false);
    }
}

fn seats_protecting(seen: Perspective, reaches: &Reaches, cell: Cell) -> SeatSet {
    let mut found = SeatSet::NONE;
    let owner = |piece: PieceId| SeatSet::of(seen.state.pieces[piece].owner);
    while let Some(piece) = reaches.protects.first_covering(seen, cell, |piece| !found.covers(owner(piece))) {
        found = found.union(owner(piece));
    }
    found
}

/// Why a cell is closed to a seat, if it is.
pub fn refusal(seen: Perspective, reaches: &Reaches, to: Seat, cell: Cell) -> Option<String> {
    let protector = seen.locate(protector(seen, reaches, to, cell)?)?;
    Some(format!("{} is protected by {protector}", seen.grid().name(cell)))
}
