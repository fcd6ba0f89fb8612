//! The frontier: the cells near a piece, or the middle one of an empty board. Under fog each seat has its own.

use std::borrow::Cow;

use crate::base::text;
use crate::board::Cell;
use crate::state::Perspective;

/// In the board's order; `None` on a board that has no frontier.
pub fn cells(seen: Perspective<'_>) -> Option<Cow<'_, [Cell]>> {
    let near: Cow<[Cell]> =
        if seen.is_foggy() { near_seen_pieces(seen)?.into() } else { seen.state.pieces.frontier()?.cells().into() };
    Some(if near.is_empty() { seen.grid().middle().into_iter().collect() } else { near })
}

fn near_seen_pieces(seen: Perspective) -> Option<Vec<Cell>> {
    let steps = seen.schema().frontier?;
    let pieces = &seen.state.pieces;
    let occupied = seen.pieces(None).flat_map(|id| pieces.cells(&pieces[id]));
    let mut near: Vec<Cell> = occupied.flat_map(|cell| seen.grid().around(cell, steps)).collect();
    near.sort_unstable();
    near.dedup();
    Some(near)
}

/// True of every cell of a board that has no frontier.
pub fn contains(seen: Perspective, cell: Cell) -> bool {
    let Some((frontier, steps)) = seen.state.pieces.frontier().zip(seen.schema().frontier) else { return true };
    let sees_a_piece_near = || seen.grid().around(cell, steps).any(|near| seen.piece_at(near).is_some());
    let is_near = frontier.contains(cell) && (!seen.is_foggy() || sees_a_piece_near());
    is_near || (seen.grid().middle() == Some(cell) && seen.pieces(None).next().is_none())
}

/// Why a cell that is beyond the frontier cannot be named.
pub fn refusal(seen: Perspective, cell: Cell) -> String {
    let grid = seen.grid();
    match grid.middle().filter(|_| seen.pieces(None).next().is_none()) {
        Some(middle) => format!("the board is empty, so play begins on its middle cell, {}", grid.name(middle)),
        None => {
            let steps = text::count(seen.schema().frontier.unwrap_or(0) as usize, "step");
            format!("{} is more than {steps} from every piece", grid.name(cell))
        }
    }
}
