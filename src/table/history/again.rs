//! A request for another game, while it waits for the other people.

use crate::record::Stamp;
use crate::state::{Seat, SeatSet};

#[derive(Clone, PartialEq)]
pub struct AgainRequest {
    /// `None` for a host who has no seat.
    pub asker: Option<Seat>,
    pub agreed: SeatSet,
    /// That of the game's last step. The request lapses if the game goes back from there.
    pub stamp: Stamp,
}
