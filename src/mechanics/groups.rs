//! Groups: cells that are joined side to side and have the same owner, or are all empty. Walls part them, and links
//! join them.

use smallvec::SmallVec;

use super::paths::beside;
use crate::board::{Bits, Cell, CellSet, SmallBoard};
use crate::state::{Perspective, Seat, SeatSet, State};

/// The cells of the group that a cell is in.
pub fn group(seen: Perspective, start: Cell) -> CellSet {
    let pieces = &seen.state.pieces;
    let area = seen.grid().area();
    let alike =
        seen.owner_at(start).map(|owner| pieces.cells_of(owner)).or(seen.seems_empty(start).then(|| pieces.free()));
    let found = match as_small(seen).zip(alike) {
        Some((board, alike)) => {
            board.group(start, alike.bits(), 0).map(|bits| CellSet::of(area, SmallBoard::cells(bits)))
        }
        None => follow(seen, start, |_| false),
    };
    found.unwrap_or_else(|| CellSet::new(area))
}

/// The empty cells that are beside a cell's group, and not in it.
pub fn liberties(seen: Perspective, start: Cell) -> CellSet {
    let mut liberties = CellSet::new(seen.grid().area());
    follow(seen, start, |next| {
        liberties.set(next, seen.seems_empty(next));
        false
    });
    liberties
}

/// It stops at the first liberty that it finds.
#[inline]
pub fn has_liberty(seen: Perspective, start: Cell) -> bool {
    let pieces = &seen.state.pieces;
    match as_small(seen).zip(seen.owner_at(start)) {
        Some((board, owner)) => board.group(start, pieces.cells_of(owner).bits(), pieces.free().bits()).is_none(),
        None => follow(seen, start, |next| seen.seems_empty(next)).is_none(),
    }
}

/// The cells of the groups beside a cell that belong to a seat's rivals, and have no liberty.
#[inline]
pub fn surrounded(seen: Perspective, cell: Cell, seat: Seat) -> Vec<Cell> {
    let mut found = Vec::new();
    let mut look_at = |next: Cell| {
        let is_rivals = seen.state.teams().are_rivals(seat, seen.owner_at(next));
        if is_rivals && !found.contains(&next) && !has_liberty(seen, next) {
            found.extend(group(seen, next).iter());
        }
    };
    let pieces = &seen.state.pieces;
    match as_small(seen) {
        Some(board) => SmallBoard::cells(board.sides(cell) & pieces.occupied().bits() & !pieces.cells_of(seat).bits())
            .for_each(look_at),
        None => beside(seen, cell).for_each(&mut look_at),
    }
    found
}

/// The seats with a group that touches both of their regions, of the groups that may be new since the last move.
#[inline]
pub fn newly_connected<'a>(state: &'a State, regions: impl Fn(Seat) -> [&'a CellSet; 2]) -> SeatSet {
    let seen = state.seen_by(None);
    if state.turn().unjudged || state.edges.have_been_used() {
        return state
            .schema
            .all_seats()
            .iter()
            .filter(|&seat| connection(seen, seat, regions(seat)).is_some())
            .collect();
    }
    let connector = |&cell: &Cell| seen.owner_at(cell).filter(|&seat| connects(seen, cell, seat, regions(seat)));
    state.pieces.traces.changed.iter().filter_map(connector).collect()
}

/// A group of the seat's that touches both regions.
#[inline(never)]
pub fn connection(seen: Perspective, seat: Seat, [one, other]: [&CellSet; 2]) -> Option<CellSet> {
    let mut followed = CellSet::new(seen.grid().area());
    for start in seen.state.pieces.cells_of(seat).iter().filter(|&cell| one.contains(cell)) {
        if !followed.contains(start) {
            let group = group(seen, start);
            if group.meets(other) {
                return Some(group);
            }
            for cell in group.iter() {
                followed.set(cell, true);
            }
        }
    }
    None
}

/// Whether the group of a seat's piece touches both regions.
#[inline]
fn connects(seen: Perspective, cell: Cell, seat: Seat, regions: [&CellSet; 2]) -> bool {
    let own = seen.state.pieces.cells_of(seat);
    let Some(board) = as_small(seen) else {
        return regions.iter().all(|region| region.meets(own)) && {
            let group = group(seen, cell);
            regions.iter().all(|region| region.meets(&group))
        };
    };
    let touches_both = |cells: Bits| regions.iter().all(|region| region.bits() & cells != 0);
    touches_both(own.bits()) && board.group(cell, own.bits(), 0).is_some_and(touches_both)
}

/// The board as bits, if it is small and nothing but sides joins or hides its cells.
#[inline(always)]
fn as_small(seen: Perspective<'_>) -> Option<&SmallBoard> {
    seen.grid().as_small().filter(|_| seen.state.edges.is_empty() && !seen.is_foggy())
}

/// Gives a group, unless it stops at one of the cells beside it.
fn follow(seen: Perspective, start: Cell, mut stops_at: impl FnMut(Cell) -> bool) -> Option<CellSet> {
    let content = |cell: Cell| (seen.owner_at(cell), seen.seems_empty(cell), seen.piece_at(cell).is_some());
    let own = content(start);
    let mut group = CellSet::of(seen.grid().area(), [start]);
    let mut waiting: SmallVec<[Cell; 32]> = SmallVec::from_slice(&[start]);
    while let Some(cell) = waiting.pop() {
        for next in beside(seen, cell) {
            if group.contains(next) {
                continue;
            }
            if content(next) == own {
                group.set(next, true);
                waiting.push(next);
            } else if stops_at(next) {
                return None;
            }
        }
    }
    Some(group)
}
