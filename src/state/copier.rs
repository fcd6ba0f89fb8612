//! Copies pieces and tables from one position to another, numbering them afresh in the order met.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{PieceId, State, TableId, Value};

pub(super) struct Copier<'a> {
    from: &'a State,
    piece_ids: FxHashMap<PieceId, PieceId>,
    table_ids: FxHashMap<TableId, TableId>,
    /// The originals, in their new order.
    pub pieces: Vec<PieceId>,
    tables: Vec<TableId>,
    pub copied_tables: Vec<BTreeMap<Value, Value>>,
}

impl<'a> Copier<'a> {
    pub fn new(from: &'a State) -> Self {
        let (piece_ids, table_ids) = Default::default();
        Self { from, piece_ids, table_ids, pieces: Vec::new(), tables: Vec::new(), copied_tables: Vec::new() }
    }

    pub fn piece(&mut self, id: PieceId) -> PieceId {
        *self.piece_ids.entry(id).or_insert_with(|| {
            self.pieces.push(id);
            PieceId(self.pieces.len() as u32 - 1)
        })
    }

    /// Copies a value with all the tables that it leads to. It uses no recursion, since scripts choose the depth.
    pub fn value(&mut self, value: &Value) -> Value {
        let copy = self.renumber(value);
        while let Some(&table) = self.tables.get(self.copied_tables.len()) {
            let entries =
                self.from.table(table).iter().map(|(key, value)| (self.renumber(key), self.renumber(value))).collect();
            self.copied_tables.push(entries);
        }
        copy
    }

    fn renumber(&mut self, value: &Value) -> Value {
        match *value {
            Value::Piece(id) => Value::Piece(self.piece(id)),
            Value::Table(id) => Value::Table(*self.table_ids.entry(id).or_insert_with(|| {
                self.tables.push(id);
                TableId(self.tables.len() as u32 - 1)
            })),
            _ => value.clone(),
        }
    }
}
