//! Variables of the game, of seats and of pieces, and the tables inside them.

use std::collections::BTreeMap;
use std::ops::Bound;

use super::journal::{Change, set_or_remove};
use super::{Data, PieceId, Seat, State, TableId, Value, Viewer, Visibility};

/// Where a variable is kept: its holder, and its index among those declared for such holders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Game(usize),
    Seat(Seat, usize),
    Piece(PieceId, usize),
}

/// Tables can share parts and contain themselves, so spelling one out has to stop somewhere.
const DEEPEST_EXPORT: usize = 16;
const LARGEST_EXPORT: usize = 100_000;

impl State {
    fn slot_index(&self, slot: Slot) -> usize {
        match slot {
            Slot::Game(index) => index,
            Slot::Seat(seat, index) => self.schema.vars.len() + seat.index() * self.schema.seat_vars.len() + index,
            Slot::Piece(id, index) => id.0 as usize * self.schema.piece_vars.len() + index,
        }
    }

    pub fn var(&self, slot: Slot) -> &Value {
        let values = if matches!(slot, Slot::Piece(..)) { &self.now.piece_values } else { &self.now.vars };
        &values[self.slot_index(slot)]
    }

    pub(super) fn slot_mut(&mut self, slot: Slot) -> &mut Value {
        let index = self.slot_index(slot);
        let values = if matches!(slot, Slot::Piece(..)) { &mut self.now.piece_values } else { &mut self.now.vars };
        &mut values[index]
    }

    pub fn sees_var(&self, viewer: Viewer, slot: Slot) -> bool {
        match slot {
            Slot::Game(index) => self.schema.vars[index].visible.admits(None, viewer),
            Slot::Seat(seat, index) => self.schema.seat_vars[index].visible.admits(Some(seat), viewer),
            Slot::Piece(id, index) => match self.schema.piece_vars[index].visible {
                Visibility::Known => self.known_kind(viewer, id).is_some(),
                visible => visible.admits(self.piece(id).owner, viewer) && self.sees_piece(viewer, self.piece(id)),
            },
        }
    }

    pub fn seen_var(&self, viewer: Viewer, slot: Slot) -> &Value {
        if self.sees_var(viewer, slot) { self.var(slot) } else { &Value::Nil }
    }

    pub fn set_var(&mut self, slot: Slot, value: Value) {
        let before = std::mem::replace(self.slot_mut(slot), value);
        self.journal.push(Change::Var(slot, before));
    }

    #[inline]
    pub fn assign(&mut self, slot: Slot, data: &Data) {
        let value = self.store(data);
        self.set_var(slot, value);
    }

    /// Gives a variable its declared starting value.
    pub fn reset_var(&mut self, slot: Slot) {
        let schema = self.schema.clone();
        let start = match slot {
            Slot::Game(index) => &schema.vars[index].start,
            Slot::Seat(_, index) => &schema.seat_vars[index].start,
            Slot::Piece(id, index) => &schema.kind(self.piece(id).kind).values[index],
        };
        self.assign(slot, start);
    }

    /// A value in the viewer's words, with tables as Lua writes them.
    pub fn spell(&self, viewer: Viewer, data: &Data) -> String {
        match data {
            Data::Plain(Value::Cell(cell)) => self.grid().name(*cell),
            Data::Plain(Value::Seat(seat)) => self.schema.seat(*seat).name.clone(),
            Data::Plain(Value::Piece(id)) => self.describe(viewer, *id),
            Data::Plain(table @ Value::Table(_)) => self.spell(viewer, &self.export(table)),
            Data::Plain(value) => value.spell_plain(),
            Data::Table(entries) if entries.is_empty() => "{}".into(),
            Data::Table(entries) => {
                let is_list = Data::is_list(entries);
                let key = |key: &Value| {
                    if is_list {
                        String::new()
                    } else {
                        format!("{} = ", self.spell(viewer, &Data::Plain(key.clone())))
                    }
                };
                format!(
                    "{{ {} }}",
                    crate::base::text::join(
                        entries.iter().map(|(name, data)| key(name) + &self.spell(viewer, data)),
                        ", "
                    )
                )
            }
        }
    }

    /// Gives the data's tables a home in this position.
    pub fn store(&mut self, data: &Data) -> Value {
        match data {
            Data::Plain(value) => value.clone(),
            Data::Table(entries) => {
                let filled = entries.iter().filter(|(_, data)| *data != Data::NIL);
                let table = filled.map(|(key, data)| (key.clone(), self.store(data))).collect();
                self.now.tables.push(table);
                self.journal.push(Change::NewTable);
                Value::Table(TableId(self.now.tables.len() as u32 - 1))
            }
        }
    }

    pub fn has_table(&self, table: TableId) -> bool {
        (table.0 as usize) < self.now.tables.len()
    }

    pub(super) fn table(&self, table: TableId) -> &BTreeMap<Value, Value> {
        &self.now.tables[table.0 as usize]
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

    pub fn set_entry(&mut self, table: TableId, key: Value, value: Value) {
        let before = self.overwrite_entry(table, key.clone(), value);
        self.journal.push(Change::Entry(table, Box::new((key, before))));
    }

    pub(super) fn overwrite_entry(&mut self, table: TableId, key: Value, value: Value) -> Value {
        let value = (value != Value::Nil).then_some(value);
        set_or_remove(&mut self.now.tables[table.0 as usize], key, value).unwrap_or(Value::Nil)
    }

    /// Spells a value's tables out.
    pub fn export(&self, value: &Value) -> Data {
        self.export_within(value, DEEPEST_EXPORT, &mut { LARGEST_EXPORT })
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
