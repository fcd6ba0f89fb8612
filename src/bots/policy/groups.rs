//! Where placing a piece can take others: what it would do to the liberties of the groups beside it.

use smallvec::SmallVec;

use crate::board::{Cell, Grid};
use crate::bots::value::mirror::{Mirror, Occupant};
use crate::state::Seat;

/// A group with this many liberties is in no danger yet, so the count stops there.
const ENOUGH: usize = 3;
/// A group with this many pieces is large, and one with `LARGEST` is taken to be safe.
const LARGE: usize = 3;
const LARGEST: usize = 64;
pub const EFFECTS: usize = 3 * 3 * 2 * (1 + ENOUGH) * 2;

pub struct Group {
    /// Up to `ENOUGH` of them.
    pub liberties: SmallVec<[Cell; ENOUGH]>,
    /// Its pieces, or only some of them if it has enough liberties.
    cells: SmallVec<[Cell; 16]>,
}

#[inline(always)]
fn sides(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    grid.tiling().sides().iter().filter_map(move |&step| grid.step(cell, step))
}

impl Group {
    fn at(grid: &Grid, mirror: &Mirror, start: Cell, owner: Seat) -> Self {
        let mut group = Self { liberties: SmallVec::new(), cells: SmallVec::from_slice(&[start]) };
        let mut followed = 0;
        while let Some(&cell) = group.cells.get(followed).filter(|_| followed < LARGEST) {
            followed += 1;
            for next in sides(grid, cell) {
                match mirror.occupant(next) {
                    Occupant::Nothing if !group.liberties.contains(&next) => group.liberties.push(next),
                    Occupant::Piece { owner: other, .. } if other == owner && !group.cells.contains(&next) => group.cells.push(next),
                    _ => {}
                }
                if group.liberties.len() == ENOUGH {
                    return group;
                }
            }
        }
        group
    }

    pub fn is_in_danger(&self) -> bool {
        self.liberties.len() < ENOUGH && self.cells.len() < LARGEST
    }
}

/// The groups on a cell and beside it, each with its owner. One that is in no danger may come twice.
#[inline]
pub fn each_near(grid: &Grid, mirror: &Mirror, cell: Cell, mut visit: impl FnMut(Seat, &Group)) {
    for next in [cell].into_iter().chain(sides(grid, cell)) {
        if let Occupant::Piece { owner, .. } = mirror.occupant(next) {
            visit(owner, &Group::at(grid, mirror, next, owner));
        }
    }
}

/// One number, below `EFFECTS`, for what a seat's piece on an empty cell would take, save, threaten and have left.
pub fn effect(grid: &Grid, mirror: &Mirror, seat: Seat, cell: Cell) -> usize {
    let mut taken = 0;
    let mut saved = 0;
    let mut threatens = false;
    let mut joined = 0;
    let mut joins_safe_group = false;
    let mut liberties: SmallVec<[Cell; 16]> = sides(grid, cell).filter(|&next| mirror.occupant(next) == Occupant::Nothing).collect();
    each_near(grid, mirror, cell, |owner, group| {
        let size = if group.cells.len() == 1 { 1 } else { 2 };
        let is_in_atari = group.is_in_danger() && group.liberties.len() == 1;
        if owner != seat {
            taken = taken.max(if is_in_atari { size } else { 0 });
            threatens |= group.is_in_danger() && !is_in_atari;
            return;
        }
        saved = saved.max(if is_in_atari { size } else { 0 });
        joined += group.cells.len();
        joins_safe_group |= !group.is_in_danger();
        for &liberty in &group.liberties {
            if liberty != cell && !liberties.contains(&liberty) {
                liberties.push(liberty);
            }
        }
    });
    let left = if joins_safe_group { ENOUGH } else { liberties.len().min(ENOUGH) };
    let is_large = !joins_safe_group && joined + 1 >= LARGE;
    (((taken * 3 + saved) * 2 + usize::from(threatens)) * (1 + ENOUGH) + left) * 2 + usize::from(is_large)
}
