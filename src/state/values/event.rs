//! What is said during a game.

use std::rc::Rc;

use crate::board::Cell;
use crate::state::{Fight, Fighter, Schema, Seat, SeatSet, Viewer};

/// One thing that a script said, in the words that each reader gets.
#[derive(Clone, PartialEq)]
pub struct Event {
    /// For each seat, then for a watcher, then for the referee.
    texts: Vec<Option<Rc<str>>>,
    /// Whether it was told to one seat, rather than said to all.
    pub is_private: bool,
    /// If it tells of a move, the cells that the move names, each with who is shown it.
    pub cells: Vec<(Cell, SeatSet)>,
    pub fight: Option<Box<Fight>>,
}

impl Event {
    pub fn for_each_viewer(schema: &Schema, mut text: impl FnMut(Viewer) -> Option<String>) -> Self {
        let mut texts: Vec<Option<Rc<str>>> = Vec::with_capacity(schema.seats.len() + 2);
        for viewer in schema.all_seats().iter().map(Some).chain([Some(Seat::WATCHER), None]) {
            // Most readers get the same words, which are then kept once.
            let known = |own: &String| texts.iter().flatten().find(|other| ***other == **own).cloned();
            texts.push(text(viewer).map(|own| known(&own).unwrap_or_else(|| own.into())));
        }
        Self { texts, is_private: false, cells: Vec::new(), fight: None }
    }

    pub fn naming(self, cells: Vec<(Cell, SeatSet)>) -> Self {
        Self { cells, ..self }
    }

    /// Keeps what a secret move says to all from all but its mover.
    pub fn confine_to(&mut self, mover: Seat) {
        if self.is_private {
            return;
        }
        for reader in (0..=self.seats()).filter(|&reader| reader != mover.index()) {
            self.texts[reader] = None;
        }
    }

    pub fn cells_shown_to(&self, viewer: Viewer) -> impl Iterator<Item = Cell> {
        let is_heard = self.text(viewer).is_some();
        self.cells.iter().filter(move |(_, seats)| is_heard && seats.admits(viewer)).map(|(cell, _)| *cell)
    }

    pub fn fight_shown_to(&self, viewer: Viewer) -> Option<&[Fighter; 2]> {
        self.text(viewer).and(self.fight.as_ref())?.seen_by(viewer)
    }

    /// Its text, if every seat gets the same.
    pub fn shared_text(&self) -> Option<&str> {
        let (first, others) = self.texts[..self.seats()].split_first()?;
        first.as_deref().filter(|_| others.iter().all(|text| text == first))
    }

    pub fn text(&self, viewer: Viewer) -> Option<&str> {
        self.texts[viewer.map_or(self.seats() + 1, |seat| seat.index().min(self.seats()))].as_deref()
    }

    fn seats(&self) -> usize {
        self.texts.len() - 2
    }
}
