//! What is said during a game.

use std::rc::Rc;

use super::{Schema, Seat, SeatSet, Viewer};
use crate::board::Cell;

/// One thing that a script said, in the words that each reader gets.
#[derive(Clone)]
pub struct Event {
    /// For each seat, then for the referee.
    texts: Vec<Option<Rc<str>>>,
    /// Whether it was told to one seat, rather than said to all.
    pub is_private: bool,
    /// If it tells of a move, the cells that the move names, each with who is shown it.
    pub cells: Vec<(Cell, SeatSet)>,
}

impl Event {
    pub fn for_each_viewer(schema: &Schema, mut text: impl FnMut(Viewer) -> Option<String>) -> Self {
        let viewers = schema.all_seats().iter().map(Some).chain([None]);
        Self { texts: viewers.map(|viewer| text(viewer).map(Rc::from)).collect(), is_private: false, cells: Vec::new() }
    }

    pub fn naming(self, cells: Vec<(Cell, SeatSet)>) -> Self {
        Self { cells, ..self }
    }

    /// Keeps what a secret move says to all from all but its mover.
    pub fn confine_to(&mut self, mover: Seat) {
        if self.is_private {
            return;
        }
        let seats = self.texts.len() - 1;
        for seat in (0..seats).filter(|&seat| seat != mover.index()) {
            self.texts[seat] = None;
        }
    }

    pub fn cells_shown_to(&self, viewer: Viewer) -> impl Iterator<Item = Cell> {
        let is_heard = self.text(viewer).is_some();
        self.cells.iter().filter(move |(_, seats)| is_heard && seats.admits(viewer)).map(|(cell, _)| *cell)
    }

    /// Its text, if every seat gets the same.
    pub fn shared_text(&self) -> Option<&str> {
        let (first, others) = self.texts[..self.texts.len() - 1].split_first()?;
        first.as_deref().filter(|_| others.iter().all(|text| text == first))
    }

    pub fn text(&self, viewer: Viewer) -> Option<&str> {
        self.texts[viewer.map_or(self.texts.len() - 1, Seat::index)].as_deref()
    }
}
