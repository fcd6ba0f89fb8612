//! Walls, which part two neighbouring cells, and links, which join two distant ones.

use super::journal::{Change, set_or_remove};
use super::{Cell, CellSet, Direction, Grid, SeatSet, State, Viewer};
use crate::base::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeSort {
    Wall,
    Link,
}

impl EdgeSort {
    pub fn check_ends(self, grid: &Grid, a: Cell, b: Cell) -> Result<()> {
        let (dx, dy) = grid.offset(a, b);
        match (self, dx.abs() + dy.abs()) {
            (Self::Wall, 1) | (Self::Link, 2..) => Ok(()),
            (Self::Wall, _) => Err(Error::script("a wall goes between two cells that share a side")),
            (Self::Link, _) => Err(Error::script("a link joins two cells that share no side")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub sort: EdgeSort,
    pub seen: SeatSet,
}

impl State {
    pub fn has_edges(&self) -> bool {
        !self.now.edges.is_empty()
    }

    pub fn edge(&self, a: Cell, b: Cell) -> Option<Edge> {
        self.now.edges.get(&(a.min(b), a.max(b))).copied()
    }

    pub fn set_edge(&mut self, a: Cell, b: Cell, edge: Option<Edge>) {
        let ends = (a.min(b), a.max(b));
        let before = set_or_remove(&mut self.now.edges, ends, edge);
        self.journal.push(Change::Edge(ends, before));
    }

    #[inline]
    pub fn sees_edge(&self, viewer: Viewer, sort: EdgeSort, a: Cell, b: Cell) -> bool {
        self.has_edges() && self.edge(a, b).is_some_and(|edge| edge.sort == sort && edge.seen.admits(viewer))
    }

    pub fn edges(&self, viewer: Viewer, sort: EdgeSort) -> impl Iterator<Item = (Cell, Cell)> {
        self.now
            .edges
            .iter()
            .filter(move |(_, edge)| edge.sort == sort && edge.seen.admits(viewer))
            .map(|(ends, _)| *ends)
    }

    pub fn sees_links(&self, viewer: Viewer) -> bool {
        self.edges(viewer, EdgeSort::Link).next().is_some()
    }

    pub fn links_from(&self, viewer: Viewer, cell: Cell) -> impl Iterator<Item = Cell> {
        let other_end = move |(a, b)| if a == cell { Some(b) } else { (b == cell).then_some(a) };
        self.edges(viewer, EdgeSort::Link).filter_map(other_end)
    }

    /// The steps from the nearest target to each cell that a path over empty cells leads to or ends beside.
    pub fn distances(&self, viewer: Viewer, targets: &[Cell]) -> Vec<(Cell, u32)> {
        let mut reached = CellSet::of(self.grid().area(), targets.iter().copied());
        let (mut found, mut done): (Vec<_>, _) = (reached.iter().map(|cell| (cell, 0)).collect(), 0);
        while let Some(&(cell, steps)) = found.get(done) {
            done += 1;
            for next in self.beside(viewer, cell).filter(|_| steps == 0 || self.seems_empty(viewer, cell)) {
                if !reached.contains(next) && !self.is_blocked(next) {
                    reached.set(next, true);
                    found.push((next, steps + 1));
                }
            }
        }
        found
    }

    /// The cells one orthogonal step or one link away, and behind no wall.
    pub fn beside(&self, viewer: Viewer, cell: Cell) -> impl Iterator<Item = Cell> {
        let adjacent =
            Direction::OFFSETS.into_iter().step_by(2).filter_map(move |offset| self.grid().step(cell, offset));
        adjacent
            .filter(move |&next| !self.sees_edge(viewer, EdgeSort::Wall, cell, next))
            .chain(self.links_from(viewer, cell))
    }
}
