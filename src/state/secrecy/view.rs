//! What one seat may know. All that it is shown, and all that its bot searches, is built from this.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::copier::Copier;
use crate::board::{Cell, CellSet};
use crate::state::parts::dice::Dice;
use crate::state::parts::edges::Edges;
use crate::state::parts::journal::Journalled;
use crate::state::parts::order::{Agenda, Order};
use crate::state::parts::piles::{Pile, Piles};
use crate::state::snapshot::Snapshot;
use crate::state::{
    BoardChanges, Data, Edge, Notion, Perspective, Piece, PieceId, PileId, Seat, SeatSet, Slot, State, Value, Viewer,
    Visibility, Word,
};

/// A copy of a position with every secret erased, and with its pieces numbered by cell.
///
/// Two positions that differ only in what the viewer may not know give equal views.
#[derive(PartialEq)]
pub struct View {
    pub viewer: Viewer,
    /// Whether nothing is erased, whoever the viewer is.
    is_open: bool,
    /// Ask it through [`Self::seen`]: what stands in an erased place means nothing.
    pub state: State,
}

impl View {
    pub fn of(state: &State, viewer: Viewer) -> Self {
        let snapshot = erased(state.seen_by(viewer));
        Self { viewer, is_open: false, state: State::from_snapshot(state.schema.clone(), snapshot, Dice::new(0)) }
    }

    /// A view's position as a view again, after it has come out of a parcel.
    pub fn again(state: State, viewer: Viewer) -> Self {
        Self { viewer, is_open: false, state }
    }

    /// The whole position, laid open to a viewer.
    pub fn open(state: &State, viewer: Viewer) -> Self {
        Self { viewer, is_open: true, ..Self::of(state, None) }
    }

    /// A seat's view without what it alone knows of piles, marks, walls and values. It is fit for all to see in a game
    /// that has neither hidden pieces nor fog.
    pub fn shared(state: &State, seat: Seat) -> Self {
        let schema = &state.schema;
        let mut own = Self::of(state, Some(seat)).state;
        let is_private = |audience: SeatSet| !audience.covers(schema.all_seats());
        // A pile that each rival has spied on is still not laid open.
        for pile in (0..schema.piles.len()).filter(|&pile| state.piles.audience(pile) != SeatSet::ALL) {
            own.piles.set_audience(pile, SeatSet::NONE);
            let common = state.piles.notion(pile, Seat::WATCHER).cloned();
            own.piles.set_notion(pile, seat, common.unwrap_or_default());
        }
        for (key, _) in state.marks.0.iter().filter(|(_, audience)| is_private(**audience)) {
            own.marks.remove(*key);
        }
        for ((a, b), _) in state.edges.all().filter(|(_, edge)| is_private(edge.seen)) {
            own.edges.remove(a, b);
        }
        let pieces = (0..own.pieces.count() as u32).map(PieceId);
        let values = |id| schema.piece_vars.iter().enumerate().map(move |(index, var)| (Slot::Piece(id, index), var));
        for (slot, var) in schema.var_slots().chain(pieces.flat_map(values)) {
            if var.visible == Visibility::Owner {
                own.vars.set(slot, Value::Nil);
            }
        }
        Self::of(&own, Some(seat))
    }

    /// Brings all that can be drawn up to date, without copying the whole position. It is then good for nothing else.
    pub fn redraw(&mut self, now: &State, changes: &BoardChanges) {
        let seen = now.seen_by(self.eyes());
        if now.schema.has_stacks || now.schema.has_large_pieces {
            self.state = Self::of(now, seen.viewer).state;
            return;
        }
        let copy = &mut self.state;
        copy.order = Order::new(&now.schema, *now.turn(), erased_agenda(seen), now.order.verdict().cloned());
        copy.piles = Piles::new(now.schema.clone(), erased_piles(seen));
        copy.sight = Journalled::new(erased_sight(seen));
        if changes.has_changed_edges {
            copy.edges = Edges::new(&erased_edges(seen));
        }
        for &cell in &changes.cells {
            copy.set_terrain(cell, now.terrain(cell));
            let old_marks: Vec<_> = copy.seen_by(None).marks_at(cell).collect();
            for key in old_marks {
                copy.marks.remove(key);
            }
            for key in seen.marks_at(cell) {
                copy.marks.show(key, now.marks.audience(key));
            }
            copy.pieces.clear(cell);
            let Some(id) = seen.piece_at(cell) else { continue };
            let piece = erased_piece(seen, id);
            let values = 0..now.schema.piece_vars.len();
            // A table is drawn as no more than a table, and a piece that a value names is not drawn at all.
            let drawn = |index| match seen.var(Slot::Piece(id, index)) {
                Value::Table(_) => Data::Table(Vec::new()),
                plain => Data::Plain(plain.clone()),
            };
            copy.pieces.add(piece);
            copy.vars.add_piece(&values.map(drawn).collect::<Vec<_>>());
        }
        copy.clear_traces();
    }

    pub fn seen(&self) -> Perspective<'_> {
        self.state.seen_by(self.eyes())
    }

    fn eyes(&self) -> Viewer {
        self.viewer.filter(|_| !self.is_open)
    }

    /// Whether two views are equal but for their variables and marks.
    pub fn has_same_board(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.state, &other.state);
        ours.pieces.on_board().eq(theirs.pieces.on_board())
            && ours.piles == theirs.piles
            && ours.terrain == theirs.terrain
            && ours.edges == theirs.edges
            && ours.teams == theirs.teams
            && ours.turn() == theirs.turn()
            && ours.order.verdict() == theirs.order.verdict()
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
            (name, self.seen().sees_var(slot).then(|| self.state.vars.get(slot)))
        })
    }

    /// The values of a piece that the viewer sees.
    pub fn values(&self, id: PieceId) -> impl Iterator<Item = (&str, &Value)> {
        let vars = self.state.schema.piece_vars.iter().enumerate();
        vars.map(move |(index, var)| (&*var.name, self.state.vars.get(Slot::Piece(id, index))))
            .filter(|(_, value)| **value != Value::Nil)
    }
}

/// It names every field, so that whoever adds one must decide what a viewer may know of it.
fn erased(seen: Perspective) -> Snapshot {
    let state = seen.state;
    let schema = seen.schema();
    let mut copier = Copier::new(seen);
    let trails = copier.trails();
    let mut values: Vec<Value> = schema.var_slots().map(|(slot, _)| copier.value(seen.var(slot))).collect();
    // A value may name a piece that has left the board, and so add to the pieces to copy.
    let mut pieces = Vec::new();
    while let Some(&id) = copier.pieces.get(pieces.len()) {
        pieces.push(erased_piece(seen, id));
        for index in 0..schema.piece_vars.len() {
            values.push(copier.value(seen.var(Slot::Piece(id, index))));
        }
    }
    if schema.has_stacks {
        renumber_layers(state, &mut pieces);
    }
    let transfers = state.pieces.transfers().iter().filter(|transfer| transfer.known.admits(seen.viewer));
    Snapshot {
        turn: *state.turn(),
        agenda: erased_agenda(seen),
        verdict: state.order.verdict().cloned(),
        pieces,
        transfers: transfers.copied().collect(),
        terrain: state.terrain.to_vec(),
        marks: seen.marks().map(|key| (key, state.marks.audience(key))).collect(),
        edges: erased_edges(seen),
        piles: erased_piles(seen),
        values,
        tables: copier.copied_tables,
        sight: erased_sight(seen),
        trails,
        teams: *state.teams(),
    }
}

fn erased_piece(seen: Perspective, id: PieceId) -> Piece {
    let piece = seen.state.pieces[id];
    let spotted = SeatSet::of(seen.viewer.filter(|&seat| piece.spotted.contains(seat)));
    let known = seen.knowers(id);
    let could_be = if known == SeatSet::ALL { !0 } else { piece.could_be };
    let guise = piece.guise.filter(|_| known != SeatSet::ALL);
    let piece = Piece { moved: seen.has_seen_move(&piece), spotted, known, could_be, guise, ..piece };
    match seen.known_kind(id) {
        Some(kind) => Piece { kind, ..piece },
        None if seen.sees_piece(&piece) => Piece { kind: 0, ..piece },
        None => Piece { spotted, ..Piece::UNSEEN },
    }
}

/// Gives each piece the lowest layer that keeps the order, since the true numbers tell of pieces that are unseen.
fn renumber_layers(state: &State, pieces: &mut [Piece]) {
    let mut lowest_first: Vec<&mut Piece> = pieces.iter_mut().collect();
    lowest_first.sort_by_key(|piece| piece.layer);
    let mut heights = BTreeMap::<Cell, i32>::new();
    for piece in lowest_first {
        let cells = state.pieces.cells(piece);
        piece.layer = cells.iter().filter_map(|cell| heights.get(cell).copied()).max().unwrap_or(0);
        heights.extend(cells.into_iter().map(|cell| (cell, piece.layer + 1)));
    }
}

fn erased_agenda(seen: Perspective) -> Agenda {
    let mut agenda = seen.state.order.agenda().clone();
    for held in &mut agenda.held {
        held.action = seen.announced(held);
        if seen.viewer.is_some_and(|seat| seat != held.seat) {
            held.announced = held.action.clone();
        }
    }
    agenda
}

fn erased_edges(seen: Perspective) -> BTreeMap<(Cell, Cell), Edge> {
    seen.state.edges.all().filter(|(_, edge)| edge.seen.admits(seen.viewer)).collect()
}

fn erased_piles(seen: Perspective) -> Vec<Pile> {
    let erased = |pile: PileId| {
        let unknown_size = || vec![Word::HIDDEN; usize::from(!seen.seems_exhausted(pile))];
        Pile {
            items: seen.items(pile).map_or_else(unknown_size, Into::into),
            seen: seen.state.piles.audience(pile),
            worn: if seen.sees_pile(pile) { seen.state.piles.worn(pile).to_vec() } else { Vec::new() },
            notions: erased_notions(seen, pile),
        }
    };
    (0..seen.schema().piles.len()).map(erased).collect()
}

/// The other seats are given what everybody knows, since what each has been shown is its own secret.
fn erased_notions(seen: Perspective, pile: PileId) -> Vec<(Seat, Notion)> {
    let piles = &seen.state.piles;
    let readers = seen.schema().all_seats().iter().chain([Seat::WATCHER]);
    let source = |reader: Seat| if seen.viewer.is_none_or(|seat| seat == reader) { reader } else { Seat::WATCHER };
    let outsiders = readers.filter(|&reader| !piles.audience(pile).contains(reader));
    outsiders.filter_map(|reader| Some((reader, piles.notion(pile, source(reader))?.clone()))).collect()
}

/// Every seat is given the viewer's sight, since what the others see would tell where their pieces are.
fn erased_sight(seen: Perspective) -> Option<Arc<[CellSet]>> {
    let (sight, seat) = seen.state.sight.get().as_ref().zip(seen.viewer)?;
    let own = sight.get(seat.index()).cloned().unwrap_or_else(|| CellSet::new(seen.grid().area()));
    Some(vec![own; sight.len()].into())
}
