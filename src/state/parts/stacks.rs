//! Every piece on each cell. It is kept only where the top pieces do not tell all: with stacks or large pieces, and on
//! a board with a frontier, where a walk over every cell would be slow.

use std::collections::BTreeMap;
use std::rc::Rc;

use smallvec::SmallVec;

use super::frontier::Frontier;
use crate::board::{Cell, Footprint};
use crate::state::{Piece, PieceId, Schema};

#[derive(Clone)]
pub(super) struct Stacks {
    schema: Rc<Schema>,
    /// Each from the bottom. None is empty.
    by_cell: BTreeMap<Cell, SmallVec<[PieceId; 4]>>,
    pub frontier: Option<Frontier>,
}

impl Stacks {
    /// `None` for a game that needs none.
    pub fn for_game(schema: &Rc<Schema>) -> Option<Box<Self>> {
        let frontier = schema.frontier.map(Frontier::new);
        let is_needed = schema.has_stacks || schema.has_large_pieces || frontier.is_some();
        is_needed.then(|| Box::new(Self { schema: schema.clone(), by_cell: BTreeMap::new(), frontier }))
    }

    pub fn on(&self, cell: Cell) -> &[PieceId] {
        self.by_cell.get(&cell).map_or(&[], |stack| stack)
    }

    /// In the order of their cells.
    pub fn all(&self) -> impl Iterator<Item = (Cell, &[PieceId])> {
        self.by_cell.iter().map(|(cell, stack)| (*cell, &stack[..]))
    }

    pub fn footprint(&self, piece: &Piece) -> Footprint {
        piece.cell.and_then(|cell| self.schema.grid.footprint(cell, piece.size)).unwrap_or_default()
    }

    /// `pieces` has them all, by their numbers.
    pub fn insert(&mut self, cell: Cell, id: PieceId, pieces: &[Piece]) {
        let layer = |id: PieceId| pieces[id.0 as usize].layer;
        let stack = self.by_cell.entry(cell).or_default();
        stack.insert(stack.partition_point(|&other| layer(other) <= layer(id)), id);
        if let Some(frontier) = self.frontier.as_mut().filter(|_| stack.len() == 1) {
            frontier.spread_from(&self.schema.grid, cell);
        }
    }

    pub fn remove(&mut self, cell: Cell, id: PieceId) {
        let Some(stack) = self.by_cell.get_mut(&cell) else { return };
        stack.retain(|other| *other != id);
        if stack.is_empty() {
            self.by_cell.remove(&cell);
            if let Some(frontier) = &mut self.frontier {
                frontier.withdraw_from(&self.schema.grid, cell);
            }
        }
    }
}
