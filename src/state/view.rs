//! What one seat may know. All that it is shown, and all that its bot searches, is built from this.

use std::rc::Rc;

use super::copier::Copier;
use super::dice::Dice;
use super::piles::Pile;
use super::{
    Agenda, Edge, KindSet, Piece, PieceId, PileId, Position, Seat, SeatSet, Slot, State, Stock, Value, Viewer, Word,
};

/// A copy of a position with every secret erased, and with its pieces numbered by cell.
///
/// Two positions that differ only in what the viewer may not know give equal views.
pub struct View {
    pub viewer: Viewer,
    /// Ask it through the viewer's eyes: what stands in an erased place means nothing.
    pub state: State,
}

impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        self.viewer == other.viewer && self.state.now == other.state.now
    }
}

impl State {
    pub fn view(&self, viewer: Viewer) -> View {
        let mut copier = Copier::new(self);
        for id in self.seen_pieces(viewer, None) {
            copier.piece(id);
        }
        let runs = self.copied_runs(viewer, |id| copier.piece(id));
        let vars = self.schema.var_slots().map(|(slot, _)| copier.value(self.seen_var(viewer, slot))).collect();
        let (mut pieces, mut piece_values) = (Vec::new(), Vec::new());
        while let Some(&id) = copier.pieces.get(pieces.len()) {
            pieces.push(self.erased_piece(viewer, id));
            let slots = (0..self.schema.piece_vars.len()).map(|index| Slot::Piece(id, index));
            piece_values.extend(slots.map(|slot| copier.value(self.seen_var(viewer, slot))));
        }
        let seen_edges = self.now.edges.iter().filter(|(_, edge)| edge.seen.admits(viewer));
        let transfers =
            self.agenda().transfers.iter().filter(|transfer| transfer.known.admits(viewer)).copied().collect();
        let position = Position {
            turn: self.now.turn,
            agenda: Agenda { rigged: Default::default(), transfers, ..self.agenda().clone() },
            verdict: self.now.verdict.clone(),
            pieces,
            piece_values,
            terrain: self.now.terrain.clone(),
            marks: self
                .now
                .marks
                .iter()
                .filter(|(_, seen)| seen.admits(viewer))
                .map(|(key, seen)| (*key, *seen))
                .collect(),
            edges: seen_edges.map(|(ends, edge): (_, &Edge)| (*ends, *edge)).collect(),
            piles: (0..self.now.piles.len()).map(|pile| self.erased_pile(viewer, pile)).collect(),
            vars,
            tables: copier.copied_tables,
            // What the others see would tell where their pieces are.
            sight: self
                .now
                .sight
                .as_ref()
                .zip(viewer)
                .map(|(sight, seat)| Rc::from(vec![sight[seat.index()].clone(); sight.len()])),
            runs,
            dice: Dice::new(0),
        };
        View { viewer, state: Self::from_position(self.schema.clone(), position) }
    }

    fn erased_piece(&self, viewer: Viewer, id: PieceId) -> Piece {
        let piece = *self.piece(id);
        let spotted =
            if viewer.is_some() && piece.spotted.admits(viewer) { SeatSet::of(viewer) } else { SeatSet::NONE };
        let piece = Piece { moved: piece.moved && !self.is_foggy(viewer), ..piece };
        match self.known_kind(viewer, id) {
            Some(_) => Piece { spotted, ..piece },
            None if self.sees_piece(viewer, &piece) => Piece { kind: 0, spotted, ..piece },
            None => {
                Piece { kind: 0, owner: None, cell: None, moved: false, known: SeatSet::NONE, spotted, could_be: !0 }
            }
        }
    }

    fn erased_pile(&self, viewer: Viewer, pile: PileId) -> Pile {
        let unknown_size = || vec![Word::HIDDEN; usize::from(!self.seems_exhausted(viewer, pile))];
        let items = self.seen_items(viewer, pile).map_or_else(unknown_size, Into::into);
        Pile { items, seen: self.now.piles[pile].seen }
    }
}

impl View {
    /// Whether two views are equal but for their variables and marks.
    pub fn has_same_board(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.state.now, &other.state.now);
        let on_board = |position: &'_ Position| {
            position.pieces.iter().filter(|piece| piece.cell.is_some()).copied().collect::<Vec<_>>()
        };
        (on_board(ours), &ours.piles, &ours.terrain, &ours.edges, ours.turn)
            == (on_board(theirs), &theirs.piles, &theirs.terrain, &theirs.edges, theirs.turn)
    }

    /// What the declarations say that an owner has, less all that the viewer can see of it.
    pub fn unseen(&self, owner: Option<Seat>) -> Stock {
        let (state, schema, mut stock) = (&self.state, &self.state.schema, Stock::default());
        if let Some(seat) = owner {
            schema.kinds.iter().for_each(|kind| stock.add(kind.word, kind.counts[seat.index()]));
        }
        let piles = || schema.piles.iter().enumerate().filter(|(_, pile)| pile.owner == owner);
        piles()
            .filter(|(_, pile)| !pile.is_army)
            .flat_map(|(_, pile)| &pile.start)
            .for_each(|&item| stock.add(item, 1));
        let transfers = || state.agenda().transfers.iter().map(|transfer| (transfer, schema.kind(transfer.kind).word));
        transfers().filter(|(transfer, _)| transfer.to == owner).for_each(|(_, word)| stock.add(word, 1));
        transfers().filter(|(transfer, _)| transfer.from == owner).for_each(|(_, word)| stock.take(word));
        let owned = state.seen_pieces(self.viewer, None).filter(|&id| state.piece(id).owner == owner);
        owned.filter_map(|id| state.known_kind(self.viewer, id)).for_each(|kind| stock.take(schema.kind(kind).word));
        piles().flat_map(|(pile, _)| state.items(pile)).for_each(|&item| stock.take(item));
        stock
    }

    /// The kinds that a hidden piece could be: by what it has done and, unless that leaves none, by what is unseen.
    pub fn could_be(&self, id: PieceId, unseen: &Stock) -> KindSet {
        let (schema, piece) = (&self.state.schema, self.state.piece(id));
        let left = schema.kinds_where(|kind| unseen.count(schema.kind(kind).word) > 0);
        let (hidden, all) = (schema.kinds_where(|kind| schema.kind(kind).hidden), schema.kinds_where(|_| true));
        [left, hidden, all].into_iter().map(|kinds| kinds & piece.could_be).find(|&kinds| kinds != 0).unwrap_or(all)
    }

    /// The variables that the viewer sees, named `score` for the game's and `red.score` for a seat's.
    pub fn vars(&self) -> impl Iterator<Item = (String, &Value)> {
        self.all_vars().filter_map(|(name, value)| Some((name, value?)))
    }

    /// Every variable's name, with its value if the viewer sees it.
    pub fn all_vars(&self) -> impl Iterator<Item = (String, Option<&Value>)> {
        let schema = &self.state.schema;
        schema.var_slots().map(|(slot, var)| {
            let name = match slot {
                Slot::Seat(seat, _) => format!("{}.{}", schema.seat(seat).name, var.name),
                _ => var.name.clone(),
            };
            (name, self.state.sees_var(self.viewer, slot).then(|| self.state.var(slot)))
        })
    }

    /// The values of a piece that the viewer sees.
    pub fn values(&self, id: PieceId) -> impl Iterator<Item = (&str, &Value)> {
        let vars = self.state.schema.piece_vars.iter().enumerate();
        vars.map(move |(index, var)| (&*var.name, self.state.var(Slot::Piece(id, index))))
            .filter(|(_, value)| **value != Value::Nil)
    }
}
