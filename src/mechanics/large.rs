//! The patterns of a piece that covers several cells.

use super::{Ray, Traveller};
use crate::board::{Cell, Offset};
use crate::state::{EdgeSort, Perspective, PieceId};

/// Where its bottom left cell can go from `from`. The whole piece needs a clear way.
pub(super) fn moves(rays: &[Ray], seen: Perspective, piece: PieceId, from: Cell) -> Vec<Cell> {
    let mut ends = Vec::new();
    for ray in rays.iter().filter(|ray| ray.hurdle.is_none()) {
        let Some(step) = ray.step_from(seen, Traveller::Piece(piece), from) else { continue };
        let walker = Walker { ray, seen, piece };
        for (repeats, to) in (1..=ray.most).zip(seen.grid().ray(from, step)) {
            let Some(cells) = seen.grid().footprint(to, seen.state.pieces[piece].size) else { break };
            if cells.iter().any(|&cell| walker.has_crossed_wall(cell, step)) {
                break;
            }
            if repeats >= ray.least && walker.may_land(&cells) && !ends.contains(&to) {
                ends.push(to);
            }
            if !cells.iter().all(|&cell| walker.is_own(cell) || ray.may_pass(seen, cell)) {
                break;
            }
        }
    }
    ends
}

/// The cells that it attacks or protects, which it does from each of its own.
pub(super) fn covered(rays: &[Ray], seen: Perspective, piece: PieceId) -> Vec<Cell> {
    let own = seen.state.pieces.cells(&seen.state.pieces[piece]);
    let mut cells = Vec::new();
    for &from in &own {
        for ray in rays {
            ray.each(seen, Traveller::Piece(piece), from, |cell| cells.push(cell));
        }
    }
    cells.retain(|cell| !own.contains(cell));
    cells.sort_unstable();
    cells.dedup();
    cells
}

struct Walker<'a> {
    ray: &'a Ray,
    seen: Perspective<'a>,
    piece: PieceId,
}

impl Walker<'_> {
    fn is_own(&self, cell: Cell) -> bool {
        self.seen.piece_at(cell) == Some(self.piece)
    }

    fn has_crossed_wall(&self, cell: Cell, step: Offset) -> bool {
        let before = self.seen.grid().step(cell, step.reversed());
        !self.ray.over_walls && before.is_some_and(|before| self.seen.sees_edge(EdgeSort::Wall, before, cell))
    }

    /// It must be allowed onto each piece that it meets or, if it meets none, onto empty cells.
    fn may_land(&self, cells: &[Cell]) -> bool {
        let is_met = |&&cell: &&Cell| !self.is_own(cell) && !self.seen.seems_empty(cell);
        let mut met = cells.iter().filter(is_met).peekable();
        (self.ray.onto_empty || met.peek().is_some())
            && met.all(|&cell| self.ray.may_land(self.seen, Traveller::Piece(self.piece), cell))
    }
}
