//! What the running script may see and do.

use crate::state::{Seat, Viewer};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Power {
    Act,
    /// Act on a move that is only being tried, until a die or a secret would decide how it goes on.
    Try,
    Look,
    /// Look, and roll dice that are not the game's.
    Advise,
}

#[derive(Clone, Copy)]
pub struct Access {
    pub power: Power,
    /// Whose knowledge it is limited to.
    pub viewer: Viewer,
    /// The seat whose moves are being judged as if its turn were starting.
    pub supposed: Option<Seat>,
    /// The move, by its index, that is judged as if the mover held it and it were ready.
    pub lent: Option<u16>,
}

impl Access {
    /// What a move's effect has.
    pub const FULL: Self = Self { power: Power::Act, viewer: None, supposed: None, lent: None };
}
