//! People who share a keyboard: when to hand it over, and what each has missed.

use super::Session;
use super::playing::told;
use super::session::Eyes;
use crate::base::Result;
use crate::state::{MOST_SEATS, Seat};

/// Clears the screen and the scrollback.
pub const WIPE: &str = "\x1b[H\x1b[2J\x1b[3J";
const MOST_MISSED: usize = 12;

#[derive(Default)]
pub struct HotSeat {
    /// Whose secrets are on the screen.
    pub holder: Option<Seat>,
    /// How many steps had been played when each seat last looked.
    seen: [usize; MOST_SEATS],
}

impl HotSeat {
    /// The person to hand over to, if the screen shows another's secrets.
    pub fn next(&mut self, session: &Session) -> Option<Seat> {
        let (engine, viewer) = (session.engine().ok()?, session.viewer()?);
        let is_shared = engine.rules().has_secrets && session.eyes == Eyes::Mover && !engine.is_over();
        let before = self.holder.filter(|holder| holder.index() < engine.schema().seats.len()).unwrap_or(viewer);
        self.holder = Some(before);
        (is_shared && before != viewer).then_some(viewer)
    }

    pub fn has_looked(&mut self, session: &Session) {
        if let Some((seat, game)) = self.holder.zip(session.game().ok()) {
            self.seen[seat.index()] = game.len();
        }
    }

    /// Gives a seat the keyboard, and tells what has happened since it had it.
    pub fn hand_to(&mut self, seat: Seat, session: &Session) -> Result<Vec<String>> {
        self.holder = Some(seat);
        let (game, schema) = (session.game()?, session.engine()?.schema());
        let mut missed: Vec<String> =
            game.log(Some(seat), Some(self.seen[seat.index()])).iter().flat_map(|line| told(schema, line)).collect();
        Ok(missed.split_off(missed.len().saturating_sub(MOST_MISSED)))
    }
}
