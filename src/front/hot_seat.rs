//! People who share a keyboard: when to hand it over, and what each has missed.

use super::Repl;
use crate::base::Result;
use crate::state::{MOST_SEATS, Seat};
use crate::table::Eyes;

/// Clears the screen and the scrollback.
pub const WIPE: &str = "\x1b[H\x1b[2J\x1b[3J";
const MOST_MISSED: usize = 12;

#[derive(Default)]
pub struct HotSeat {
    /// Whose secrets are on the screen.
    pub holder: Option<Seat>,
    /// How many steps had been played when each seat last looked.
    seen: [usize; MOST_SEATS],
    /// Whether a game has been opened in the middle, so that anybody may be looking.
    is_unclaimed: bool,
}

impl HotSeat {
    /// For a game that has just been started or, if `is_opened`, loaded.
    pub fn new(repl: &Repl, is_opened: bool) -> Self {
        Self { is_unclaimed: is_opened && repl.table.people() > 1, ..Self::default() }
    }

    /// The person to hand over to, if the screen shows another's secrets.
    pub fn next(&mut self, repl: &Repl) -> Option<Seat> {
        let (engine, viewer) = (repl.table.engine().ok()?, repl.table.viewer(&repl.client)?);
        let is_shared = engine.rules().has_secrets && repl.client.eyes == Eyes::Mover && !engine.is_over();
        let before = self.holder.filter(|holder| holder.index() < engine.schema().seats.len()).unwrap_or(viewer);
        self.holder = Some(before);
        (is_shared && (before != viewer || self.is_unclaimed)).then_some(viewer)
    }

    pub fn has_looked(&mut self, repl: &Repl) {
        if let Some((seat, game)) = self.holder.filter(|_| !self.is_unclaimed).zip(repl.table.game().ok()) {
            self.seen[seat.index()] = game.len();
        }
    }

    /// Gives a seat the keyboard, and tells what has happened since it had it.
    pub fn hand_to(&mut self, seat: Seat, repl: &Repl) -> Result<Vec<String>> {
        (self.holder, self.is_unclaimed) = (Some(seat), false);
        let mut missed = repl.table.game()?.told(Some(seat), self.seen[seat.index()]);
        Ok(missed.split_off(missed.len().saturating_sub(MOST_MISSED)))
    }
}
