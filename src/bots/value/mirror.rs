//! A plain copy of the board, which follows the position and tells what has changed.

use crate::board::{Cell, Offset};
use crate::engine::Simulator;
use crate::mechanics::protection;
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
            let key_before = std::mem::replace(&mut self.keys[cell.index()], key);
            self.key ^= key_before ^ key;
            self.copy_occupant(state, cell);
            if state.schema.has_gravity {
                state.grid().step(cell, Offset::FORWARD).inspect(|&above| self.copy_occupant(state, above));
            }
            if key != 0 || key_before != 0 {
                self.copy_protection_round(simulator, state, cell);
            }
        }
    }

    #[inline(always)]
    fn copy_occupant(&mut self, state: &State, cell: Cell) {
        self.set(cell, Site { occupant: occupant(state, cell), ..self.site(cell) });
    }

    fn copy_protection_round(&mut self, simulator: &Simulator, state: &State, cell: Cell) {
        let Some(reaches) = simulator.rules().protection() else { return };
        for near in reaches.protects.influenced_by(state.grid(), cell) {
            simulator.charge(2);
            let protectors = protection::seats_protecting(state.seen_by(None), reaches, near);
            self.set(near, Site { protectors, ..self.site(near) });
        }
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
