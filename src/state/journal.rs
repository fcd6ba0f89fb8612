//! Undo: each change notes what it replaced.

use std::rc::Rc;

use super::piles::Pile;
use super::runs::Run;
use super::{
    Agenda, Cell, CellSet, Edge, MarkKey, Piece, PieceId, PileId, Seat, SeatSet, Slot, State, TableId, TerrainId, Turn,
    Value, Verdict, Word,
};

/// What was there before. The rare, large ones are boxed to keep the common ones small.
#[derive(Clone)]
pub(super) enum Change {
    NewPiece,
    Piece(PieceId, Piece),
    Var(Slot, Value),
    NewTable,
    Entry(TableId, Box<(Value, Value)>),
    Terrain(Cell, TerrainId),
    Mark(MarkKey, Option<SeatSet>),
    Edge((Cell, Cell), Option<Edge>),
    ItemAdded(PileId),
    ItemTaken(PileId, usize, Word),
    Pile(PileId, Box<Pile>),
    Agenda(Box<Agenda>),
    Verdict(Option<Verdict>),
    Sight(Option<Rc<[CellSet]>>),
    Run(Seat, Option<Run>),
    Draw(usize),
}

/// A moment to come back to. The turn is kept whole, since nearly every move changes it.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    changes: usize,
    turn: Turn,
}

pub(super) fn set_or_remove<K: Ord, V>(
    map: &mut std::collections::BTreeMap<K, V>,
    key: K,
    value: Option<V>,
) -> Option<V> {
    match value {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    }
}

impl State {
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { changes: self.journal.len(), turn: self.now.turn }
    }

    pub fn changes(&self) -> usize {
        self.journal.len()
    }

    pub fn has_changed_since(&self, checkpoint: Checkpoint) -> bool {
        self.journal.len() != checkpoint.changes || self.now.turn != checkpoint.turn
    }

    pub fn roll_back(&mut self, to: Checkpoint) {
        while self.journal.len() > to.changes {
            if let Some(change) = self.journal.pop() {
                self.revert(change);
            }
        }
        self.now.turn = to.turn;
    }

    fn revert(&mut self, change: Change) {
        match change {
            Change::NewPiece => self.forget_last_piece(),
            Change::Piece(id, piece) => self.overwrite_piece(id, piece),
            Change::Var(slot, value) => *self.slot_mut(slot) = value,
            Change::NewTable => drop(self.now.tables.pop()),
            Change::Entry(table, entry) => drop(self.overwrite_entry(table, entry.0, entry.1)),
            Change::Terrain(cell, terrain) => {
                self.now.terrain[cell.index()] = terrain;
                self.refresh_free(cell);
            }
            Change::Mark(key, seen) => drop(set_or_remove(&mut self.now.marks, key, seen)),
            Change::Edge(ends, edge) => drop(set_or_remove(&mut self.now.edges, ends, edge)),
            Change::ItemAdded(pile) => drop(self.now.piles[pile].items.pop()),
            Change::ItemTaken(pile, index, item) => self.now.piles[pile].items.insert(index, item),
            Change::Pile(id, pile) => self.now.piles[id] = *pile,
            Change::Agenda(agenda) => self.now.agenda = *agenda,
            Change::Verdict(verdict) => self.now.verdict = verdict,
            Change::Sight(sight) => self.now.sight = sight,
            Change::Run(seat, run) => self.now.runs[seat.index()] = run,
            Change::Draw(stream) => self.now.dice.undraw(stream),
        }
    }
}
