//! The moves that a viewer should notice: those that have been made since the viewer's own last one.

use super::{Game, Listener};
use crate::board::Cell;
use crate::engine::Entry;
use crate::state::{Seat, Viewer};

/// A replay asks at every step, so nothing looks further back than this.
const MOST_STEPS: usize = 200;

/// A move, with those of its cells that may be shown.
pub struct ShownMove {
    pub seat: Seat,
    pub cells: Vec<Cell>,
}

/// The latest steps that the listener knows of, the newest first.
fn known_steps(game: &Game, listener: Listener) -> impl Iterator<Item = &Entry> {
    game.entries().rev().filter(move |entry| entry.text.text(listener.viewer_of(entry)).is_some()).take(MOST_STEPS)
}

pub fn shown(entry: &Entry, listener: Listener) -> Option<ShownMove> {
    let cells = entry.cells_shown_to(listener.viewer_of(entry));
    (!cells.is_empty()).then_some(ShownMove { seat: entry.seat?, cells })
}

/// The newest comes first. If there is none, or the viewer is not playing, it is the last move alone.
pub fn since_own(game: &Game, viewer: Viewer, listener: Listener) -> Vec<ShownMove> {
    let is_playing = game.engine().state().order.in_play().iter().any(|seat| Some(seat) == viewer);
    let player = viewer.map(|seat| game.engine().state().order.seating().player_in(seat));
    let is_others = |entry: &&Entry| is_playing && (entry.player != player || entry.is_answer);
    let moves: Vec<_> =
        known_steps(game, listener).take_while(is_others).filter_map(|entry| shown(entry, listener)).collect();
    if moves.is_empty() { last_by(game, listener, |_| true).into_iter().collect() } else { moves }
}

/// The last move of these players that named a cell. A secret one counts only until its seat has made an open one, so
/// that a setup leaves nothing marked.
pub fn last_by(game: &Game, listener: Listener, is_wanted: impl Fn(Seat) -> bool) -> Option<ShownMove> {
    let mut moved_on = Vec::new();
    for entry in known_steps(game, listener).filter(|entry| entry.player.is_some_and(&is_wanted)) {
        let is_stale = entry.is_secret && moved_on.contains(&entry.seat);
        if let Some(found) = shown(entry, listener).filter(|_| !is_stale) {
            return Some(found);
        }
        if !entry.is_secret && !moved_on.contains(&entry.seat) {
            moved_on.push(entry.seat);
        }
    }
    None
}
