//! What it takes to judge a move's arguments.

use crate::mechanics::Reaches;
use crate::state::{Perspective, Seat};

/// Whose move is being judged, and in what position.
#[derive(Clone, Copy)]
pub struct MoveContext<'a> {
    /// Usually through the mover's own eyes; through another seat's when that seat asks what the mover could do.
    pub seen: Perspective<'a>,
    pub reaches: &'a Reaches,
    pub mover: Seat,
}
