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

    #[inline]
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

    /// If the board has gravity, lets the pieces fall in each column that the move has unsettled.
    #[inline]
    pub fn let_fall(&mut self) {
        for index in 0..if self.schema.has_gravity { self.traces.changed.len() } else { 0 } {
            let cell = self.traces.changed[index];
            let hangs =
                cell.0.checked_sub(self.grid().width as u32).is_some_and(|below| self.free.contains(Cell(below)));
            if hangs || !self.occupied.contains(cell) {
                self.collapse_from(cell);
            }
        }
    }

    #[inline(never)]
    fn collapse_from(&mut self, cell: Cell) {
        for from in [cell].into_iter().chain(self.grid().ray(cell, Direction::NORTH.offset())).collect::<Vec<_>>() {
            let landing =
                self.grid().ray(from, Direction::SOUTH.offset()).take_while(|&below| self.free.contains(below)).last();
            if let (Some(id), Some(landing)) = (self.piece_at(from), landing) {
                self.move_piece(id, landing);
            }
        }
    }

    #[inline]
    pub(super) fn overwrite_piece(&mut self, id: PieceId, piece: Piece) {
        let before = std::mem::replace(&mut self.now.pieces[id.0 as usize], piece);
        match piece.cell.filter(|_| before.cell == piece.cell) {
            Some(cell) => {
                before.owner.into_iter().for_each(|seat| self.held[seat.index()].flip(cell, false));
                piece.owner.into_iter().for_each(|seat| self.held[seat.index()].flip(cell, true));
            }
            None => {
                self.set_occupant(id, &before, false);
                self.set_occupant(id, &piece, true);
            }
        }
    }

    pub(super) fn forget_last_piece(&mut self) {
        let Some(piece) = self.now.pieces.pop() else { return };
        let remaining = self.now.pieces.len();
        self.set_occupant(PieceId(remaining as u32), &piece, false);
        self.now.piece_values.truncate(remaining * self.schema.piece_vars.len());
    }

    #[inline]
    pub(super) fn index_piece(&mut self, id: PieceId) {
        let piece = *self.piece(id);
        self.set_occupant(id, &piece, true);
    }

    #[inline(always)]
    fn set_occupant(&mut self, id: PieceId, piece: &Piece, present: bool) {
        let Some(cell) = piece.cell else { return };
        self.board[cell.index()] = present.then_some(id);
        self.occupied.flip(cell, present);
        if !self.blocked.contains(cell) {
            self.free.flip(cell, !present);
        }
        if let Some(owner) = piece.owner {
            self.held[owner.index()].flip(cell, present);
        }
    }
}
