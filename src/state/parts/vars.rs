//! Variables of the game, of seats and of pieces, and the tables inside them.

use std::collections::BTreeMap;
use std::ops::Bound;

use super::journal::{Journal, Undo, set_or_remove};
use crate::state::{Data, PieceId, Schema, Slot, TableId, Value};

/// Tables can share parts and contain themselves, so spelling one out has to stop somewhere.
const DEEPEST_EXPORT: usize = 16;
const LARGEST_EXPORT: usize = 100_000;

pub(in crate::state) type Entries = BTreeMap<Value, Value>;

#[derive(Clone)]
enum Change {
    Value(usize, Value),
    NewPiece,
    NewTable,
    /// A key, and the value that it had.
    Entry(TableId, Value, Value),
}

#[derive(Clone, PartialEq)]
pub struct Vars {
    /// The game's variables, then a run for each seat, then a run for each piece.
    values: Vec<Value>,
    seats: Runs,
    pieces: Runs,
    tables: Vec<Entries>,
    journal: Journal<Change>,
}

/// Where the values of one sort of holder are.
#[derive(Clone, Copy, PartialEq)]
struct Runs {
    start: usize,
    each: usize,
}

impl Vars {
    /// The values are in the order of [`Schema::var_slots`], and then those of each piece.
    pub(in crate::state) fn new(schema: &Schema, values: Vec<Value>, tables: Vec<Entries>) -> Self {
        let seats = Runs { start: schema.vars.len(), each: schema.seat_vars.len() };
        let pieces = Runs { start: seats.start + schema.seats.len() * seats.each, each: schema.piece_vars.len() };
        Self { values, seats, pieces, tables, journal: Journal::new() }
    }

    pub(in crate::state) fn values(&self) -> &[Value] {
        &self.values
    }

    pub(in crate::state) fn tables(&self) -> &[Entries] {
        &self.tables
    }

    #[inline]
    fn index(&self, slot: Slot) -> usize {
        match slot {
            Slot::Game(index) => index,
            Slot::Seat(seat, index) => self.seats.start + seat.index() * self.seats.each + index,
            Slot::Piece(id, index) => self.pieces.start + id.0 as usize * self.pieces.each + index,
        }
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> &Value {
        &self.values[self.index(slot)]
    }

    pub fn set(&mut self, slot: Slot, value: Value) {
        let index = self.index(slot);
        let before = std::mem::replace(&mut self.values[index], value);
        self.journal.note(Change::Value(index, before));
    }

    #[inline]
    pub fn assign(&mut self, slot: Slot, data: &Data) {
        let value = self.store(data);
        self.set(slot, value);
    }

    /// Gives the newest piece its values.
    pub(in crate::state) fn add_piece(&mut self, starts: &[Data]) {
        for start in starts {
            let value = self.store(start);
            self.values.push(value);
        }
        self.journal.note(Change::NewPiece);
    }

    /// Gives the data's tables a home in this position.
    fn store(&mut self, data: &Data) -> Value {
        match data {
            Data::Plain(value) => value.clone(),
            Data::Table(entries) => {
                let filled = entries.iter().filter(|(_, data)| *data != Data::NIL);
                let table = filled.map(|(key, data)| (key.clone(), self.store(data))).collect();
                self.tables.push(table);
                self.journal.note(Change::NewTable);
                Value::Table(TableId(self.tables.len() as u32 - 1))
            }
        }
    }

    /// The pieces that have been given a value.
    pub(in crate::state) fn pieces_changed_since(&self, changes: usize) -> impl Iterator<Item = PieceId> {
        self.journal.since(changes).iter().filter_map(|change| match change {
            Change::Value(index, _) => {
                Some(PieceId(index.checked_sub(self.pieces.start)?.checked_div(self.pieces.each)? as u32))
            }
            _ => None,
        })
    }

    /// How many tables there have been.
    pub fn table_count(&self) -> usize {
        self.tables.len()
    }

    pub fn has_table(&self, table: TableId) -> bool {
        (table.0 as usize) < self.tables.len()
    }

    pub(in crate::state) fn table(&self, table: TableId) -> &Entries {
        &self.tables[table.0 as usize]
    }

    pub fn entry(&self, table: TableId, key: &Value) -> &Value {
        self.table(table).get(key).unwrap_or(&Value::Nil)
    }

    pub fn entry_after(&self, table: TableId, key: &Value) -> Option<(&Value, &Value)> {
        self.table(table).range((Bound::Excluded(key), Bound::Unbounded)).next()
    }

    /// As Lua's `#`: the last index of the list part.
    pub fn table_len(&self, table: TableId) -> i64 {
        let mut indexes = self.table(table).range(Value::Int(1)..=Value::Int(i64::MAX)).map(|(key, _)| key);
        match (indexes.next(), indexes.next_back()) {
            (Some(Value::Int(1)), Some(Value::Int(last))) => *last,
            (Some(Value::Int(1)), _) => 1,
            _ => 0,
        }
    }

    pub fn assign_entry(&mut self, table: TableId, key: Value, data: &Data) {
        let value = self.store(data);
        let before = self.overwrite_entry(table, key.clone(), value);
        self.journal.note(Change::Entry(table, key, before));
    }

    fn overwrite_entry(&mut self, table: TableId, key: Value, value: Value) -> Value {
        let value = (value != Value::Nil).then_some(value);
        set_or_remove(&mut self.tables[table.0 as usize], key, value).unwrap_or(Value::Nil)
    }

    /// Spells a value's tables out.
    pub fn export(&self, value: &Value) -> Data {
        let mut room = LARGEST_EXPORT;
        self.export_within(value, DEEPEST_EXPORT, &mut room)
    }

    fn export_within(&self, value: &Value, depth: usize, room: &mut usize) -> Data {
        let Value::Table(table) = value else { return Data::Plain(value.clone()) };
        let entries = self.table(*table);
        if depth == 0 || entries.len() > *room {
            return Data::text("…");
        }
        *room -= entries.len();
        Data::Table(
            entries.iter().map(|(key, value)| (key.clone(), self.export_within(value, depth - 1, room))).collect(),
        )
    }
}

impl Undo for Vars {
    fn changes(&self) -> usize {
        self.journal.len()
    }

    fn roll_back(&mut self, changes: usize) {
        while let Some(change) = self.journal.take_after(changes) {
            match change {
                Change::Value(index, value) => self.values[index] = value,
                Change::NewPiece => self.values.truncate(self.values.len() - self.pieces.each),
                Change::NewTable => _ = self.tables.pop(),
                Change::Entry(table, key, value) => _ = self.overwrite_entry(table, key, value),
            }
        }
    }
}
