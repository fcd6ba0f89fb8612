//! A moment of a position, and what has changed since.

use std::collections::BTreeSet;

use super::Turn;
use crate::board::Cell;

/// How many parts of a position keep a journal.
pub(super) const PARTS: usize = 11;

/// A moment to come back to.
#[derive(Clone, Copy, PartialEq)]
pub struct Checkpoint {
    pub(super) changes: [usize; PARTS],
    pub(super) turn: Turn,
}

/// How many changes some parts of the position had had.
pub(super) struct ChangeCounts {
    pub order: usize,
    pub pieces: usize,
    pub terrain: usize,
    pub marks: usize,
    pub edges: usize,
    pub piles: usize,
    pub vars: usize,
    pub sight: usize,
    pub teams: usize,
}

impl Checkpoint {
    pub(super) fn changes(self) -> ChangeCounts {
        let [order, pieces, terrain, marks, edges, piles, vars, sight, .., teams] = self.changes;
        ChangeCounts { order, pieces, terrain, marks, edges, piles, vars, sight, teams }
    }

    pub fn turn(&self) -> &Turn {
        &self.turn
    }
}

/// What has become of the board since some moment.
#[derive(Default)]
pub struct BoardChanges {
    /// The cells whose terrain, marks, piece or fog may be different.
    pub cells: BTreeSet<Cell>,
    pub has_changed_edges: bool,
}
