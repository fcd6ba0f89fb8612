//! Keys by which a search knows a position that it has met before, by another order of moves.
//!
//! They are quick, and the same in every engine. Unlike digests, they are never stored.

use std::hash::{Hash, Hasher};

use super::parts::journal::Undo;
use super::{Slot, State, Value, mix};
use crate::base::KeyHasher;
use crate::board::Cell;

/// Tables may contain themselves, so those that lie deeper than this count as alike.
const DEEPEST_TABLE: u8 = 4;
/// A table's key that is larger than this is taken for the digest of a position.
const LARGEST_PLAIN_KEY: i64 = u32::MAX as i64;

/// For a cell's terrain and pieces. It is 0 for a plain, empty one.
#[inline]
pub fn of_cell(state: &State, cell: Cell) -> u64 {
    let mut contents = u64::from(state.terrain(cell));
    for &id in state.pieces.stack(cell) {
        let piece = &state.pieces[id];
        let owner = piece.owner.map_or(0, |seat| seat.0 + 1);
        let details = u32::from_le_bytes([1, piece.kind, owner, u8::from(piece.moved)]);
        contents = mix(&[contents ^ u64::from(details) << 8 ^ piece.known.bits() << 40]);
    }
    if contents == 0 { 0 } else { mix(&[contents, cell.0.into()]) }
}

/// For all that the cells' keys leave out, but for the tables in which rules count repetitions: those would tell
/// every order of moves apart.
pub fn of_the_rest(state: &State) -> u64 {
    let mut key = Key { state, hasher: KeyHasher::default() };
    key.add_turn_order();
    key.add_variables();
    key.add_piles();
    key.add_marks_and_edges();
    mix(&[key.hasher.finish()])
}

struct Key<'a> {
    state: &'a State,
    hasher: KeyHasher,
}

impl Key<'_> {
    fn add(&mut self, fact: impl Hash) {
        fact.hash(&mut self.hasher);
    }

    fn add_turn_order(&mut self) {
        let state = self.state;
        let turn = state.turn();
        self.add([turn.seat.0, turn.mover.0, turn.phase, turn.passed, turn.acted.into(), turn.reversed.into()]);
        self.add((turn.number, turn.round, turn.again, turn.next, turn.out.bits()));
        let agenda = state.order.agenda();
        self.add((agenda.questions.len(), agenda.held.len()));
        for held in &agenda.held {
            self.add(held.action.rule);
            held.action.cells().for_each(|cell| self.add(cell));
        }
        for seat in state.schema.all_seats().iter() {
            self.add((agenda.skips[seat.index()], agenda.seating.player_in(seat), state.teams().of(seat).bits()));
            for crossing in state.trails[seat.index()].iter().flat_map(|trail| &trail.crossings) {
                self.add((crossing.low, crossing.high));
            }
        }
    }

    fn add_variables(&mut self) {
        let state = self.state;
        for (slot, _) in state.schema.var_slots() {
            self.add_value(state.vars.get(slot), 0);
        }
        for index in 0..state.schema.piece_vars.len() {
            for id in state.pieces.standing(None) {
                self.add_value(state.vars.get(Slot::Piece(id, index)), 0);
            }
        }
    }

    fn add_value(&mut self, value: &Value, depth: u8) {
        self.add(std::mem::discriminant(value));
        match value {
            Value::Nil => {}
            Value::Int(whole) => self.add(whole),
            Value::Real(real) => self.add(real.0.to_bits()),
            Value::Text(text) => self.add(text),
            Value::Bytes(bytes) => self.add(&bytes.exact),
            Value::Bool(truth) => self.add(truth),
            Value::Cell(cell) => self.add(cell),
            Value::Seat(seat) => self.add(seat),
            Value::Piece(id) => self.add((self.state.pieces[*id].cell, self.state.pieces[*id].kind)),
            Value::Table(_) if depth == DEEPEST_TABLE => {}
            Value::Table(table) => {
                let is_plain = |key: &Value| key.whole().is_none_or(|whole| whole <= LARGEST_PLAIN_KEY);
                for (key, item) in self.state.vars.table(*table).iter().take_while(|(key, _)| is_plain(key)) {
                    self.add_value(key, depth + 1);
                    self.add_value(item, depth + 1);
                }
            }
        }
    }

    fn add_piles(&mut self) {
        let state = self.state;
        for pile in state.piles.all() {
            self.add(pile.items.len());
            for &item in &pile.items {
                self.add(state.schema.words.digest(item));
            }
            for (_, wear) in &pile.worn {
                self.add((wear.uses, wear.ready_after));
            }
        }
    }

    fn add_marks_and_edges(&mut self) {
        let state = self.state;
        for mark in state.marks.0.keys() {
            self.add((mark.cell, mark.mark, mark.owner));
        }
        if state.edges.0.changes() > 0 {
            state.edges.all().for_each(|(ends, _)| self.add(ends));
        }
    }
}
