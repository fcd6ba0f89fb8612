//! The cells that protection leaves open. They follow from the position, and are kept to save working them out again.

use std::collections::BTreeSet;

use super::pieces::Pieces;
use crate::board::{Cell, CellSet};
use crate::state::Schema;

#[derive(Clone)]
pub struct OpenCells {
    /// For each seat, the empty cells that no rival protects.
    pub empty: Vec<CellSet>,
    /// For each seat, its rivals' pieces that no rival protects.
    pub enemy: Vec<CellSet>,
    /// Where the pieces stood.
    pub occupied: CellSet,
    /// The cells that have changed since those were right.
    pub changed: BTreeSet<Cell>,
}

impl OpenCells {
    /// As if every piece had just come.
    pub(in crate::state) fn new(schema: &Schema, pieces: &Pieces) -> Self {
        Self {
            empty: vec![pieces.free().clone(); schema.seats.len()],
            enemy: vec![CellSet::new(schema.grid.area()); schema.seats.len()],
            occupied: CellSet::new(schema.grid.area()),
            changed: pieces.occupied().iter().collect(),
        }
    }
}
