//! A view as plain data, which can go to another thread. A position cannot, since it shares its texts and its schema.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::dice::Dice;
use super::edges::Edges;
use super::journal::{Journalled, JournalledList, JournalledMap};
use super::marks::Marks;
use super::order::{Agenda, Order};
use super::pieces::Transfer;
use super::piles::{Pile, Piles};
use super::position::pieces_on;
use super::vars::Vars;
use super::{
    Arg, Bytes, Edge, MOST_SEATS, MarkKey, Move, Piece, PieceId, Question, Real, Schema, Seat, SeatSet, State, TableId,
    Teams, TerrainId, Trail, Turn, Value, View, Word,
};
use crate::base::Result;
use crate::board::{Cell, CellSet};

/// A view of a game that is not over.
pub struct Parcel {
    turn: Turn,
    skips: [u32; MOST_SEATS],
    questions: VecDeque<Question>,
    held: Option<PackedMove>,
    pieces: Vec<Piece>,
    transfers: Vec<Transfer>,
    terrain: Vec<TerrainId>,
    marks: BTreeMap<MarkKey, SeatSet>,
    edges: BTreeMap<(Cell, Cell), Edge>,
    piles: Vec<Pile>,
    values: Vec<PackedValue>,
    tables: Vec<Vec<(PackedValue, PackedValue)>>,
    sight: Option<Vec<CellSet>>,
    trails: Vec<Option<Trail>>,
    teams: Teams,
    /// The text of each word that it uses, since every schema numbers its words in its own way.
    words: FxHashMap<Word, String>,
}

struct PackedMove {
    rule: u16,
    args: Vec<Arg>,
    path: Vec<Cell>,
}

enum PackedValue {
    Nil,
    Int(i64),
    Real(Real),
    Text(String),
    Bytes(Bytes),
    Bool(bool),
    Cell(Cell),
    Seat(Seat),
    Piece(PieceId),
    Table(TableId),
}

impl PackedValue {
    fn of(value: &Value) -> Self {
        match value {
            Value::Nil => Self::Nil,
            Value::Int(whole) => Self::Int(*whole),
            Value::Real(real) => Self::Real(*real),
            Value::Text(text) => Self::Text(text.to_string()),
            Value::Bytes(bytes) => Self::Bytes(Bytes::clone(bytes)),
            Value::Bool(truth) => Self::Bool(*truth),
            Value::Cell(cell) => Self::Cell(*cell),
            Value::Seat(seat) => Self::Seat(*seat),
            Value::Piece(id) => Self::Piece(*id),
            Value::Table(id) => Self::Table(*id),
        }
    }

    fn unpack(self) -> Value {
        match self {
            Self::Nil => Value::Nil,
            Self::Int(whole) => Value::Int(whole),
            Self::Real(real) => Value::Real(real),
            Self::Text(text) => Value::Text(text.into()),
            Self::Bytes(bytes) => Value::Bytes(bytes.into()),
            Self::Bool(truth) => Value::Bool(truth),
            Self::Cell(cell) => Value::Cell(cell),
            Self::Seat(seat) => Value::Seat(seat),
            Self::Piece(id) => Value::Piece(id),
            Self::Table(id) => Value::Table(id),
        }
    }
}

impl Parcel {
    pub fn of(View { state, .. }: &View) -> Self {
        let Agenda { skips, questions, held } = state.order.agenda().clone();
        let held = held.map(|held| PackedMove { rule: held.rule, args: held.args().into(), path: held.path().into() });
        let piles = state.piles.all().to_vec();
        let items = piles.iter().flat_map(|pile| pile.items.iter().chain(pile.worn.iter().map(|(item, _)| item)));
        let chosen = held.iter().flat_map(|held| &held.args).filter_map(|arg| arg.word());
        let words = items.copied().chain(chosen).map(|word| (word, state.schema.words.text(word).to_string()));
        let entry = |(key, value)| (PackedValue::of(key), PackedValue::of(value));
        let table = |id| state.vars.table(TableId(id as u32)).iter().map(entry).collect();
        Self {
            words: words.collect(),
            turn: *state.turn(),
            skips,
            questions,
            held,
            pieces: (0..state.pieces.count() as u32).map(|id| state.pieces[PieceId(id)]).collect(),
            transfers: state.pieces.transfers().into(),
            terrain: state.terrain.to_vec(),
            marks: BTreeMap::clone(&state.marks.0),
            edges: BTreeMap::clone(&state.edges.0),
            piles,
            values: state.vars.values().iter().map(PackedValue::of).collect(),
            tables: (0..state.vars.table_count()).map(table).collect(),
            sight: state.sight.get().as_deref().map(Vec::from),
            trails: state.trails.to_vec(),
            teams: *state.teams(),
        }
    }

    /// The view's position again, for a schema that has been made from the same files.
    pub fn open(mut self, schema: &Rc<Schema>) -> Result<State> {
        let renumbered = |(word, text): (&Word, &String)| Ok((*word, schema.words.intern(text)?));
        let words = self.words.iter().map(renumbered).collect::<Result<FxHashMap<_, _>>>()?;
        for pile in &mut self.piles {
            let items = pile.items.iter_mut().chain(pile.worn.iter_mut().map(|(item, _)| item));
            items.for_each(|item| *item = words[item]);
        }
        let held = self.held.map(|PackedMove { rule, args, path }| {
            let mut action = Move::new(rule.into());
            args.into_iter().for_each(|arg| action.push(arg.word().map_or(arg, |word| Arg::Word(words[&word]))));
            action.set_path(path);
            action
        });
        let table = |entries: Vec<(PackedValue, PackedValue)>| {
            entries.into_iter().map(|(key, value)| (key.unpack(), value.unpack())).collect()
        };
        let values = self.values.into_iter().map(PackedValue::unpack).collect();
        Ok(State {
            schema: schema.clone(),
            order: Order::new(schema, self.turn, Agenda { skips: self.skips, questions: self.questions, held }, None),
            pieces: pieces_on(schema, &self.terrain, self.pieces, self.transfers),
            terrain: JournalledList::new(self.terrain),
            marks: Marks(JournalledMap::new(self.marks)),
            edges: Edges(JournalledMap::new(self.edges)),
            piles: Piles::new(self.piles),
            vars: Vars::new(schema, values, self.tables.into_iter().map(table).collect()),
            sight: Journalled::new(self.sight.map(Rc::from)),
            trails: JournalledList::new(self.trails),
            dice: Dice::new(0),
            teams: Journalled::new(self.teams),
            blindfolded: SeatSet::NONE,
            open_cells: Default::default(),
        })
    }
}
