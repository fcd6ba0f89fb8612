//! A position through one viewer's eyes. Every question about what somebody sees or knows is asked here.

use std::borrow::Cow;

use crate::board::{Cell, CellSet, Grid};
use crate::state::{
    EdgeSort, KindId, MarkKey, Piece, PieceId, PileId, Schema, Seat, Slot, State, Value, Viewer, Visibility, Word,
};

#[derive(Clone, Copy)]
pub struct Perspective<'a> {
    pub state: &'a State,
    pub viewer: Viewer,
}

/// A watcher has no sight. Even the cells that all the seats see would tell each of them where the others are.
fn is_in_sight(sight: &[CellSet], seat: Seat, cell: Cell) -> bool {
    sight.get(seat.index()).is_some_and(|cells| cells.contains(cell))
}

impl State {
    #[inline(always)]
    pub fn seen_by(&self, viewer: Viewer) -> Perspective<'_> {
        Perspective { state: self, viewer }
    }
}

impl<'a> Perspective<'a> {
    #[inline(always)]
    pub fn schema(self) -> &'a Schema {
        &self.state.schema
    }

    #[inline(always)]
    pub fn grid(self) -> &'a Grid {
        self.state.grid()
    }

    /// Whether there may be pieces that the viewer does not even know are there.
    #[inline]
    pub fn is_foggy(self) -> bool {
        self.state.sight.get().is_some() && self.viewer.is_some()
    }

    pub fn sees_cell(self, cell: Cell) -> bool {
        match (self.state.sight.get(), self.viewer) {
            (Some(sight), Some(seat)) => is_in_sight(sight, seat, cell),
            _ => true,
        }
    }

    #[inline(always)]
    pub fn sees_piece(self, piece: &Piece) -> bool {
        self.state.sight.get().is_none() || self.sees_through_fog(piece)
    }

    #[inline(never)]
    fn sees_through_fog(self, piece: &Piece) -> bool {
        let (Some(sight), Some(seat)) = (self.state.sight.get(), self.viewer) else { return true };
        !self.state.teams().are_rivals(seat, piece.owner)
            || (piece.spotted.contains(seat) && seat != Seat::WATCHER)
            || piece.cell.is_some_and(|cell| is_in_sight(sight, seat, cell))
    }

    #[inline(always)]
    pub fn piece_at(self, cell: Cell) -> Option<PieceId> {
        let pieces = &self.state.pieces;
        pieces.at(cell).filter(|&id| self.state.sight.get().is_none() || self.sees_through_fog(&pieces[id]))
    }

    #[inline(always)]
    pub fn owner_at(self, cell: Cell) -> Option<Seat> {
        self.piece_at(cell).and_then(|id| self.state.pieces[id].owner)
    }

    #[inline(always)]
    pub fn seems_empty(self, cell: Cell) -> bool {
        let pieces = &self.state.pieces;
        pieces.free().contains(cell) || (self.is_foggy() && !pieces.is_blocked(cell) && self.piece_at(cell).is_none())
    }

    pub fn seems_full(self) -> bool {
        let pieces = &self.state.pieces;
        pieces.free().len() == 0 && !(self.is_foggy() && pieces.occupied().iter().any(|cell| self.seems_empty(cell)))
    }

    #[inline(always)]
    pub fn known_kind(self, id: PieceId) -> Option<KindId> {
        let piece = &self.state.pieces[id];
        (piece.known.admits(self.viewer) && self.sees_piece(piece)).then_some(piece.kind)
    }

    /// Whether a piece is known to have moved. Under fog a seat is sure only of its own.
    #[inline]
    pub fn has_seen_move(self, piece: &Piece) -> bool {
        piece.moved && (!self.is_foggy() || piece.owner == self.viewer)
    }

    /// All the pieces or one seat's, in the order of their cells.
    pub fn pieces(self, owner: Option<Seat>) -> impl Iterator<Item = PieceId> + use<'a> {
        let pieces = &self.state.pieces;
        let cells = owner.map_or(pieces.occupied(), |seat| pieces.cells_of(seat));
        cells.iter().filter_map(move |cell| self.piece_at(cell))
    }

    pub fn marks(self) -> impl Iterator<Item = MarkKey> + use<'a> {
        self.state.marks.0.iter().filter(move |(_, seen)| seen.admits(self.viewer)).map(|(key, _)| *key)
    }

    pub fn marks_at(self, cell: Cell) -> impl Iterator<Item = MarkKey> + use<'a> {
        self.state.marks.at(cell).filter(move |(_, seen)| seen.admits(self.viewer)).map(|(key, _)| *key)
    }

    #[inline]
    pub fn sees_edge(self, sort: EdgeSort, a: Cell, b: Cell) -> bool {
        let edges = &self.state.edges;
        !edges.is_empty() && edges.between(a, b).is_some_and(|edge| edge.sort == sort && edge.seen.admits(self.viewer))
    }

    /// The ends of each wall or each link.
    pub fn edges(self, sort: EdgeSort) -> impl Iterator<Item = (Cell, Cell)> + use<'a> {
        let edges = self.state.edges.0.iter();
        edges.filter(move |(_, edge)| edge.sort == sort && edge.seen.admits(self.viewer)).map(|(ends, _)| *ends)
    }

    #[inline]
    pub fn sees_links(self) -> bool {
        !self.state.edges.is_empty() && self.edges(EdgeSort::Link).next().is_some()
    }

    pub fn links_from(self, cell: Cell) -> impl Iterator<Item = Cell> + use<'a> {
        let other_end = move |(a, b)| if a == cell { Some(b) } else { (b == cell).then_some(a) };
        self.edges(EdgeSort::Link).filter_map(other_end)
    }

    pub fn sees_pile(self, pile: PileId) -> bool {
        self.state.piles.audience(pile).admits(self.viewer)
    }

    /// A pile's items, with [`Word::HIDDEN`] for each unseen one; `None` if even its size is secret.
    pub fn items(self, pile: PileId) -> Option<Cow<'a, [Word]>> {
        let items = self.state.piles.items(pile);
        if self.sees_pile(pile) {
            return Some(items.into());
        }
        self.schema().piles[pile].counted.then(|| vec![Word::HIDDEN; items.len()].into())
    }

    /// A seat can tell that its own pile has run out, even one whose size it is not shown.
    pub fn can_tell_if_exhausted(self, pile: PileId) -> bool {
        let spec = &self.schema().piles[pile];
        self.sees_pile(pile) || spec.counted || spec.owner == self.viewer
    }

    pub fn seems_exhausted(self, pile: PileId) -> bool {
        !self.can_tell_if_exhausted(pile) || self.state.piles.items(pile).is_empty()
    }

    pub fn sees_var(self, slot: Slot) -> bool {
        match slot {
            Slot::Game(index) => self.schema().vars[index].visible.admits(None, self.viewer),
            Slot::Seat(seat, index) => self.schema().seat_vars[index].visible.admits(Some(seat), self.viewer),
            Slot::Piece(id, index) => match self.schema().piece_vars[index].visible {
                Visibility::Known => self.known_kind(id).is_some(),
                visible => {
                    let piece = &self.state.pieces[id];
                    visible.admits(piece.owner, self.viewer) && self.sees_piece(piece)
                }
            },
        }
    }

    /// Nil if the viewer does not see it.
    pub fn var(self, slot: Slot) -> &'a Value {
        if self.sees_var(slot) { self.state.vars.get(slot) } else { &Value::Nil }
    }
}
