//! Who knows what about the pieces.

use std::rc::Rc;

use super::journal::Change;
use super::turn::Transfer;
use super::{Cell, CellSet, KindId, KindSet, Piece, PieceId, Seat, SeatSet, State, Viewer, Word};

/// How many there are of each kind of piece and each item.
#[derive(Clone, Default)]
pub struct Stock(pub Vec<(Word, u32)>);

impl Stock {
    pub fn add(&mut self, word: Word, number: u32) {
        match self.0.iter_mut().find(|(known, _)| *known == word) {
            Some((_, count)) => *count += number,
            None => self.0.push((word, number)),
        }
    }

    pub fn take(&mut self, word: Word) {
        if let Some((_, count)) = self.0.iter_mut().find(|(known, _)| *known == word) {
            *count = count.saturating_sub(1);
        }
    }

    pub fn count(&self, word: Word) -> u32 {
        self.0.iter().find(|(known, _)| *known == word).map_or(0, |(_, count)| *count)
    }
}

impl State {
    /// Whether there may be pieces that the viewer does not even know are there.
    pub fn is_foggy(&self, viewer: Viewer) -> bool {
        self.now.sight.is_some() && viewer.is_some()
    }

    pub fn sees_cell(&self, viewer: Viewer, cell: Cell) -> bool {
        match (&self.now.sight, viewer) {
            (Some(sight), Some(seat)) => sight[seat.index()].contains(cell),
            _ => true,
        }
    }

    #[inline(always)]
    pub fn sees_piece(&self, viewer: Viewer, piece: &Piece) -> bool {
        self.now.sight.is_none() || self.sees_through_fog(viewer, piece)
    }

    #[inline(never)]
    fn sees_through_fog(&self, viewer: Viewer, piece: &Piece) -> bool {
        let (Some(sight), Some(seat)) = (&self.now.sight, viewer) else { return true };
        !self.schema.are_rivals(seat, piece.owner)
            || piece.spotted.contains(seat)
            || piece.cell.is_some_and(|cell| sight[seat.index()].contains(cell))
    }

    /// The piece that the viewer sees on a cell.
    #[inline(always)]
    pub fn seen_at(&self, viewer: Viewer, cell: Cell) -> Option<PieceId> {
        self.piece_at(cell).filter(|&id| self.now.sight.is_none() || self.sees_piece(viewer, self.piece(id)))
    }

    #[inline(always)]
    pub fn seen_owner(&self, viewer: Viewer, cell: Cell) -> Option<Seat> {
        self.seen_at(viewer, cell).and_then(|id| self.piece(id).owner)
    }

    #[inline(always)]
    pub fn seems_empty(&self, viewer: Viewer, cell: Cell) -> bool {
        self.free.contains(cell)
            || (self.is_foggy(viewer) && !self.is_blocked(cell) && self.seen_at(viewer, cell).is_none())
    }

    pub fn seems_full(&self, viewer: Viewer) -> bool {
        self.free.len() == 0
            && !(self.is_foggy(viewer) && self.occupied.iter().any(|cell| self.seems_empty(viewer, cell)))
    }

    #[inline(always)]
    pub fn known_kind(&self, viewer: Viewer, id: PieceId) -> Option<KindId> {
        let piece = self.piece(id);
        (piece.known.admits(viewer) && self.sees_piece(viewer, piece)).then_some(piece.kind)
    }

    /// The pieces that the viewer sees, all or one seat's, in the order of their cells.
    pub fn seen_pieces(&self, viewer: Viewer, owner: Option<Seat>) -> impl Iterator<Item = PieceId> {
        let cells = owner.map_or(&self.occupied, |seat| self.cells_of(seat));
        cells.iter().filter_map(move |cell| self.seen_at(viewer, cell))
    }

    /// A piece in the viewer's words: `red's scout`, `blue's hidden piece`, `a wreck`.
    pub fn describe(&self, viewer: Viewer, id: PieceId) -> String {
        let piece = self.piece(id);
        let kind = self.known_kind(viewer, id).map_or("hidden piece", |kind| &self.schema.kind(kind).title);
        match piece.owner {
            _ if !self.sees_piece(viewer, piece) => "an unseen piece".into(),
            Some(owner) => format!("{}'s {kind}", self.schema.seat(owner).title),
            None if kind.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {kind}"),
            None => format!("a {kind}"),
        }
    }

    pub fn reveal(&mut self, id: PieceId, to: SeatSet) {
        self.change_piece(id, |piece| (piece.known, piece.spotted) = (piece.known.union(to), piece.spotted.union(to)));
    }

    /// Shows a piece through fog, but not its kind.
    pub fn spot(&mut self, id: PieceId, to: SeatSet) {
        self.change_piece(id, |piece| piece.spotted = piece.spotted.union(to));
    }

    /// For dealing a hidden piece.
    pub fn set_kind(&mut self, id: PieceId, kind: KindId) {
        self.journal.push(Change::Piece(id, *self.piece(id)));
        self.now.pieces[id.0 as usize].kind = kind;
    }

    /// Notes that everybody can tell that the piece is one of these kinds.
    pub fn narrow(&mut self, id: PieceId, kinds: KindSet) {
        if self.piece(id).could_be & !kinds != 0 {
            self.journal.push(Change::Piece(id, *self.piece(id)));
            self.now.pieces[id.0 as usize].could_be &= kinds;
        }
    }

    pub fn set_owner(&mut self, id: PieceId, owner: Option<Seat>) {
        let before = *self.piece(id);
        let known = before.known.union(SeatSet::of(owner));
        self.change_piece(id, |piece| (piece.owner, piece.known) = (owner, known));
        self.traces.departures.extend(before.owner.filter(|&seat| Some(seat) != owner).map(|seat| (id, seat)));
        if self.schema.kind(before.kind).hidden {
            self.agenda_mut().transfers.push(Transfer { kind: before.kind, from: before.owner, to: owner, known });
        }
    }

    pub fn set_sight(&mut self, sight: Option<Rc<[CellSet]>>) {
        let before = std::mem::replace(&mut self.now.sight, sight);
        self.journal.push(Change::Sight(before));
    }
}
