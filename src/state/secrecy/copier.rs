//! Copies pieces and tables from one position to another, numbering them afresh in the order met.

use rustc_hash::FxHashMap;

use super::veiling;
use crate::state::parts::vars::Entries;
use crate::state::{Perspective, PieceId, TableId, Trail, Value};

pub(in crate::state) struct Copier<'a> {
    seen: Perspective<'a>,
    piece_ids: FxHashMap<PieceId, PieceId>,
    table_ids: FxHashMap<TableId, TableId>,
    /// The originals, in their new order.
    pub pieces: Vec<PieceId>,
    tables: Vec<TableId>,
    pub copied_tables: Vec<Entries>,
}

impl<'a> Copier<'a> {
    /// The pieces that the viewer sees get the first numbers, in the order of their cells.
    pub fn new(seen: Perspective<'a>) -> Self {
        let mut copier = Self {
            seen,
            piece_ids: FxHashMap::default(),
            table_ids: FxHashMap::default(),
            pieces: Vec::new(),
            tables: Vec::new(),
            copied_tables: Vec::new(),
        };
        for id in seen.pieces(None) {
            copier.piece(id);
        }
        copier
    }

    /// The trails of the pieces that the viewer has watched.
    pub fn trails(&mut self) -> Vec<Option<Trail>> {
        let seen = self.seen;
        let is_watched = |trail: &&Trail| {
            let piece = &seen.state.pieces[trail.piece];
            piece.cell.is_some() && (!seen.is_foggy() || piece.owner == seen.viewer)
        };
        let mut copy = |trail: &Trail| Trail { piece: self.piece(trail.piece), ..trail.clone() };
        seen.state.trails.iter().map(|trail| trail.as_ref().filter(is_watched).map(&mut copy)).collect()
    }

    pub fn piece(&mut self, id: PieceId) -> PieceId {
        *self.piece_ids.entry(id).or_insert_with(|| {
            self.pieces.push(id);
            PieceId(self.pieces.len() as u32 - 1)
        })
    }

    /// Copies a value with all the tables that it leads to. It uses no recursion, since scripts choose the depth.
    pub fn value(&mut self, value: &Value) -> Value {
        let is_foggy = self.seen.is_foggy();
        let is_erased = |value: &Value| is_foggy && veiling::is_veiled(value);
        if is_erased(value) {
            return Value::Nil;
        }
        let copy = self.renumber(value);
        while let Some(&table) = self.tables.get(self.copied_tables.len()) {
            let entries = self.seen.state.vars.table(table);
            self.number_keys(entries);
            let shown = entries.iter().filter(|(key, value)| !is_erased(key) && !is_erased(value));
            let entries = shown.map(|(key, value)| (self.renumber(key), self.renumber(value))).collect();
            self.copied_tables.push(entries);
        }
        copy
    }

    /// Numbers keys that are pieces out of sight by what is known of them. Their old order tells which was made first.
    fn number_keys(&mut self, entries: &Entries) {
        let seen = self.seen;
        let unnumbered = |(key, value): (&Value, &Value)| match *key {
            Value::Piece(id) if !self.piece_ids.contains_key(&id) => {
                let piece = &seen.state.pieces[id];
                Some((piece.owner.filter(|_| seen.sees_piece(piece)), seen.known_kind(id), value.clone(), id))
            }
            _ => None,
        };
        let mut keys: Vec<_> = entries.iter().filter_map(unnumbered).collect();
        keys.sort();
        for (.., id) in keys {
            self.piece(id);
        }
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
