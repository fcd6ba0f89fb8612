//! A position through one viewer's eyes. Every question about what somebody sees or knows is asked here.

use std::borrow::Cow;

use crate::board::{Cell, CellSet, Extent, Grid};
use crate::state::{
    Data, Edge, EdgeSort, Held, KindId, MarkKey, Move, Notion, Piece, PieceId, PileId, Schema, Seat, SeatSet, Slot,
    State, Value, Viewer, Visibility, Word,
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
            || self.state.pieces.cells(piece).into_iter().any(|cell| is_in_sight(sight, seat, cell))
    }

    /// The topmost that the viewer sees.
    #[inline(always)]
    pub fn piece_at(self, cell: Cell) -> Option<PieceId> {
        let top = self.state.pieces.at(cell)?;
        if self.state.sight.get().is_none() { Some(top) } else { self.piece_in_fog(cell) }
    }

    #[inline(never)]
    fn piece_in_fog(self, cell: Cell) -> Option<PieceId> {
        self.stack(cell).next_back()
    }

    /// The pieces on a cell, from the bottom.
    pub fn stack(self, cell: Cell) -> impl DoubleEndedIterator<Item = PieceId> + use<'a> {
        self.state.pieces.stack(cell).iter().copied().filter(move |&id| self.sees_piece(&self.state.pieces[id]))
    }

    /// Whether a piece of that size would lie on the board there, on no blocked cell and on no piece but `itself`.
    pub fn has_room(self, cell: Cell, size: Extent, itself: Option<PieceId>) -> bool {
        let is_clear = |cell| !self.state.pieces.is_blocked(cell) && self.stack(cell).all(|id| Some(id) == itself);
        self.grid().footprint(cell, size).is_some_and(|cells| cells.into_iter().all(is_clear))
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

    /// The kind that the viewer takes a piece for, which is its guise if it deceives them.
    #[inline(always)]
    pub fn known_kind(self, id: PieceId) -> Option<KindId> {
        let piece = &self.state.pieces[id];
        let kind = if piece.known.admits(self.viewer) { Some(piece.kind) } else { piece.guise };
        kind.filter(|_| self.sees_piece(piece))
    }

    /// Whether the viewer knows what a piece truly is.
    #[inline(always)]
    pub fn knows_truth_of(self, id: PieceId) -> bool {
        let piece = &self.state.pieces[id];
        piece.known.admits(self.viewer) && self.sees_piece(piece)
    }

    /// The kind that a piece passes for, if the viewer does not know better.
    #[inline]
    pub fn deceiving_guise(self, id: PieceId) -> Option<KindId> {
        let piece = &self.state.pieces[id];
        piece.guise.filter(|_| !piece.known.admits(self.viewer))
    }

    /// The seats that the viewer believes to know a piece's kind.
    pub fn knowers(self, id: PieceId) -> SeatSet {
        if self.deceiving_guise(id).is_some() { SeatSet::ALL } else { self.state.pieces[id].known }
    }

    /// Whether a piece is known to have moved. Under fog a seat is sure only of its own.
    #[inline]
    pub fn has_seen_move(self, piece: &Piece) -> bool {
        piece.moved && (!self.is_foggy() || piece.owner == self.viewer)
    }

    /// All the pieces or one seat's, each once, in the order of their cells and then from the bottom.
    pub fn pieces(self, owner: Option<Seat>) -> impl Iterator<Item = PieceId> + use<'a> {
        let pieces = &self.state.pieces;
        pieces.standing(owner).filter(move |&id| self.state.sight.get().is_none() || self.sees_through_fog(&pieces[id]))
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
        let edges = self.state.edges.all();
        edges.filter(move |(_, edge)| edge.sort == sort && edge.seen.admits(self.viewer)).map(|(ends, _)| ends)
    }

    #[inline]
    pub fn sees_links(self) -> bool {
        !self.state.edges.is_empty() && self.edges(EdgeSort::Link).next().is_some()
    }

    pub fn links_from(self, cell: Cell) -> impl Iterator<Item = Cell> + use<'a> {
        let is_known_link = move |edge: &Edge| edge.sort == EdgeSort::Link && edge.seen.admits(self.viewer);
        self.state.edges.of(cell).filter(move |(_, edge)| is_known_link(edge)).map(|(other, _)| other)
    }

    /// As much of a move that waits for answers as the viewer has been told.
    pub fn announced(self, held: &Held) -> Move {
        if self.viewer.is_none_or(|seat| seat == held.seat) {
            return held.action.clone();
        }
        let told = &held.announced;
        if told.cells().all(|cell| self.sees_cell(cell)) {
            return told.clone();
        }
        told.cut_to(told.args().iter().take_while(|arg| arg.cell().is_none_or(|cell| self.sees_cell(cell))).count())
    }

    pub fn sees_pile(self, pile: PileId) -> bool {
        self.state.piles.audience(pile).admits(self.viewer)
    }

    /// What the viewer remembers of a pile that they do not see, if anything.
    pub fn notion(self, pile: PileId) -> Option<&'a Notion> {
        self.state.piles.notion(pile, self.viewer?)
    }

    /// A pile's items, with [`Word::HIDDEN`] for each unknown one. If its size is secret, there are only the known ones,
    /// or `None`.
    pub fn items(self, pile: PileId) -> Option<Cow<'a, [Word]>> {
        let items = self.state.piles.items(pile);
        if self.sees_pile(pile) {
            return Some(items.into());
        }
        let spec = &self.schema().piles[pile];
        let Some(notion) = self.notion(pile) else {
            return spec.counted.then(|| vec![Word::HIDDEN; items.len()].into());
        };
        let mut known = notion.items();
        if spec.is_sorted {
            known.sort_by_key(|&item| spec.rank_of(item));
        }
        Some(known.into())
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
        match slot {
            _ if !self.sees_var(slot) => &Value::Nil,
            Slot::Piece(id, index) if self.state.pieces[id].guise.is_some() => self.value_of_disguised(id, index),
            _ => self.state.vars.get(slot),
        }
    }

    /// To those whom it deceives, a piece has the values that a new piece of its guise would.
    #[cold]
    fn value_of_disguised(self, id: PieceId, index: usize) -> &'a Value {
        let guise = self.deceiving_guise(id).filter(|_| self.schema().piece_vars[index].visible == Visibility::Known);
        match guise.map(|kind| &self.schema().kind(kind).values[index]) {
            None => self.state.vars.get(Slot::Piece(id, index)),
            Some(Data::Plain(value)) => value,
            Some(Data::Table(_)) => &Value::Nil,
        }
    }
}
