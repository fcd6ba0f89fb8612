//! One number for all that every seat sees on the board.
//!
//! Scripts keep it in variables, which saves replay, so it must be the same on every machine and in every release. It
//! goes by names, which outlast a change of rules, and adds its parts up, so that their order does not matter.

use super::digest_parts::{Part, PieceSum, at};
use crate::base::hash::{of_bytes, of_text};
use crate::board::Cell;
use crate::state::{Data, Perspective, PieceId, Seat, Slot, State, Value, Visibility, mix};

/// As many as a float holds exactly, so that the number comes through JSON.
pub(super) const BITS: u32 = 53;

pub fn digest(state: &State) -> i64 {
    let schema = &state.schema;
    let referee = state.seen_by(None);
    let are_pieces_plain = schema.piece_vars.is_empty() && state.sight.get().is_none();
    let mut sum = if schema.has_stacks {
        of_stacks(referee)
    } else if are_pieces_plain {
        state.pieces.sum(|| PieceSum::new(schema.kinds.iter().map(|kind| &*kind.name), schema.all_seats()))
    } else {
        referee.pieces(None).filter_map(|id| of_piece(referee, id)).fold(0, u64::wrapping_add)
    };
    if !state.marks.0.is_empty() {
        sum = sum.wrapping_add(of_marks(state));
    }
    // No stop at the first that is rough, since the compiler then looks at many at once.
    if state.terrain.iter().fold(0, |any, terrain| any | terrain) != 0 {
        sum = sum.wrapping_add(of_terrain(state));
    }
    (sum >> (u64::BITS - BITS)) as i64
}

/// A piece counts on each of its cells, with how many lie under it there.
fn of_stacks(referee: Perspective) -> u64 {
    let mut sum: u64 = 0;
    for cell in referee.state.pieces.occupied().iter() {
        for (level, piece) in (0..).zip(referee.stack(cell).filter_map(|id| of_piece(referee, id))) {
            sum = sum.wrapping_add(mix(&[piece, cell.0.into(), level]));
        }
    }
    sum
}

fn of_marks(state: &State) -> u64 {
    let schema = &state.schema;
    let marks = state.marks.0.iter();
    let public = marks.filter(|(_, seen)| seen.covers(schema.all_seats())).map(|(key, _)| {
        mix(&[at(Part::Mark, key.cell, key.owner), of_text(&schema.marks[usize::from(key.mark)].name)])
    });
    public.fold(0, u64::wrapping_add)
}

fn of_terrain(state: &State) -> u64 {
    let rough = (0..).map(Cell).zip(state.terrain.iter()).filter(|(_, terrain)| **terrain != 0);
    let parts = rough
        .map(|(cell, &terrain)| mix(&[at(Part::Terrain, cell, None), of_text(&state.schema.terrain(terrain).name)]));
    parts.fold(0, u64::wrapping_add)
}

/// Where every seat sees a piece. Under fog no seat's piece counts, since whether the others see it is their secret.
fn public_cell(state: &State, id: PieceId) -> Option<Cell> {
    let piece = &state.pieces[id];
    piece.cell.filter(|_| piece.owner.is_none() || state.sight.get().is_none())
}

fn of_piece(referee: Perspective, id: PieceId) -> Option<u64> {
    let state = referee.state;
    let schema = referee.schema();
    let piece = &state.pieces[id];
    let cell = public_cell(state, id)?;
    let kind = piece.kind_for(schema.all_seats());
    let is_disguised = kind.is_some() && !piece.known.covers(schema.all_seats());
    let eyes = if is_disguised { state.seen_by(Some(Seat::WATCHER)) } else { referee };
    let mut sum = kind.map_or(0, |kind| of_text(&schema.kind(kind).name));
    for (index, var) in schema.piece_vars.iter().enumerate() {
        let value = eyes.var(Slot::Piece(id, index));
        let is_public = match var.visible {
            Visibility::Known => kind.is_some(),
            visible => visible.audience(piece.owner).covers(schema.all_seats()),
        };
        if is_public && *value != Value::Nil {
            sum = sum.wrapping_add(mix(&[of_text(&var.name), of_data(state, &state.vars.export(value))]));
        }
    }
    Some(mix(&[at(Part::Piece, cell, piece.owner), sum]))
}

fn of_data(state: &State, data: &Data) -> u64 {
    match data {
        Data::Plain(value) => of_value(state, value),
        Data::Table(entries) => {
            let entry = |(key, item): &(Value, Data)| mix(&[of_value(state, key), of_data(state, item)]);
            entries.iter().map(entry).fold(Part::Value as u64, u64::wrapping_add)
        }
    }
}

fn of_value(state: &State, value: &Value) -> u64 {
    mix(&match value {
        Value::Nil | Value::Table(_) => [0, 0],
        Value::Int(whole) => [1, *whole as u64],
        // Lua takes 2.0 for 2.
        Value::Real(real) if real.0 as i64 as f64 == real.0 => [1, real.0 as i64 as u64],
        Value::Real(real) if real.0.is_nan() => [2, 0],
        Value::Real(real) => [2, real.0.to_bits()],
        Value::Text(text) => [3, of_text(text)],
        Value::Bytes(bytes) => [3, of_bytes(&bytes.exact)],
        Value::Bool(truth) => [4, u64::from(*truth)],
        Value::Cell(cell) => [5, cell.0.into()],
        Value::Seat(seat) => [6, seat.0.into()],
        Value::Piece(id) => [7, public_cell(state, *id).map_or(0, |cell| 1 + u64::from(cell.0))],
    })
}
