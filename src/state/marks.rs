//! Marks: what lies on a cell besides its piece.

use super::journal::{Change, set_or_remove};
use super::{Cell, MarkId, Seat, SeatSet, State, Viewer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MarkKey {
    pub cell: Cell,
    pub mark: MarkId,
    pub owner: Option<Seat>,
}

impl State {
    pub fn marks(&self, viewer: Viewer) -> impl Iterator<Item = MarkKey> {
        self.now.marks.iter().filter(move |(_, seen)| seen.admits(viewer)).map(|(key, _)| *key)
    }

    pub fn marks_at(&self, viewer: Viewer, cell: Cell) -> impl Iterator<Item = MarkKey> {
        let here =
            self.now.marks.range(MarkKey { cell, mark: 0, owner: None }..).take_while(move |(key, _)| key.cell == cell);
        here.filter(move |(_, seen)| seen.admits(viewer)).map(|(key, _)| *key)
    }

    pub fn mark_audience(&self, key: MarkKey) -> SeatSet {
        self.now.marks.get(&key).copied().unwrap_or_default()
    }

    /// Lays a mark, or shows one that is there to more seats.
    pub fn mark(&mut self, key: MarkKey, shown_to: SeatSet) {
        let declared = self.schema.marks[key.mark as usize].visible.audience(key.owner);
        self.write_mark(key, Some(declared.union(shown_to).union(self.mark_audience(key))));
    }

    pub fn unmark(&mut self, key: MarkKey) {
        self.write_mark(key, None);
    }

    fn write_mark(&mut self, key: MarkKey, seen: Option<SeatSet>) {
        let before = set_or_remove(&mut self.now.marks, key, seen);
        self.journal.push(Change::Mark(key, before));
    }
}
