//! The pieces, with the indexes that find them quickly.

use std::cell::OnceCell;
use std::ops::Index;
use std::rc::Rc;

use either::Either;

use super::frontier::Frontier;
use super::journal::{Journal, Undo};
use super::stacks::Stacks;
use super::tops::Tops;
use super::touches::{Touches, Watcher};
use crate::board::{Cell, CellSet, Footprint};
use crate::state::digests::digest_parts::PieceSum;
use crate::state::{Conduct, KindId, KindSet, Piece, PieceId, Schema, Seat, SeatSet};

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
    tops: Tops,
    stacks: Option<Box<Stacks>>,
    /// Not kept until somebody asks for it.
    sum: OnceCell<Box<PieceSum>>,
    touches: Option<Box<Touches>>,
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
        schema: &Rc<Schema>,
        blocked: impl Iterator<Item = Cell>,
        all: Vec<Piece>,
        transfers: Vec<Transfer>,
    ) -> Self {
        let mut pieces = Self {
            all,
            transfers,
            tops: Tops::new(&schema.grid, schema.seats.len()),
            stacks: Stacks::for_game(schema),
            sum: OnceCell::new(),
            touches: None,
            journal: Journal::new(),
            traces: Traces::default(),
        };
        for cell in blocked {
            pieces.tops.set_blocked(cell, true);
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

    /// Whether the top pieces tell all that there is to know: each piece is on one cell, alone.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.stacks.is_none()
    }

    /// The top piece of a cell.
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> Option<PieceId> {
        self.tops.by_cell[cell.index()]
    }

    /// The pieces on a cell, from the bottom.
    pub fn stack(&self, cell: Cell) -> &[PieceId] {
        self.stacks.as_ref().map_or(self.tops.by_cell[cell.index()].as_slice(), |stacks| stacks.on(cell))
    }

    /// The cells that a piece covers, in the board's order.
    pub fn cells(&self, piece: &Piece) -> Footprint {
        self.stacks.as_ref().map_or_else(|| piece.cell.into_iter().collect(), |stacks| stacks.footprint(piece))
    }

    /// All the pieces on the board or one seat's, each once, in the order of their cells and then from the bottom.
    #[inline]
    pub fn standing(&self, owner: Option<Seat>) -> impl Iterator<Item = PieceId> + use<'_> {
        let Some(stacks) = &self.stacks else {
            let cells = owner.map_or(self.occupied(), |seat| self.cells_of(seat));
            return Either::Left(cells.iter().filter_map(|cell| self.at(cell)));
        };
        let is_wanted =
            move |cell, piece: &Piece| piece.cell == Some(cell) && (owner.is_none() || piece.owner == owner);
        Either::Right(
            stacks
                .all()
                .flat_map(move |(cell, stack)| stack.iter().copied().filter(move |&id| is_wanted(cell, &self[id]))),
        )
    }

    /// How many top pieces are of some kinds: of all, or of one seat's.
    #[inline]
    pub fn count_of(&self, owner: Option<Seat>, kinds: KindSet) -> usize {
        let cells = owner.map_or(self.occupied(), |seat| self.cells_of(seat));
        let is_counted = |id: PieceId| (kinds >> self[id].kind & 1) as usize;
        cells.iter().map(|cell| self.at(cell).map_or(0, is_counted)).sum()
    }

    /// `None` on a board that has none.
    #[inline]
    pub fn frontier(&self) -> Option<&Frontier> {
        self.stacks.as_ref()?.frontier.as_ref()
    }

    /// Cells with no piece, on terrain that a piece may enter.
    #[inline(always)]
    pub fn free(&self) -> &CellSet {
        &self.tops.free
    }

    #[inline(always)]
    pub fn occupied(&self) -> &CellSet {
        &self.tops.occupied
    }

    /// The cells whose top piece is the seat's.
    #[inline(always)]
    pub fn cells_of(&self, seat: Seat) -> &CellSet {
        &self.tops.by_seat[seat.index()]
    }

    /// The cells whose terrain keeps pieces out.
    #[inline(always)]
    pub fn blocked(&self) -> &CellSet {
        &self.tops.blocked
    }

    /// Whether its terrain keeps pieces out of a cell.
    #[inline(always)]
    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.tops.blocked.contains(cell)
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

    /// Adds the cells that may have changed since this watcher last asked. If another has asked since, or nobody has
    /// yet, that is every cell.
    pub fn take_touched(&mut self, watcher: &mut Watcher, cells: &mut Vec<Cell>) {
        if let Some(touches) = self.touches.as_mut().filter(|touches| touches.watcher == *watcher) {
            return touches.move_to(cells);
        }
        let area = self.tops.by_cell.len();
        *watcher = self.touches.insert(Box::new(Touches::for_new_watcher(area))).watcher;
        cells.extend((0..area as u32).map(Cell));
    }

    pub fn forget_watcher(&mut self) {
        self.touches = None;
    }

    #[inline(always)]
    fn touch(&mut self, cell: Cell) {
        if let Some(touches) = &mut self.touches {
            touches.note(cell);
        }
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
                Change::NewPiece => cells.extend(newest.next().into_iter().flat_map(|piece| self.cells(piece))),
                Change::Piece(id, before) => cells.extend(self.cells(before).into_iter().chain(self.cells(&self[*id]))),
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

    /// The caller has made way for it.
    #[inline]
    pub(in crate::state) fn add(&mut self, piece: Piece) -> PieceId {
        let id = PieceId(self.all.len() as u32);
        self.all.push(piece);
        self.journal.note(Change::NewPiece);
        self.set_occupant(id, piece, true);
        self.trace(&piece);
        if let Some(cell) = piece.cell.filter(|_| piece.owner.is_some()) {
            self.traces.arrivals.push((id, cell));
        }
        id
    }

    /// Takes the top piece off a cell, if there is one.
    #[inline]
    pub fn clear(&mut self, cell: Cell) {
        if let Some(id) = self.at(cell) {
            self.remove(id);
        }
    }

    pub fn clear_stack(&mut self, cell: Cell) {
        while let Some(id) = self.at(cell) {
            self.remove(id);
        }
    }

    /// Takes a piece that is on the board off it.
    #[inline]
    pub fn remove(&mut self, id: PieceId) {
        self.change(id, |piece| piece.cell = None);
        self.traces.departures.extend(self[id].owner.map(|owner| (id, owner)));
    }

    pub fn reveal(&mut self, id: PieceId, to: SeatSet) {
        self.change(id, |piece| {
            piece.known = piece.known.union(to);
            piece.spotted = piece.spotted.union(to);
            if piece.known == SeatSet::ALL {
                piece.guise = None;
                piece.conduct = Conduct::NONE;
            }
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

    /// Notes that everybody can tell that the piece is one of these kinds. Of a disguised one, nobody can.
    pub fn narrow(&mut self, id: PieceId, kinds: KindSet) {
        if self[id].could_be & !kinds != 0 && self[id].guise.is_none() {
            self.journal.note(Change::Piece(id, self[id]));
            self.all[id.0 as usize].could_be &= kinds;
        }
    }

    pub fn note_conduct(&mut self, id: PieceId, conduct: Conduct) {
        self.journal.note(Change::Piece(id, self[id]));
        self.all[id.0 as usize].conduct = conduct;
    }

    /// The caller sees to it that the piece fits, and that it shares a cell only on a board with stacks.
    pub fn change(&mut self, id: PieceId, change: impl FnOnce(&mut Piece)) {
        let before = self[id];
        let mut after = before;
        change(&mut after);
        self.journal.note(Change::Piece(id, before));
        self.overwrite(id, after);
        self.trace(&after);
        if before.cell != after.cell {
            self.trace(&before);
        }
    }

    #[inline(always)]
    fn trace(&mut self, piece: &Piece) {
        if piece.is_large() { self.trace_large(piece) } else { self.traces.changed.extend(piece.cell) }
    }

    #[cold]
    fn trace_large(&mut self, piece: &Piece) {
        let cells = self.cells(piece);
        self.traces.changed.extend(cells);
    }

    pub(in crate::state) fn note_transfer(&mut self, transfer: Transfer) {
        self.transfers.push(transfer);
        self.journal.note(Change::Transfer);
    }

    pub(in crate::state) fn set_blocked(&mut self, cell: Cell, is_blocked: bool) {
        self.journal.note(Change::Blocked(cell, self.is_blocked(cell)));
        self.tops.set_blocked(cell, is_blocked);
        self.touch(cell);
    }

    #[inline(always)]
    fn overwrite(&mut self, id: PieceId, piece: Piece) {
        let before = std::mem::replace(&mut self.all[id.0 as usize], piece);
        let Some(cell) = piece.cell.filter(|_| before.cell == piece.cell && self.is_plain()) else {
            self.set_occupant(id, before, false);
            self.set_occupant(id, piece, true);
            return;
        };
        if let Some(sum) = self.sum.get_mut() {
            sum.count(&before, false);
            sum.count(&piece, true);
        }
        self.tops.hand_over(cell, before.owner, piece.owner);
        self.touch(cell);
    }

    #[inline(always)]
    fn set_occupant(&mut self, id: PieceId, piece: Piece, present: bool) {
        let Some(cell) = piece.cell else { return };
        if let Some(sum) = self.sum.get_mut() {
            sum.count(&piece, present);
        }
        if self.is_plain() {
            self.tops.flip(cell, id, piece.owner, present);
            self.touch(cell);
        } else {
            self.restack(id, &piece, present);
        }
    }

    #[inline(never)]
    fn restack(&mut self, id: PieceId, piece: &Piece, present: bool) {
        let Some(stacks) = &mut self.stacks else { return };
        for cell in stacks.footprint(piece) {
            if present {
                stacks.insert(cell, id, &self.all)
            } else {
                stacks.remove(cell, id)
            }
            let top = stacks.on(cell).last().copied();
            self.tops.set(cell, top, top.and_then(|top| self.all[top.0 as usize].owner));
            if let Some(touches) = &mut self.touches {
                touches.note(cell);
            }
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
                Change::Blocked(cell, was_blocked) => {
                    self.tops.set_blocked(cell, was_blocked);
                    self.touch(cell);
                }
                Change::Transfer => _ = self.transfers.pop(),
            }
        }
    }
}
