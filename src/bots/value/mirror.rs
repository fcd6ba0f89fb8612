//! A plain copy of the board, which follows the position and tells what has changed.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::board::{Cell, Offset};
use crate::engine::Simulator;
use crate::mechanics::{Reach, Traveller};
use crate::state::{KindId, Seat, SeatSet, State, Watcher, transposition};

#[derive(Clone, Copy, PartialEq)]
pub enum Occupant {
    Nothing,
    /// The empty cell on which a dropped piece would land.
    Landing,
    /// A hole, terrain that blocks, or a piece that belongs to nobody.
    Obstacle,
    Piece {
        owner: Seat,
        kind: KindId,
        is_hidden: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub struct Site {
    pub occupant: Occupant,
    pub protectors: SeatSet,
}

pub struct Change {
    pub cell: Cell,
    pub before: Site,
    pub after: Site,
}

/// It begins with an empty board.
pub struct Mirror {
    sites: Vec<Site>,
    keys: Vec<u64>,
    /// Stands for all that is on the board.
    pub key: u64,
    /// What was new when it last followed the position.
    pub changes: Vec<Change>,
    watcher: Watcher,
    touched: Vec<Cell>,
    /// For each cell whose piece protects some: its owner, and those.
    guards: FxHashMap<Cell, (Seat, SmallVec<[Cell; 4]>)>,
    /// For each cell and seat, how many of its pieces protect that cell. It is empty until one does.
    guard_counts: Vec<u16>,
}

impl Mirror {
    pub fn new(area: usize) -> Self {
        Self {
            sites: vec![Site { occupant: Occupant::Nothing, protectors: SeatSet::NONE }; area],
            keys: vec![0; area],
            key: 0,
            changes: Vec::new(),
            watcher: Watcher::default(),
            touched: Vec::new(),
            guards: FxHashMap::default(),
            guard_counts: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn site(&self, cell: Cell) -> Site {
        self.sites[cell.index()]
    }

    #[inline(always)]
    pub fn occupant(&self, cell: Cell) -> Occupant {
        self.sites[cell.index()].occupant
    }

    /// Its time depends on what has changed, and not on the board.
    pub fn follow(&mut self, simulator: &Simulator) {
        self.changes.clear();
        self.touched.clear();
        simulator.take_touched(&mut self.watcher, &mut self.touched);
        simulator.charge(self.touched.len());
        let state = &*simulator.state();
        for index in 0..self.touched.len() {
            let cell = self.touched[index];
            let key = transposition::of_cell(state, cell);
            self.key ^= std::mem::replace(&mut self.keys[cell.index()], key) ^ key;
            self.copy_occupant(state, cell);
            if state.schema.has_gravity {
                state.grid().step(cell, Offset::FORWARD).inspect(|&above| self.copy_occupant(state, above));
            }
        }
        if let Some(reaches) = simulator.rules().protection() {
            self.copy_protection(state, &reaches.protects);
        }
    }

    #[inline(always)]
    fn copy_occupant(&mut self, state: &State, cell: Cell) {
        self.set(cell, Site { occupant: occupant(state, cell), ..self.site(cell) });
    }

    fn copy_protection(&mut self, state: &State, protects: &Reach) {
        // A piece may have come into the way of any that protects from afar.
        if !protects.has_only_steps() && !self.touched.is_empty() {
            self.touched.extend(state.pieces.occupied().iter());
        }
        self.guard_counts.resize(self.sites.len() * state.schema.seats.len(), 0);
        for index in 0..self.touched.len() {
            let cell = self.touched[index];
            let before = self.guards.remove(&cell);
            if let Some((id, Occupant::Piece { owner, kind, .. })) =
                state.pieces.at(cell).map(|id| (id, self.occupant(cell)))
            {
                let mut guarded = SmallVec::new();
                protects.of_kind(kind).each(state.seen_by(None), Traveller::Piece(id), cell, |near| guarded.push(near));
                guarded.iter().for_each(|&near| self.count_guard(state, near, owner, 1));
                self.guards.extend((!guarded.is_empty()).then_some((cell, (owner, guarded))));
            }
            if let Some((owner, guarded)) = before {
                guarded.iter().for_each(|&near| self.count_guard(state, near, owner, -1));
            }
        }
    }

    #[inline]
    fn count_guard(&mut self, state: &State, cell: Cell, seat: Seat, change: i16) {
        let count = &mut self.guard_counts[cell.index() * state.schema.seats.len() + seat.index()];
        *count = count.saturating_add_signed(change);
        let is_guarded = *count > 0;
        let site = self.site(cell);
        let others = site.protectors.minus(SeatSet::of(Some(seat)));
        self.set(cell, Site { protectors: if is_guarded { others.with(seat) } else { others }, ..site });
    }

    #[inline(always)]
    fn set(&mut self, cell: Cell, after: Site) {
        let before = std::mem::replace(&mut self.sites[cell.index()], after);
        if before != after {
            self.changes.push(Change { cell, before, after });
        }
    }
}

#[inline(always)]
fn occupant(state: &State, cell: Cell) -> Occupant {
    let free = state.pieces.free();
    if free.contains(cell) {
        let is_landing = state.schema.has_gravity && !state.grid().is_above(cell, free);
        return if is_landing { Occupant::Landing } else { Occupant::Nothing };
    }
    let piece = state.pieces.at(cell).map(|id| &state.pieces[id]);
    match piece.and_then(|piece| Some((piece, piece.owner?))) {
        Some((piece, owner)) => {
            Occupant::Piece { owner, kind: piece.kind, is_hidden: !piece.known.covers(state.schema.all_seats()) }
        }
        None => Occupant::Obstacle,
    }
}
