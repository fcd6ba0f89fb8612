//! What a step shows to each seat.

use super::making::Made;
use super::witnesses::Witnesses;
use super::{making, showing, turns};
use crate::base::Result;
use crate::board::Cell;
use crate::script::Runtime;
use crate::state::{Event, Move, Seat, Viewer};

/// One step, in the words that each reader gets.
#[derive(Clone)]
pub struct Entry {
    /// `None` for a sandbox command or a change of rules.
    pub seat: Option<Seat>,
    pub text: Event,
    pub events: Vec<Event>,
    /// Whether it is a move that the other seats do not even know of.
    pub is_secret: bool,
    /// Whether it answers a question, and so is not a part of its seat's own turn.
    pub is_answer: bool,
}

impl Entry {
    /// The cells that its move names, and those of the moves that were performed in the course of it.
    pub fn cells_shown_to(&self, viewer: Viewer) -> Vec<Cell> {
        [&self.text].into_iter().chain(&self.events).flat_map(|event| event.cells_shown_to(viewer)).collect()
    }
}

/// Runs a step, and collects what it says.
pub fn narrate(runtime: &Runtime, seat: Option<Seat>, text: Event, step: impl FnOnce() -> Result<()>) -> Result<Entry> {
    let (result, events) = runtime.output.listening(step);
    runtime.current.take();
    result.map(|()| Entry { seat, text, events, is_secret: false, is_answer: false })
}

/// Makes a legal move, and tells of it. A game in which the next seat cannot move at all is over.
pub fn play_aloud(runtime: &Runtime, witnesses: &Witnesses, action: &Move) -> Result<Entry> {
    let turn = *runtime.state().turn();
    let (mover, is_answer) = (turn.mover, turn.is_asking());
    let (shown, mut made) = (showing::of(runtime, action, mover), Made::AtOnce);
    let entry = narrate(runtime, Some(mover), shown.clone(), || {
        made = making::play(runtime, action)?;
        let is_over = runtime.state().turn().over;
        if is_over || witnesses.has_move(runtime, &|_| true)? { Ok(()) } else { turns::end_stalemate(runtime) }
    })?;
    let text = if made == Made::Deferred { showing::kept_by(runtime.schema(), mover, &shown) } else { shown };
    Ok(Entry { text, is_secret: made == Made::AtOnce && runtime.rules().rule(action).secret, is_answer, ..entry })
}
