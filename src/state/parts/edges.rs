//! Walls, which part two neighbouring cells, and links, which join two distant ones.

use std::collections::BTreeMap;

use super::journal::{JournalledMap, Undo};
use crate::base::{Error, Result};
use crate::board::{Cell, Grid};
use crate::state::SeatSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeSort {
    Wall,
    Link,
}

impl EdgeSort {
    pub fn check_ends(self, grid: &Grid, a: Cell, b: Cell) -> Result<()> {
        let share_a_side = grid.sides(a).any(|side| side == b);
        match self {
            Self::Wall if !share_a_side => Err(Error::script("a wall goes between two cells that share a side")),
            Self::Link if share_a_side || a == b => Err(Error::script("a link joins two cells that share no side")),
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub sort: EdgeSort,
    pub seen: SeatSet,
}

/// Each edge twice, once from each of its ends.
#[derive(Clone, PartialEq)]
pub struct Edges(pub(in crate::state) JournalledMap<(Cell, Cell), Edge>);

impl Edges {
    /// Takes each edge once.
    pub(in crate::state) fn new(edges: &BTreeMap<(Cell, Cell), Edge>) -> Self {
        let both_ways = edges.iter().flat_map(|(&(a, b), &edge)| [((a, b), edge), ((b, a), edge)]);
        Self(JournalledMap::new(both_ways.collect()))
    }

    /// Each edge once, by its ends, the lower first.
    pub(in crate::state) fn all(&self) -> impl Iterator<Item = ((Cell, Cell), Edge)> {
        self.0.iter().filter(|((a, b), _)| a < b).map(|(ends, edge)| (*ends, *edge))
    }

    /// Each edge of a cell, with its other end.
    pub(in crate::state) fn of(&self, cell: Cell) -> impl Iterator<Item = (Cell, Edge)> {
        self.0.range((cell, Cell(0))..=(cell, Cell(u32::MAX))).map(|(&(_, other), edge)| (other, *edge))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether there has ever been one.
    #[inline]
    pub fn have_been_used(&self) -> bool {
        !self.0.is_empty() || self.0.changes() > 0
    }

    pub fn between(&self, a: Cell, b: Cell) -> Option<Edge> {
        self.0.get(&(a, b)).copied()
    }

    /// Building again what is there shows it to more seats.
    pub fn build(&mut self, a: Cell, b: Cell, sort: EdgeSort, shown_to: SeatSet) {
        let seen = self.between(a, b).map_or(shown_to, |edge| edge.seen.union(shown_to));
        self.0.set((a, b), Some(Edge { sort, seen }));
        self.0.set((b, a), Some(Edge { sort, seen }));
    }

    pub fn remove(&mut self, a: Cell, b: Cell) {
        self.0.set((a, b), None);
        self.0.set((b, a), None);
    }
}
