//! Whose a screen is that several people share.

use crate::state::Seat;
use crate::table::{Client, Eyes, Table};

/// Who may be looking at the screen.
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    Seat(Seat),
    /// Everybody, and so it has no secret on it.
    Room,
}

impl Holder {
    /// Whose a client's screen should be now; `None` if it does not matter.
    pub fn rightful(table: &Table, client: &Client) -> Option<Self> {
        let engine = table.engine().ok()?;
        let viewer = table.viewer(client)?;
        if table.is_in_public(client) {
            return Some(Self::Room);
        }
        (engine.rules().has_secrets && client.eyes == Eyes::Mover && !engine.is_over()).then_some(Self::Seat(viewer))
    }
}
