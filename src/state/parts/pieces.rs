//! The pieces, with the indexes that find them quickly.

use std::cell::OnceCell;
use std::ops::Index;

use super::journal::{Journal, Undo};
use crate::board::{Cell, CellSet, Grid};
use crate::state::digests::digest_parts::PieceSum;
use crate::state::{KindId, KindSet, Piece, PieceId, Seat, SeatSet};

/// A hidden piece that changed hands, which those who knew it count in its new army.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::state) struct Transfer {
    pub kind: KindId,
    pub from: Option<Seat>,
    pub to: Option<Seat>,
    pub known: SeatSet,
}

/// What the move being made has done so far. It is no part of the position.
#[derive(Clone, Default)]
pub struct Traces {
    /// Cells whose piece came, went or changed.
    pub changed: Vec<Cell>,
    pub arrivals: Vec<(PieceId, Cell)>,
    /// Pieces that left the board or their side, each with the seat that lost it.
    pub departures: Vec<(PieceId, Seat)>,
}

#[derive(Clone)]
enum Change {
    NewPiece,
    Piece(PieceId, Piece),
    Blocked(Cell, bool),
    Transfer,
}

#[derive(Clone)]
pub struct Pieces {
    /// Every piece that there has been.
    all: Vec<Piece>,
    transfers: Vec<Transfer>,
    by_cell: Vec<Option<PieceId>>,
    free: CellSet,
    blocked: CellSet,
    occupied: CellSet,
    by_seat: Vec<CellSet>,
    /// Not kept until somebody asks for it.
    sum: OnceCell<Box<PieceSum>>,
    journal: Journal<Change>,
    pub traces: Traces,
}

impl PartialEq for Pieces {
    fn eq(&self, other: &Self) -> bool {
        self.all == other.all && self.transfers == other.transfers
    }
}

impl Index<PieceId> for Pieces {
    type Output = Piece;

    #[inline(always)]
    fn index(&self, id: PieceId) -> &Piece {
        &self.all[id.0 as usize]
    }
}

impl Pieces {
    pub(in crate::state) fn new(
        grid: &Grid,
        seats: usize,
        is_blocked: impl Fn(Cell) -> bool,
        all: Vec<Piece>,
        transfers: Vec<Transfer>,
    ) -> Self {
        let nothing = CellSet::new(grid.area());
        let mut pieces = Self {
            all,
            transfers,
            by_cell: vec![None; grid.area()],
            free: nothing.clone(),
            blocked: nothing.clone(),
            by_seat: vec![nothing.clone(); seats],
            occupied: nothing,
            sum: OnceCell::new(),
            journal: Journal::new(),
            traces: Traces::default(),
        };
        for cell in grid.cells().iter() {
            pieces.overwrite_blocked(cell, is_blocked(cell));
        }
        for id in (0..pieces.count() as u32).map(PieceId) {
            pieces.set_occupant(id, pieces[id], true);
        }
        pieces
    }

    pub(in crate::state) fn all(&self) -> &[Piece] {
        &self.all
    }

    /// How many there have been.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn has(&self, id: PieceId) -> bool {
        (id.0 as usize) < self.all.len()
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> Option<PieceId> {
        self.by_cell[cell.index()]
    }

    /// Cells with no piece, on terrain that a piece may enter.
    #[inline(always)]
    pub fn free(&self) -> &CellSet {
        &self.free
    }

    #[inline(always)]
    pub fn occupied(&self) -> &CellSet {
        &self.occupied
    }

    #[inline(always)]
    pub fn cells_of(&self, seat: Seat) -> &CellSet {
        &self.by_seat[seat.index()]
    }

    /// Whether its terrain keeps pieces out of a cell.
    #[inline(always)]
    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.blocked.contains(cell)
    }

    pub(in crate::state) fn on_board(&self) -> impl Iterator<Item = &Piece> {
        self.all.iter().filter(|piece| piece.cell.is_some())
    }

    /// Their share of the position's digest.
    #[inline]
    pub(in crate::state) fn sum(&self, empty: impl FnOnce() -> PieceSum) -> u64 {
        let counted = || {
            let mut sum = empty();
            for piece in &self.all {
                sum.count(piece, true);
            }
            Box::new(sum)
        };
        self.sum.get_or_init(counted).total
    }

    pub(in crate::state) fn transfers(&self) -> &[Transfer] {
        &self.transfers
    }

    /// The cells that a piece has come to, left, or changed on.
    pub(in crate::state) fn cells_changed_since(&self, changes: usize) -> Vec<Cell> {
        let mut cells = Vec::new();
        let mut newest = self.all.iter().rev();
        for change in self.journal.since(changes) {
            match change {
                Change::NewPiece => cells.extend(newest.next().and_then(|piece| piece.cell)),
                Change::Piece(id, before) => cells.extend(before.cell.into_iter().chain(self[*id].cell)),
                Change::Blocked(..) | Change::Transfer => {}
            }
        }
        cells
    }

    /// The seats that have come to know a piece's kind, or where it is in fog, after that many changes.
    pub(in crate::state) fn shown_since(&self, changes: usize) -> SeatSet {
        let mut learners = SeatSet::NONE;
        for change in self.journal.since(changes) {
            let Change::Piece(id, before) = change else { continue };
            let now = &self[*id];
            let is_given_away = now.could_be != before.could_be && now.could_be.is_power_of_two();
            let knowing = if is_given_away { SeatSet::ALL } else { now.known };
            learners = learners.union(knowing.minus(before.known)).union(now.spotted.minus(before.spotted));
        }
        learners
    }

    /// Adds a piece that nobody has seen move, on an empty cell.
    #[inline]
    pub(in crate::state) fn add(&mut self, cell: Cell, owner: Option<Seat>, kind: KindId, known: SeatSet) -> PieceId {
        let id = PieceId(self.all.len() as u32);
        let piece = Piece { kind, owner, cell: Some(cell), moved: false, known, spotted: SeatSet::NONE, could_be: !0 };
        self.all.push(piece);
        self.journal.note(Change::NewPiece);
        self.set_occupant(id, piece, true);
        self.traces.changed.push(cell);
        if owner.is_some() {
            self.traces.arrivals.push((id, cell));
        }
        id
    }

    /// Takes the piece off a cell, if there is one.
    #[inline]
    pub fn clear(&mut self, cell: Cell) {
        if let Some(id) = self.at(cell) {
            self.change(id, |piece| piece.cell = None);
            self.traces.departures.extend(self[id].owner.map(|owner| (id, owner)));
        }
    }

    pub fn reveal(&mut self, id: PieceId, to: SeatSet) {
        self.change(id, |piece| {
            piece.known = piece.known.union(to);
            piece.spotted = piece.spotted.union(to);
        });
    }

    /// Shows a piece through fog, but not its kind.
    pub fn spot(&mut self, id: PieceId, to: SeatSet) {
        self.change(id, |piece| piece.spotted = piece.spotted.union(to));
    }

    /// For dealing a hidden piece.
    pub fn set_kind(&mut self, id: PieceId, kind: KindId) {
        self.journal.note(Change::Piece(id, self[id]));
        self.overwrite(id, Piece { kind, ..self[id] });
    }

    /// Notes that everybody can tell that the piece is one of these kinds.
    pub fn narrow(&mut self, id: PieceId, kinds: KindSet) {
        if self[id].could_be & !kinds != 0 {
            self.journal.note(Change::Piece(id, self[id]));
            self.all[id.0 as usize].could_be &= kinds;
        }
    }

    /// The caller sees to it that no two pieces come to share a cell.
    pub fn change(&mut self, id: PieceId, change: impl FnOnce(&mut Piece)) {
        let before = self[id];
        let mut after = before;
        change(&mut after);
        self.journal.note(Change::Piece(id, before));
        self.overwrite(id, after);
        self.traces.changed.extend(after.cell);
        if before.cell != after.cell {
            self.traces.changed.extend(before.cell);
        }
    }

    pub(in crate::state) fn note_transfer(&mut self, transfer: Transfer) {
        self.transfers.push(transfer);
        self.journal.note(Change::Transfer);
    }

    pub(in crate::state) fn set_blocked(&mut self, cell: Cell, is_blocked: bool) {
        self.journal.note(Change::Blocked(cell, self.is_blocked(cell)));
        self.overwrite_blocked(cell, is_blocked);
    }

    fn overwrite_blocked(&mut self, cell: Cell, is_blocked: bool) {
        self.blocked.set(cell, is_blocked);
        self.free.set(cell, self.at(cell).is_none() && !is_blocked);
    }

    #[inline(always)]
    fn overwrite(&mut self, id: PieceId, piece: Piece) {
        let before = std::mem::replace(&mut self.all[id.0 as usize], piece);
        let Some(cell) = piece.cell.filter(|_| before.cell == piece.cell) else {
            self.set_occupant(id, before, false);
            self.set_occupant(id, piece, true);
            return;
        };
        if let Some(sum) = self.sum.get_mut() {
            sum.count(&before, false);
            sum.count(&piece, true);
        }
        if let Some(seat) = before.owner {
            self.by_seat[seat.index()].flip(cell, false);
        }
        if let Some(seat) = piece.owner {
            self.by_seat[seat.index()].flip(cell, true);
        }
    }

    #[inline(always)]
    fn set_occupant(&mut self, id: PieceId, piece: Piece, present: bool) {
        let Some(cell) = piece.cell else { return };
        if let Some(sum) = self.sum.get_mut() {
            sum.count(&piece, present);
        }
        self.by_cell[cell.index()] = present.then_some(id);
        self.occupied.flip(cell, present);
        if !self.blocked.contains(cell) {
            self.free.flip(cell, !present);
        }
        if let Some(owner) = piece.owner {
            self.by_seat[owner.index()].flip(cell, present);
        }
    }
}

impl Undo for Pieces {
    fn changes(&self) -> usize {
        self.journal.len()
    }

    fn roll_back(&mut self, changes: usize) {
        while let Some(change) = self.journal.take_after(changes) {
            match change {
                Change::NewPiece => {
                    if let Some(piece) = self.all.pop() {
                        self.set_occupant(PieceId(self.all.len() as u32), piece, false);
                    }
                }
                Change::Piece(id, piece) => self.overwrite(id, piece),
                Change::Blocked(cell, was_blocked) => self.overwrite_blocked(cell, was_blocked),
                Change::Transfer => _ = self.transfers.pop(),
            }
        }
    }
}
