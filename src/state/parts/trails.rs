//! Where each seat's piece has lately gone. The limit on shuttling keeps these, and reads them.

use smallvec::SmallVec;

use crate::board::Cell;
use crate::state::PieceId;

/// The boundaries that one move crosses.
#[derive(Clone, Copy, PartialEq)]
pub struct Crossing {
    pub low: Cell,
    pub high: Cell,
    /// A diagonal step, a jump, a link or a move over an edge that wraps is one boundary of its own.
    pub is_leap: bool,
}

/// The boundaries that one piece has crossed in its seat's latest turns.
#[derive(Clone, PartialEq)]
pub struct Trail {
    pub piece: PieceId,
    /// How many turns the seat will have finished when the last of these is over.
    pub turns: u32,
    pub crossings: SmallVec<[Crossing; 1]>,
}
