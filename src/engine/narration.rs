//! What a step shows to each seat.

use super::making::Made;
use super::showing::Shown;
use super::witnesses::Witnesses;
use super::{making, turns};
use crate::base::Result;
use crate::board::Cell;
use crate::script::Runtime;
use crate::state::{Event, Move, Seat, SeatSet, Viewer};

/// One step, in the words that each reader gets.
#[derive(Clone)]
pub struct Entry {
    /// `None` for a sandbox command or a change of rules.
    pub seat: Option<Seat>,
    pub text: Event,
    pub events: Vec<Event>,
    /// The cells that a move names, each with who is shown it.
    pub cells: Vec<(Cell, SeatSet)>,
    /// Whether it is a move that the other seats do not even know of.
    pub is_secret: bool,
}

impl Entry {
    pub fn cells_shown_to(&self, viewer: Viewer) -> Vec<Cell> {
        self.cells.iter().filter(|(_, seats)| seats.admits(viewer)).map(|(cell, _)| *cell).collect()
    }
}

/// Runs a step, and collects what it says.
pub fn narrate(runtime: &Runtime, seat: Option<Seat>, text: Event, step: impl FnOnce() -> Result<()>) -> Result<Entry> {
    let (result, events) = runtime.output.listening(step);
    runtime.current.take();
    result.map(|()| Entry { seat, text, events, cells: Vec::new(), is_secret: false })
}

/// Makes a legal move, and tells of it. A game in which the next seat cannot move at all is over.
pub fn play_aloud(runtime: &Runtime, witnesses: &Witnesses, action: &Move) -> Result<Entry> {
    let mover = runtime.state().turn().mover;
    let (shown, mut made) = (Shown::of(runtime, action, mover), Made::AtOnce);
    let entry = narrate(runtime, Some(mover), shown.text.clone(), || {
        made = making::play(runtime, action)?;
        let is_over = runtime.state().turn().over;
        if is_over || witnesses.has_move(runtime, &|_| true)? { Ok(()) } else { turns::end_stalemate(runtime) }
    })?;
    let Shown { text, cells } = if made == Made::Deferred { shown.kept_by(runtime.schema(), mover) } else { shown };
    Ok(Entry { text, cells, is_secret: made == Made::AtOnce && runtime.rules().rule(action).secret, ..entry })
}
