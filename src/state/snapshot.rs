//! A position as plain data, with no schema, journal, index or dice. It can go to another thread.
//!
//! Every `State` is made from one of these: at the start, for a view, for other rules, and for another thread.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::parts::order::Agenda;
use super::parts::pieces::Transfer;
use super::parts::piles::Pile;
use super::parts::vars::Entries;
use super::{Edge, MarkKey, Piece, Schema, SeatSet, Teams, TerrainId, Trail, Turn, Value, Verdict, Word};
use crate::board::{Cell, CellSet};

pub(super) struct Snapshot {
    pub turn: Turn,
    pub agenda: Agenda,
    pub verdict: Option<Verdict>,
    pub pieces: Vec<Piece>,
    pub transfers: Vec<Transfer>,
    pub terrain: Vec<TerrainId>,
    pub marks: BTreeMap<MarkKey, SeatSet>,
    pub edges: BTreeMap<(Cell, Cell), Edge>,
    pub piles: Vec<Pile>,
    /// In the order of [`Schema::var_slots`], and then those of each piece.
    pub values: Vec<Value>,
    pub tables: Vec<Entries>,
    pub sight: Option<Arc<[CellSet]>>,
    pub trails: Vec<Option<Trail>>,
    pub teams: Teams,
}

impl Snapshot {
    /// An empty board, with the piles as declared and every variable nil.
    pub fn blank(schema: &Schema) -> Self {
        Self {
            turn: Turn::first(schema),
            agenda: Agenda::default(),
            verdict: None,
            pieces: Vec::new(),
            transfers: Vec::new(),
            terrain: schema.map.clone(),
            marks: BTreeMap::new(),
            edges: schema.edges.clone(),
            piles: schema.piles.iter().map(|spec| Pile::new(schema, spec)).collect(),
            values: vec![Value::Nil; schema.var_slots().count()],
            tables: Vec::new(),
            sight: None,
            trails: vec![None; schema.seats.len()],
            teams: Teams::declared(schema),
        }
    }

    /// Each place that holds a word. Every schema numbers its words in its own way.
    pub fn words_mut(&mut self) -> impl Iterator<Item = &mut Word> {
        let items = self.piles.iter_mut().flat_map(Pile::words_mut);
        let arguments =
            self.agenda.held.iter_mut().flat_map(|held| held.action.words_mut().chain(held.announced.words_mut()));
        items.chain(arguments)
    }
}
