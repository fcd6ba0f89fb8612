//! Marks: what lies on a cell besides its piece.

use super::journal::JournalledMap;
use crate::board::Cell;
use crate::state::{MarkId, Seat, SeatSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MarkKey {
    pub cell: Cell,
    pub mark: MarkId,
    pub owner: Option<Seat>,
}

/// Each mark with the seats that see it.
#[derive(Clone, PartialEq)]
pub struct Marks(pub(in crate::state) JournalledMap<MarkKey, SeatSet>);

impl Marks {
    pub fn audience(&self, key: MarkKey) -> SeatSet {
        self.0.get(&key).copied().unwrap_or_default()
    }

    pub(in crate::state) fn at(&self, cell: Cell) -> impl Iterator<Item = (&MarkKey, &SeatSet)> {
        self.0.range(MarkKey { cell, mark: 0, owner: None }..).take_while(move |(key, _)| key.cell == cell)
    }

    pub(in crate::state) fn show(&mut self, key: MarkKey, to: SeatSet) {
        self.0.set(key, Some(self.audience(key).union(to)));
    }

    pub fn remove(&mut self, key: MarkKey) {
        self.0.set(key, None);
    }
}
