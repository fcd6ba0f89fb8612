//! The position as a whole: its parts, the changes that concern more than one of them, and going back.

use std::cell::{Ref, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::checkpoint::{BoardChanges, ChangeCounts, Checkpoint, PARTS};
use super::parts::dice::Dice;
use super::parts::edges::Edges;
use super::parts::journal::{Journalled, JournalledList, JournalledMap, Undo};
use super::parts::marks::Marks;
use super::parts::open_cells::OpenCells;
use super::parts::order::Order;
use super::parts::pieces::{Pieces, Transfer};
use super::parts::piles::Piles;
use super::parts::vars::Vars;
use super::snapshot::Snapshot;
use super::{Data, MarkKey, PieceId, PileId, Schema, Seat, SeatSet, Slot, Stream, Teams, TerrainId, Trail, Turn};
use crate::board::{Cell, CellSet, Grid};

#[derive(Clone)]
pub struct State {
    pub schema: Rc<Schema>,
    pub order: Order,
    pub pieces: Pieces,
    pub(super) terrain: JournalledList<TerrainId>,
    pub marks: Marks,
    pub edges: Edges,
    pub piles: Piles,
    pub vars: Vars,
    /// The cells that each seat sees; `None` when all see all.
    pub sight: Journalled<Option<Arc<[CellSet]>>>,
    /// One for each seat.
    pub trails: JournalledList<Option<Trail>>,
    pub dice: Dice,
    pub(super) teams: Journalled<Teams>,
    /// No part of the position: the seat for which a move is being tried, and which must learn nothing by it.
    pub blindfolded: SeatSet,
    /// No part of the position. It is `None` until somebody asks, and then has the moment that it was last asked at.
    pub(super) open_cells: RefCell<Option<(Checkpoint, OpenCells)>>,
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            order,
            pieces,
            terrain,
            marks,
            edges,
            piles,
            vars,
            sight,
            trails,
            dice,
            teams,
            schema: _,
            blindfolded: _,
            open_cells: _,
        } = self;
        (order, pieces, terrain, marks, edges)
            == (&other.order, &other.pieces, &other.terrain, &other.marks, &other.edges)
            && (piles, vars, sight, trails, dice, teams)
                == (&other.piles, &other.vars, &other.sight, &other.trails, &other.dice, &other.teams)
    }
}

fn declared_start<'a>(schema: &'a Schema, pieces: &Pieces, slot: Slot) -> &'a Data {
    match slot {
        Slot::Game(index) => &schema.vars[index].start,
        Slot::Seat(_, index) => &schema.seat_vars[index].start,
        Slot::Piece(id, index) => &schema.kind(pieces[id].kind).values[index],
    }
}

impl State {
    /// An empty board, with piles and variables as declared.
    pub fn new(schema: Rc<Schema>, seed: u64) -> Self {
        let mut state = Self::from_snapshot(schema.clone(), Snapshot::blank(&schema), Dice::new(seed));
        for (slot, var) in schema.var_slots() {
            state.vars.assign(slot, &var.start);
        }
        state
    }

    pub(super) fn from_snapshot(schema: Rc<Schema>, snapshot: Snapshot, dice: Dice) -> Self {
        let Snapshot {
            turn,
            agenda,
            verdict,
            pieces,
            transfers,
            terrain,
            marks,
            edges,
            piles,
            values,
            tables,
            sight,
            trails,
            teams,
        } = snapshot;
        let rough = (0..).map(Cell).zip(&terrain).filter(|(_, id)| schema.terrain(**id).blocks);
        let blocked = rough.map(|(cell, _)| cell).filter(|&cell| schema.grid.cells().contains(cell));
        Self {
            order: Order::new(&schema, turn, agenda, verdict),
            pieces: Pieces::new(&schema, blocked, pieces, transfers),
            terrain: JournalledList::new(terrain),
            marks: Marks(JournalledMap::new(marks)),
            edges: Edges::new(&edges),
            piles: Piles::new(schema.clone(), piles),
            vars: Vars::new(&schema, values, tables),
            sight: Journalled::new(sight),
            trails: JournalledList::new(trails),
            dice,
            teams: Journalled::new(teams),
            blindfolded: SeatSet::NONE,
            open_cells: RefCell::default(),
            schema,
        }
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot {
            turn: self.order.turn,
            agenda: self.order.agenda().clone(),
            verdict: self.order.verdict().cloned(),
            pieces: self.pieces.all().to_vec(),
            transfers: self.pieces.transfers().to_vec(),
            terrain: self.terrain.to_vec(),
            marks: BTreeMap::clone(&self.marks.0),
            edges: self.edges.all().collect(),
            piles: self.piles.all().to_vec(),
            values: self.vars.values().to_vec(),
            tables: self.vars.tables().to_vec(),
            sight: self.sight.get().clone(),
            trails: self.trails.to_vec(),
            teams: *self.teams(),
        }
    }

    #[inline(always)]
    pub fn grid(&self) -> &Grid {
        &self.schema.grid
    }

    #[inline(always)]
    pub fn turn(&self) -> &Turn {
        &self.order.turn
    }

    #[inline(always)]
    pub fn teams(&self) -> &Teams {
        self.teams.get()
    }

    /// Puts two seats, and the allies of each, on one team.
    pub fn ally(&mut self, seat: Seat, other: Seat) {
        self.teams.set(self.teams().uniting(seat, other));
    }

    /// `None` once the game is over.
    #[inline]
    pub fn to_move(&self) -> Option<Seat> {
        (!self.turn().over).then_some(self.turn().mover)
    }

    pub fn terrain(&self, cell: Cell) -> TerrainId {
        self.terrain[cell.index()]
    }

    pub fn set_terrain(&mut self, cell: Cell, terrain: TerrainId) {
        self.terrain.set(cell.index(), terrain);
        self.pieces.set_blocked(cell, self.schema.terrain(terrain).blocks);
    }

    pub fn set_owner(&mut self, id: PieceId, owner: Option<Seat>) {
        let before = self.pieces[id];
        let known = before.known.union(SeatSet::of(owner).minus(self.blindfolded));
        self.pieces.change(id, |piece| {
            piece.owner = owner;
            piece.known = known;
        });
        if let Some(loser) = before.owner.filter(|&seat| Some(seat) != owner) {
            self.pieces.traces.departures.push((id, loser));
        }
        if self.schema.kind(before.kind).hidden {
            self.pieces.note_transfer(Transfer { kind: before.kind, from: before.owner, to: owner, known });
        }
    }

    /// Lays a mark, or shows one that is there to more seats.
    pub fn mark(&mut self, key: MarkKey, shown_to: SeatSet) {
        let declared = self.schema.marks[key.mark as usize].visible.audience(key.owner);
        self.marks.show(key, declared.union(shown_to));
    }

    pub fn shuffle(&mut self, pile: PileId) {
        let mut items = self.piles.items(pile).to_vec();
        self.dice.shuffle(Stream::Pile(pile), &mut items);
        self.piles.reorder(pile, items);
    }

    /// A variable's declared starting value.
    pub fn start_of(&self, slot: Slot) -> &Data {
        declared_start(&self.schema, &self.pieces, slot)
    }

    pub fn reset_var(&mut self, slot: Slot) {
        self.vars.assign(slot, declared_start(&self.schema, &self.pieces, slot));
    }

    /// Forgets what the last step did, as a new one begins.
    #[inline]
    pub fn clear_traces(&mut self) {
        self.pieces.traces.changed.clear();
        self.pieces.traces.arrivals.clear();
        self.pieces.traces.departures.clear();
        self.dice.forget_rolls();
    }

    #[inline]
    fn changes_by_part(&self) -> [usize; PARTS] {
        [
            self.order.changes(),
            self.pieces.changes(),
            self.terrain.changes(),
            self.marks.0.changes(),
            self.edges.0.changes(),
            self.piles.changes(),
            self.vars.changes(),
            self.sight.changes(),
            self.trails.changes(),
            self.dice.changes(),
            self.teams.changes(),
        ]
    }

    /// How many changes there have been, other than to the [`Turn`].
    #[inline]
    pub fn changes(&self) -> usize {
        self.changes_by_part().iter().sum()
    }

    #[inline]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { changes: self.changes_by_part(), turn: self.order.turn }
    }

    /// Its time depends on the changes, and not on the board. `None` if any cell may have changed.
    pub fn board_changes_since(&self, moment: Checkpoint) -> Option<BoardChanges> {
        let ChangeCounts { pieces, terrain, marks, edges, vars, sight, teams, .. } = moment.changes();
        if self.teams.changes() > teams {
            return None;
        }
        let mut cells: BTreeSet<Cell> = self.pieces.cells_changed_since(pieces).into_iter().collect();
        cells.extend(self.terrain.changed_since(terrain).map(|index| Cell(index as u32)));
        cells.extend(self.marks.0.changed_since(marks).map(|key| key.cell));
        cells.extend(self.vars.pieces_changed_since(vars).filter_map(|id| self.pieces[id].cell));
        match (self.sight.value_after(sight), self.sight.get()) {
            (None, _) | (Some(None), None) => {}
            (Some(Some(before)), Some(now)) => {
                for (before, now) in before.iter().zip(now.iter()) {
                    cells.extend(now.differing_from(before).iter());
                }
            }
            _ => return None,
        }
        Some(BoardChanges { cells, has_changed_edges: self.edges.0.changes() > edges })
    }

    /// The open cells as they are now. `update` must take the cells that have changed, and put right what they affect.
    #[inline]
    pub fn open_cells(&self, update: impl FnOnce(&mut OpenCells)) -> Option<Ref<'_, OpenCells>> {
        let is_current = |(moment, open): &(Checkpoint, OpenCells)| {
            moment.changes == self.changes_by_part() && open.changed.is_empty()
        };
        if !self.open_cells.borrow().as_ref().is_some_and(is_current) {
            let kept = self.open_cells.take().and_then(|(moment, open)| self.noting_changes(open, moment));
            let mut open = kept.unwrap_or_else(|| OpenCells::new(&self.schema, &self.pieces));
            update(&mut open);
            self.open_cells.replace(Some((self.checkpoint(), open)));
        }
        Ref::filter_map(self.open_cells.borrow(), |kept| kept.as_ref().map(|(_, open)| open)).ok()
    }

    fn noting_changes(&self, mut open: OpenCells, since: Checkpoint) -> Option<OpenCells> {
        open.changed.extend(self.board_changes_since(since)?.cells);
        Some(open)
    }

    pub fn roll_back(&mut self, to: Checkpoint) {
        let is_undone = |(moment, _): &mut (Checkpoint, OpenCells)| moment.changes > to.changes;
        if let Some((_, open)) = self.open_cells.get_mut().take_if(is_undone) {
            *self.open_cells.get_mut() = self.noting_changes(open, to).map(|open| (to, open));
        }
        let [order, pieces, terrain, marks, edges, piles, vars, sight, trails, dice, teams] = to.changes;
        self.order.roll_back(order);
        self.order.turn = to.turn;
        self.pieces.roll_back(pieces);
        self.terrain.roll_back(terrain);
        self.marks.0.roll_back(marks);
        self.edges.0.roll_back(edges);
        self.piles.roll_back(piles);
        self.vars.roll_back(vars);
        self.sight.roll_back(sight);
        self.trails.roll_back(trails);
        self.dice.roll_back(dice);
        self.teams.roll_back(teams);
    }
}
