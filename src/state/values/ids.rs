//! The numbers by which the things in a game are known.

use crate::state::Seat;

pub type KindId = u8;
pub type TerrainId = u8;
pub type PhaseId = u8;
pub type MarkId = u8;
pub type PileId = usize;

/// One bit for each kind.
pub type KindSet = u128;
pub const MOST_KINDS: usize = KindSet::BITS as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(pub u32);

/// A table inside a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId(pub u32);

/// Where a variable is kept: its holder, and its index among those declared for such holders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Game(usize),
    Seat(Seat, usize),
    Piece(PieceId, usize),
}
