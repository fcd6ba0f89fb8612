//! Where placing a piece can take others: what it would do to the liberties of the groups beside it.

use smallvec::SmallVec;

use crate::board::{Cell, Grid};
use crate::bots::value::mirror::{Mirror, Occupant};
use crate::state::Seat;

/// A group with this many liberties is in no danger yet, so the count stops there.
const ENOUGH: usize = 3;
/// A group with this many pieces is large.
const LARGE: usize = 3;

#[derive(Clone, Copy)]
pub struct Group {
    owner: Seat,
    /// The first `count` of these are its liberties, or some of them if it has enough.
    liberties: [Cell; ENOUGH],
    count: usize,
    /// Right only for a group that is in danger.
    size: usize,
}

impl Group {
    pub fn liberties(&self) -> &[Cell] {
        &self.liberties[..self.count]
    }

    pub fn is_in_danger(&self) -> bool {
        self.count < ENOUGH
    }
}

/// What placing a piece would do. The first two are 0 for no group, 1 for a lone piece and 2 for more.
#[derive(Default)]
pub struct Effect {
    taken: usize,
    saved: usize,
    /// Whether it leaves a rival's group one liberty.
    threatens: bool,
    /// Of its own group, up to `ENOUGH`, before anything is taken.
    liberties: usize,
    is_large: bool,
}

impl Effect {
    pub const COUNT: usize = 3 * 3 * 2 * (1 + ENOUGH) * 2;

    #[inline]
    pub fn number(&self) -> usize {
        let fight = (self.taken * 3 + self.saved) * 2 + usize::from(self.threatens);
        (fight * (1 + ENOUGH) + self.liberties) * 2 + usize::from(self.is_large)
    }

    /// What the effect of that number is taken to be worth before any learning.
    pub fn expectation(number: usize) -> f32 {
        let is_large = number % 2 == 1;
        let liberties = number / 2 % (1 + ENOUGH);
        let fight = number / 2 / (1 + ENOUGH);
        let saved = fight / 2 % 3;
        let taken = fight / 2 / 3;
        match liberties {
            _ if taken > 0 => 1.5 + (taken + saved) as f32,
            0 => -12.0,
            1 if is_large => -5.0,
            1 => -2.0,
            _ if saved > 0 => (saved + liberties - 1) as f32,
            _ => 0.0,
        }
    }
}

/// The groups of one position, each found when it is first asked about.
#[derive(Default)]
pub struct Groups {
    found: Vec<Group>,
    /// For each cell, one more than its group's place among those; 0 if that is not known.
    places: Vec<u32>,
    /// The cells that have a place.
    visited: Vec<Cell>,
}

#[inline(always)]
fn sides(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    grid.tiling().sides().iter().filter_map(move |&step| grid.step(cell, step))
}

impl Groups {
    /// For another position.
    #[inline]
    pub fn forget(&mut self) {
        self.visited.drain(..).for_each(|cell| self.places[cell.index()] = 0);
        self.found.clear();
    }

    /// The place of the group on a cell.
    #[inline]
    fn place_of(&mut self, grid: &Grid, mirror: &Mirror, cell: Cell, owner: Seat) -> usize {
        self.places.resize(grid.area(), 0);
        if self.places[cell.index()] == 0 {
            let group = self.follow(grid, mirror, cell, owner);
            self.found.push(group);
        }
        self.places[cell.index()] as usize - 1
    }

    fn follow(&mut self, grid: &Grid, mirror: &Mirror, start: Cell, owner: Seat) -> Group {
        let place = self.found.len() as u32 + 1;
        let mut group = Group { owner, liberties: [start; ENOUGH], count: 0, size: 0 };
        let first = self.visited.len();
        self.places[start.index()] = place;
        self.visited.push(start);
        while let Some(&cell) = self.visited.get(first + group.size) {
            group.size += 1;
            for next in sides(grid, cell) {
                match mirror.occupant(next) {
                    Occupant::Nothing if !group.liberties().contains(&next) => {
                        group.liberties[group.count] = next;
                        group.count += 1;
                    }
                    Occupant::Piece { owner: other, .. } if other == owner => match self.places[next.index()] {
                        0 => {
                            self.places[next.index()] = place;
                            self.visited.push(next);
                        }
                        // Only a group with enough liberties is left half followed.
                        earlier if earlier != place => return self.found[earlier as usize - 1],
                        _ => {}
                    },
                    _ => {}
                }
                if !group.is_in_danger() {
                    return group;
                }
            }
        }
        group
    }

    /// The groups on a cell and beside it. One that is in no danger may come twice.
    #[inline]
    pub fn each_near(&mut self, grid: &Grid, mirror: &Mirror, cell: Cell, mut visit: impl FnMut(&Group)) {
        let mut seen = SmallVec::<[usize; 8]>::new();
        let mut look_at = |next: Cell| {
            let Occupant::Piece { owner, .. } = mirror.occupant(next) else { return };
            let place = self.place_of(grid, mirror, next, owner);
            if !seen.contains(&place) {
                seen.push(place);
                visit(&self.found[place]);
            }
        };
        look_at(cell);
        sides(grid, cell).for_each(look_at);
    }

    /// Of a seat's piece on an empty cell.
    pub fn effect(&mut self, grid: &Grid, mirror: &Mirror, seat: Seat, cell: Cell) -> Effect {
        let mut effect = Effect::default();
        let mut size = 1;
        let mut joins_safe_group = false;
        let mut liberties = SmallVec::<[Cell; 16]>::new();
        sides(grid, cell)
            .filter(|&next| mirror.occupant(next) == Occupant::Nothing)
            .for_each(|next| liberties.push(next));
        self.each_near(grid, mirror, cell, |group| {
            let at_stake = if group.count == 1 { group.size.min(2) } else { 0 };
            if group.owner != seat {
                effect.taken = effect.taken.max(at_stake);
                effect.threatens |= group.count == 2;
                return;
            }
            effect.saved = effect.saved.max(at_stake);
            size += group.size;
            joins_safe_group |= !group.is_in_danger();
            for &liberty in group.liberties() {
                if liberty != cell && !liberties.contains(&liberty) {
                    liberties.push(liberty);
                }
            }
        });
        effect.liberties = if joins_safe_group { ENOUGH } else { liberties.len().min(ENOUGH) };
        effect.is_large = !joins_safe_group && size >= LARGE;
        effect
    }
}
