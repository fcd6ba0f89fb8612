//! A chain of hops, made by the piece on one cell. It is judged before the piece sets out, so whatever it has gone over
//! is still in its way.

use smallvec::SmallVec;

use super::{Hop, Reach, Traveller};
use crate::board::Cell;
use crate::state::Perspective;

/// Visits each hop that the piece on `from` could make from `start`.
#[inline]
fn each(seen: Perspective, moves: &Reach, from: Cell, start: Cell, visit: impl FnMut(Hop)) {
    if let Some(piece) = seen.piece_at(from)
        && let Some(patterns) = moves.of(seen, piece)
    {
        patterns.each_hop(seen, Traveller::Piece(piece), start, visit);
    }
}

/// The cells that the piece goes over, in order, if it lands on those of a path. A leg that is no hop has none.
pub fn hurdles(seen: Perspective, moves: &Reach, from: Cell, path: &[Cell]) -> SmallVec<[Cell; 8]> {
    let mut hurdles = SmallVec::new();
    let mut start = from;
    for &landing in path {
        let mut over = None;
        each(seen, moves, from, start, |hop| {
            if hop.to == landing {
                over.get_or_insert(hop.over);
            }
        });
        hurdles.extend(over);
        start = landing;
    }
    hurdles
}

/// The cells on which it may land next, without going over any piece a second time.
pub fn next_landings(seen: Perspective, moves: &Reach, from: Cell, path: &[Cell]) -> Vec<Cell> {
    let mut hops = SmallVec::<[Hop; 8]>::new();
    each(seen, moves, from, path.last().copied().unwrap_or(from), |hop| hops.push(hop));
    if hops.is_empty() {
        return Vec::new();
    }
    let gone_over = hurdles(seen, moves, from, path);
    let mut landings: Vec<Cell> = hops.iter().filter(|hop| !gone_over.contains(&hop.over)).map(|hop| hop.to).collect();
    landings.sort_unstable();
    landings.dedup();
    landings
}
