//! Pieces: putting, moving and removing them, and finding them again.

use super::journal::Change;
use super::{Cell, CellSet, Direction, KindId, KindSet, Seat, SeatSet, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub kind: KindId,
    pub owner: Option<Seat>,
    /// `None` once it has left the board.
    pub cell: Option<Cell>,
    pub moved: bool,
    /// Who knows its kind.
    pub known: SeatSet,
    /// Who sees it through fog, until it next moves.
    pub spotted: SeatSet,
    /// The kinds that it could still be, to those who do not know.
    pub could_be: KindSet,
}

impl State {
    pub fn piece(&self, id: PieceId) -> &Piece {
        &self.now.pieces[id.0 as usize]
    }

    pub fn has_piece(&self, id: PieceId) -> bool {
        (id.0 as usize) < self.now.pieces.len()
    }

    pub fn piece_at(&self, cell: Cell) -> Option<PieceId> {
        self.board[cell.index()]
    }

    pub fn free_cells(&self) -> &CellSet {
        &self.free
    }

    pub fn occupied_cells(&self) -> &CellSet {
        &self.occupied
    }

    pub fn cells_of(&self, seat: Seat) -> &CellSet {
        &self.held[seat.index()]
    }

    /// Puts a new piece on a cell, removing any that is there.
    pub fn put(&mut self, cell: Cell, owner: Option<Seat>, kind: KindId) -> PieceId {
        self.clear(cell);
        let id = PieceId(self.now.pieces.len() as u32);
        let known = if self.schema.kind(kind).hidden { SeatSet::of(owner) } else { SeatSet::ALL };
        let spotted = SeatSet::NONE;
        self.now.pieces.push(Piece { kind, owner, cell: Some(cell), moved: false, known, spotted, could_be: !0 });
        if !self.schema.piece_vars.is_empty() {
            for start in &self.schema.clone().kind(kind).values {
                let value = self.store(start);
                self.now.piece_values.push(value);
            }
        }
        self.journal.push(Change::NewPiece);
        self.index_piece(id);
        self.traces.changed.push(cell);
        if owner.is_some() {
            self.traces.arrivals.push((id, cell));
        }
        id
    }

    /// Moves a piece to a cell, removing any other that is there.
    pub fn move_piece(&mut self, id: PieceId, to: Cell) {
        if self.piece(id).cell != Some(to) {
            self.clear(to);
            // Rearranging before play is no move that anybody has seen.
            let is_play = self.now.turn.home == self.schema.play;
            self.change_piece(id, |piece| {
                (piece.cell, piece.moved, piece.spotted) = (Some(to), piece.moved || is_play, SeatSet::NONE)
            });
            self.traces.arrivals.push((id, to));
        }
    }

    /// Makes two pieces on the board change places.
    pub fn swap_pieces(&mut self, first: PieceId, second: PieceId) {
        if let (Some(here), Some(there)) = (self.piece(first).cell, self.piece(second).cell) {
            self.change_piece(second, |piece| piece.cell = None);
            self.move_piece(first, there);
            self.move_piece(second, here);
        }
    }

    pub fn clear(&mut self, cell: Cell) {
        if let Some(id) = self.piece_at(cell) {
            self.change_piece(id, |piece| piece.cell = None);
            self.traces.departures.extend(self.now.pieces[id.0 as usize].owner.map(|owner| (id, owner)));
        }
    }

    /// The caller sees to it that no two pieces come to share a cell.
    pub fn change_piece(&mut self, id: PieceId, change: impl FnOnce(&mut Piece)) {
        let before = *self.piece(id);
        let mut after = before;
        change(&mut after);
        self.journal.push(Change::Piece(id, before));
        self.overwrite_piece(id, after);
        self.traces.changed.extend(after.cell);
        if before.cell != after.cell {
            self.traces.changed.extend(before.cell);
        }
    }

    /// Lets the pieces fall in each line that the move has unsettled.
    pub fn let_fall(&mut self, down: Direction) {
        let (down, up) = (down.offset(), (-down.offset().0, -down.offset().1));
        for index in 0..self.traces.changed.len() {
            let cell = self.traces.changed[index];
            let hangs = |cell| self.grid().step(cell, down).is_some_and(|below| self.free.contains(below));
            if self.occupied.contains(cell) && !hangs(cell) {
                continue;
            }
            for from in [cell].into_iter().chain(self.grid().ray(cell, up)).collect::<Vec<_>>() {
                let landing = self.grid().ray(from, down).take_while(|&below| self.free.contains(below)).last();
                if let (Some(id), Some(landing)) = (self.piece_at(from), landing) {
                    self.move_piece(id, landing);
                }
            }
        }
    }

    pub(super) fn overwrite_piece(&mut self, id: PieceId, piece: Piece) {
        self.unindex_piece(id);
        self.now.pieces[id.0 as usize] = piece;
        self.index_piece(id);
    }

    pub(super) fn forget_last_piece(&mut self) {
        let remaining = self.now.pieces.len() - 1;
        self.unindex_piece(PieceId(remaining as u32));
        self.now.pieces.truncate(remaining);
        self.now.piece_values.truncate(remaining * self.schema.piece_vars.len());
    }

    pub(super) fn index_piece(&mut self, id: PieceId) {
        self.set_occupant(id, true);
    }

    fn unindex_piece(&mut self, id: PieceId) {
        self.set_occupant(id, false);
    }

    #[inline]
    fn set_occupant(&mut self, id: PieceId, present: bool) {
        let &Piece { cell: Some(cell), owner, .. } = self.piece(id) else { return };
        self.board[cell.index()] = present.then_some(id);
        self.occupied.set(cell, present);
        self.free.set(cell, !present && !self.is_blocked(cell));
        if let Some(owner) = owner {
            self.held[owner.index()].set(cell, present);
        }
    }
}
