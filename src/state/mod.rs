//! Everything that a game's position consists of. No Lua and no I/O.
//!
//! Every change is journalled, so any position can be rolled back to an earlier [`Checkpoint`].

mod action;
mod carry;
mod cell_set;
mod copier;
mod dice;
mod direction;
mod edges;
mod grid;
mod journal;
mod knowledge;
mod lines;
mod marks;
mod order;
mod pieces;
mod piles;
mod runs;
mod schema;
mod seat;
mod turn;
mod value;
mod vars;
mod view;
mod words;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use action::{Arg, MOST_ARGS, Move};
pub use cell_set::CellSet;
pub use dice::{Generator, Rigged, Roll, Stream, mix};
pub use direction::Direction;
pub use edges::{Edge, EdgeSort};
pub use grid::{Cell, Grid, LONGEST_SIDE};
pub use journal::Checkpoint;
pub use knowledge::Stock;
pub use marks::MarkKey;
pub use pieces::{Piece, PieceId};
pub use schema::*;
pub use seat::{MOST_SEATS, Seat, SeatSet, Viewer};
pub use turn::{Agenda, Question, Stage, Turn, Verdict};
pub use value::{Data, Real, TableId, Value};
pub use vars::Slot;
pub use view::View;
pub use words::{Word, Words};

#[derive(Clone, PartialEq)]
pub struct Position {
    pub turn: Turn,
    agenda: Agenda,
    verdict: Option<Verdict>,
    pieces: Vec<Piece>,
    /// One run of `schema.piece_vars.len()` values for each piece.
    piece_values: Vec<Value>,
    terrain: Vec<TerrainId>,
    /// Each mark with the seats that see it.
    marks: BTreeMap<MarkKey, SeatSet>,
    edges: BTreeMap<(Cell, Cell), Edge>,
    piles: Vec<piles::Pile>,
    /// The game's variables, then a run for each seat.
    vars: Vec<Value>,
    tables: Vec<BTreeMap<Value, Value>>,
    /// The cells that each seat sees; `None` when all see all.
    sight: Option<Rc<[CellSet]>>,
    runs: Vec<Option<runs::Run>>,
    dice: dice::Dice,
}

/// A position, with the indexes that make it quick to search and the journal that undoes it.
#[derive(Clone)]
pub struct State {
    pub schema: Rc<Schema>,
    pub now: Position,
    board: Vec<Option<PieceId>>,
    /// Cells with no piece, on terrain that a piece may enter.
    free: CellSet,
    blocked: CellSet,
    occupied: CellSet,
    held: Vec<CellSet>,
    journal: Vec<journal::Change>,
    pub traces: Traces,
}

/// What the move being made has done so far. It is no part of the position.
#[derive(Clone, Default)]
pub struct Traces {
    /// Cells whose piece came, went or changed.
    pub changed: Vec<Cell>,
    pub arrivals: Vec<(PieceId, Cell)>,
    /// Pieces that left the board or their side, each with the seat that lost it.
    pub departures: Vec<(PieceId, Seat)>,
    pub rolls: Vec<Roll>,
    /// Recorded outcomes to repeat, last first.
    pub replay: Vec<Roll>,
}

impl Traces {
    #[inline]
    pub fn clear(&mut self) {
        self.changed.clear();
        self.arrivals.clear();
        self.departures.clear();
        self.rolls.clear();
    }
}

impl State {
    /// An empty board, with piles and variables as declared.
    pub fn new(schema: Rc<Schema>, seed: u64) -> Self {
        let position = Position {
            turn: Turn::first(&schema),
            agenda: Agenda::default(),
            verdict: None,
            pieces: Vec::new(),
            piece_values: Vec::new(),
            terrain: schema.map.clone(),
            marks: BTreeMap::new(),
            edges: schema.edges.clone(),
            piles: schema.piles.iter().map(piles::Pile::new).collect(),
            vars: Vec::new(),
            tables: Vec::new(),
            sight: None,
            runs: vec![None; schema.seats.len()],
            dice: dice::Dice::new(seed),
        };
        let mut state = Self::from_position(schema.clone(), position);
        state.now.vars = schema.var_slots().map(|(_, var)| state.store(&var.start)).collect();
        state.journal.clear();
        state
    }

    fn from_position(schema: Rc<Schema>, now: Position) -> Self {
        let nothing = CellSet::new(schema.grid.area());
        let mut state = Self {
            board: vec![None; schema.grid.area()],
            free: nothing.clone(),
            blocked: nothing.clone(),
            held: vec![nothing.clone(); schema.seats.len()],
            occupied: nothing,
            journal: Vec::new(),
            traces: Traces::default(),
            now,
            schema: schema.clone(),
        };
        schema.grid.cells().iter().for_each(|cell| state.refresh_free(cell));
        (0..state.now.pieces.len() as u32).for_each(|id| state.index_piece(PieceId(id)));
        state
    }

    /// How many pieces and tables there have been.
    pub fn sizes(&self) -> (usize, usize) {
        (self.now.pieces.len(), self.now.tables.len())
    }

    pub fn grid(&self) -> &Grid {
        &self.schema.grid
    }

    pub fn terrain(&self, cell: Cell) -> TerrainId {
        self.now.terrain[cell.index()]
    }

    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.blocked.contains(cell)
    }

    pub fn set_terrain(&mut self, cell: Cell, terrain: TerrainId) {
        self.journal.push(journal::Change::Terrain(cell, self.terrain(cell)));
        self.now.terrain[cell.index()] = terrain;
        self.refresh_free(cell);
    }

    fn refresh_free(&mut self, cell: Cell) {
        self.blocked.set(cell, self.schema.terrains[self.terrain(cell) as usize].blocks);
        self.free.set(cell, self.board[cell.index()].is_none() && !self.is_blocked(cell));
    }
}
